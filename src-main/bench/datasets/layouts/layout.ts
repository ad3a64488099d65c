import { Refusal } from '../../../api/errors.ts';
import { anyOf } from '../../episodes/wording.ts';
import { sceneFileOf, sceneNameOf, type Thing } from '../fields.ts';
import { membersOf } from '../json-stream.ts';
import type { Aim, Mission, SceneTarget } from '../mission.ts';

/** An episode as its file has it, before it is known to be in the sample. */
export interface Entry {
  file: string;
  /** Its index among the file's episodes, or its key there. */
  key: string;
  fields: Record<string, unknown>;
}

export interface Layout {
  recognises(entry: Entry): boolean;
  idOf(entry: Entry): string;
  /** Looks up what some episodes of one file refer to, and returns their reader. */
  open(entries: Entry[], signal: AbortSignal): Promise<(entry: Entry) => Omit<Mission, 'id'>>;
}

/** Habitat's loaders number these themselves, since the ids in the files repeat. */
export const idByScene = ({ fields, key }: Entry): string =>
  `${sceneNameOf(String(fields.scene_id))}-${key}`;

/** Goals by a scene's id, and a category or an instance. */
export type GoalTable = (sceneId: string, name: string) => unknown;

/** Of a file's goals, only those in its sampled episodes' scenes are kept. */
export async function goalTableOf(entries: Entry[], signal: AbortSignal): Promise<GoalTable> {
  const scenes = [...new Set(entries.map(({ fields }) => sceneFileOf(String(fields.scene_id))))];
  const goals = new Map<string, unknown>();
  const tables = ['$.goals_by_category.*', '$.goals.*'];
  for await (const { path, value } of membersOf(entries[0]!.file, tables, signal)) {
    if (scenes.some((scene) => path[1]!.startsWith(`${scene}_`))) goals.set(path[1]!, value);
  }
  return (sceneId, name) => goals.get(`${sceneFileOf(sceneId)}_${name}`);
}

export const noGoalsFor = (name: string): Refusal =>
  new Refusal('invalid_file', `the file has no goals for "${name}"`);

const labelOf = (category: string): string => category.replaceAll('_', ' ').trim();

export const targetsOf = (category: string, things: Thing[]): SceneTarget[] =>
  things.map(({ position, view_points }) => ({
    label: labelOf(category),
    position,
    view_points: view_points.map((it) => it.position),
  }));

export const categoryAim = (category: string, targets: SceneTarget[]): Aim => ({
  kind: 'category',
  words: anyOf(labelOf(category)),
  wanted: { targets },
});
