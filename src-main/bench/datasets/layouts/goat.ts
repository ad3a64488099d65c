import { z } from 'zod';
import { Refusal } from '../../../api/errors.ts';
import { validate } from '../../../api/validate.ts';
import { PICTURE_WORDS } from '../../episodes/wording.ts';
import { Camera, Common, Id, startOf, Thing } from '../fields.ts';
import type { Aim } from '../mission.ts';
import {
  categoryAim,
  goalTableOf,
  idByScene,
  noGoalsFor,
  targetsOf,
  type Layout,
} from './layout.ts';

/** GOAT-Bench's own loader leaves out a goal with a longer description. */
const MOST_WORDS = 55;

const Task = z.tuple([
  z.string(),
  z.enum(['object', 'description', 'image']),
  Id.nullish(),
  z.int().nullish(),
]);

const Episode = Common.extend({ tasks: z.array(Task).min(1).max(50) });

const Instance = Thing.extend({
  object_id: Id,
  children_object_categories: z.array(z.string()).nullish(),
  lang_desc: z.string().nullish(),
  image_goals: z.array(Camera).nullish(),
});
type Instance = z.infer<typeof Instance>;

function aimOf(
  [category, kind, id, picture]: z.infer<typeof Task>,
  listed: (category: string) => Instance[],
): Aim | null {
  const own = listed(category);
  if (own.length === 0) throw noGoalsFor(category);
  const family = new Map([[category, own]]);
  for (const child of own[0]!.children_object_categories ?? []) family.set(child, listed(child));
  if (kind === 'object')
    return categoryAim(
      category,
      [...family].flatMap(([name, things]) => targetsOf(name, things)),
    );

  const thing = [...family.values()].flat().find(({ object_id }) => object_id === id);
  if (!thing) throw noGoalsFor(String(id));
  const targets = targetsOf(category, [thing]);
  const { lang_desc: description, image_goals: cameras } = thing;
  if (kind === 'description' && description) {
    const words = `Find the ${description.trim().replace(/^(?:the|an?) /i, '')}`;
    return description.split(' ').length > MOST_WORDS ? null : { kind, words, wanted: { targets } };
  }
  const camera = kind === 'image' && cameras?.[picture ?? 0];
  if (camera) return { kind: 'picture', words: PICTURE_WORDS, wanted: { targets, camera } };
  throw new Refusal('invalid_file', `"${thing.object_id}" has no such ${kind}`);
}

export const goat: Layout = {
  recognises: ({ fields }) => 'tasks' in fields,
  idOf: idByScene,

  async open(entries, signal) {
    const goalsFor = await goalTableOf(entries, signal);
    return ({ fields }) => {
      const episode = validate(Episode, fields);
      const listed = (name: string) =>
        validate(z.array(Instance), goalsFor(episode.scene_id, name) ?? []);
      const aims = episode.tasks.flatMap((task) => aimOf(task, listed) ?? []);
      return { ...startOf(episode), aims };
    };
  },
};
