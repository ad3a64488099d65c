import type { FLOOR_METHODS } from '../api/floor-methods.ts';
import { unpackGridAside } from '../geometry/packed-grid.ts';
import { describe } from '../remap/remap.ts';
import { done, type Handlers, type Parts } from './handler-types.ts';

export function floorHandlers({
  memory,
  doors,
  remap,
  recognition,
}: Parts): Handlers<keyof typeof FLOOR_METHODS> {
  const { floors, maps, zones, alignments } = memory;
  return {
    'floors.list': () => floors.list(),
    'floors.map': ({ id }) => maps.packed(floors.mapOf(id)),
    'floors.import': async ({ name, map, author }) =>
      recognition.import(name, await unpackGridAside(map), author),
    'floors.rename': ({ id, name, author }) => floors.rename(id, name, author),
    'floors.match': async ({ map }) => recognition.match(await unpackGridAside(map)),

    'alignments.list': () => alignments.list().map(describe),
    'alignments.map': ({ id }) => alignments.packedMap(id),
    'alignments.preview': (input) => remap.preview(input),
    'alignments.accept': (input) => remap.accept(input),
    'alignments.newFloor': (input) => remap.newFloor(input),
    'alignments.rollBack': ({ id, author }) => remap.rollBack(id, author),
    'alignments.discard': done(({ id }) => remap.discard(id)),

    'zones.list': () => zones.list(),
    'zones.create': ({ floor, name, corners }) => zones.add(floors.named(floor).id, name, corners),
    'zones.remove': done(({ id }) => zones.remove(id)),

    'doors.list': () => doors.list(),
    'doors.create': (door) => doors.mark(door),
    'doors.update': (changes) => doors.update(changes),
    'doors.remove': done(({ id }) => doors.remove(id)),
    'doors.rmfNames': ({ floor }) => doors.rmfNames(floors.named(floor).id),
    'doors.open': (input) => doors.open(input),
  };
}
