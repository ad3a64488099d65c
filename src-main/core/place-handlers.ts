import type { ValidInput } from '../api/methods.ts';
import type { PLACE_METHODS } from '../api/place-methods.ts';
import { hasEnded } from '../api/records.ts';
import { saveSpot } from '../harness/evidence.ts';
import { done, type Handlers, type Parts } from './handler-types.ts';

type Elsewhere = `review.${'list' | 'keep' | 'update' | 'check'}` | 'places.duplicates';

export function placeHandlers({
  memory,
  fleet,
  tasks,
}: Parts): Handlers<Exclude<keyof typeof PLACE_METHODS, Elsewhere>> {
  const { places, curation, journal, answers, floors, overview } = memory;
  const search = (text: string, { floor, ...filters }: ValidInput<'places.list'>) =>
    places.searchAtLength(text, { ...filters, floorId: floor && floors.named(floor).id });

  return {
    'places.list': (filters) => search('', filters),
    'places.search': ({ text, ...filters }) => search(text, filters),
    'places.count': () => ({ active: overview.count() }),
    'places.extent': ({ floor }) => overview.extent(floors.named(floor).id),
    'places.within': ({ floor, bounds, limit }) =>
      overview.within(floors.named(floor).id, bounds, limit),
    'places.some': async ({ ids }) => {
      const listed = await places.listedAmong(ids);
      const found = new Set(listed.map(({ id }) => id));
      return { places: listed, gone: ids.filter((id) => !found.has(id)) };
    },
    'places.get': ({ id }) => memory.placeDetail(id),
    'places.create': (place) => curation.create(place),
    'places.saveHere': (input) => saveSpot(fleet.get(input.robotId), memory, input),
    'places.update': ({ author, ...edit }) => curation.editOne(edit, author),
    'places.retire': ({ id, reason, author }) =>
      curation.editOne({ id, status: 'retired', reason }, author),
    'places.restore': ({ id, author }) => curation.editOne({ id, status: 'active' }, author),
    'places.edit': ({ edits, author }) => curation.edit(edits, author),
    'places.merge': (input) => curation.merge(input),
    'photos.erase': done(({ hash, author }) => memory.erasePhoto(hash, author)),

    'journal.list': ({ limit, before, placeId }) =>
      journal.list({ limit, before, subjectId: placeId }),
    'journal.undo': ({ id, author }) => journal.undo(id, author),

    'answers.reliance': ({ id }) => answers.reliance(id),
    'answers.retract': ({ id, reason, author }) => {
      const reliance = answers.reliance(id);
      const { changeId } = answers.retract(id, reason, author);
      for (const task of reliance.tasks.filter(({ status }) => !hasEnded(status))) {
        tasks.pause(task.id, 'An answer that it relied on was retracted.');
      }
      return {
        changeId,
        places: reliance.places.map((place) => places.get(place.id)),
        otherPlaces: reliance.otherPlaces,
        tasks: reliance.tasks.map((task) => memory.tasks.get(task.id)),
      };
    },
    'answers.reconcile': ({ earlier, later, author }) => answers.reconcile(earlier, later, author),
  };
}
