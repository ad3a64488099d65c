import { z } from 'zod';
import { validate } from '../../../api/validate.ts';
import { Camera, Common, Id, startOf, Thing } from '../fields.ts';
import {
  categoryAim,
  goalTableOf,
  idByScene,
  noGoalsFor,
  targetsOf,
  type Layout,
} from './layout.ts';

const Things = z.array(Thing);

const CategoryEpisode = Common.extend({
  object_category: z.string().min(1),
  children_object_categories: z.array(z.string()).nullish(),
  /** Only older files have them here. */
  goals: Things.nullish(),
});

export const hm3d: Layout = {
  recognises: ({ fields }) => 'object_category' in fields,
  idOf: idByScene,

  async open(entries, signal) {
    const goalsFor = await goalTableOf(entries, signal);
    return ({ fields }) => {
      const episode = validate(CategoryEpisode, fields);
      const { scene_id, object_category: category, children_object_categories, goals } = episode;
      const listed = (name: string) => validate(Things, goalsFor(scene_id, name) ?? []);
      const targets = [
        ...targetsOf(category, goals?.length ? goals : listed(category)),
        ...(children_object_categories ?? []).flatMap((child) => targetsOf(child, listed(child))),
      ];
      if (targets.length === 0) throw noGoalsFor(category);
      return { ...startOf(episode), aims: [categoryAim(category, targets)] };
    };
  },
};

export const ovon: Layout = {
  ...hm3d,
  recognises: ({ fields }) => 'children_object_categories' in fields,
};

const DialogueEpisode = Common.extend({
  object_category: z.string().min(1),
  instruction: z.object({ instruction_text: z.string() }),
  goals: Things.min(1),
});

export const vlln: Layout = {
  recognises: ({ fields }) =>
    'object_category' in fields && 'instance_id' in Object(fields.instruction),
  idOf: idByScene,

  open: () =>
    Promise.resolve(({ fields }) => {
      const episode = validate(DialogueEpisode, fields);
      const wanted = { targets: targetsOf(episode.object_category, episode.goals) };
      const words = episode.instruction.instruction_text;
      return { ...startOf(episode), aims: [{ kind: 'description', words, wanted }] };
    }),
};

const InstanceEpisode = Common.extend({
  object_category: z.string().min(1),
  object_instance_id: Id,
  instruction_input: z.string(),
  /** Only the Guide's picture depends on it, and the bridge can choose a view of its own. */
  camera_spec: Camera.optional().catch(undefined),
});

export const coin: Layout = {
  recognises: ({ fields }) => 'object_instance_id' in fields,
  idOf: idByScene,

  async open(entries, signal) {
    const goalsFor = await goalTableOf(entries, signal);
    return ({ fields }) => {
      const episode = validate(InstanceEpisode, fields);
      const { scene_id, object_category, object_instance_id, camera_spec: camera } = episode;
      const things = validate(Things, goalsFor(scene_id, object_instance_id) ?? []);
      if (things.length === 0) throw noGoalsFor(object_instance_id);
      const wanted = { targets: targetsOf(object_category, things), camera };
      const words = episode.instruction_input;
      return { ...startOf(episode), aims: [{ kind: 'description', words, wanted }] };
    };
  },
};
