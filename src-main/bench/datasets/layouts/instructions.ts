import { z } from 'zod';
import { Refusal } from '../../../api/errors.ts';
import { validate } from '../../../api/validate.ts';
import { Common, Id, Position, startOf } from '../fields.ts';
import { groundTruthFileOf } from '../files.ts';
import { membersOf } from '../json-stream.ts';
import type { Entry, Layout } from './layout.ts';

const Instruction = z.object({ instruction_text: z.string(), language: z.string().nullish() });

const Episode = Common.extend({
  episode_id: Id,
  instruction: Instruction,
  goals: z
    .array(z.object({ position: Position }), 'are missing, as in a test split')
    .min(1, 'are missing, as in a test split'),
});

const GroundTruth = z.object({ locations: z.array(Position).min(1) });

export const languageOf = ({ fields }: Entry): string | undefined =>
  Instruction.safeParse(fields.instruction).data?.language ?? undefined;

const idOf = ({ fields }: Entry): string => String(fields.episode_id);

export const r2r: Layout = {
  recognises: ({ fields }) => Instruction.safeParse(fields.instruction).success,
  idOf,

  async open(entries, signal) {
    const episodes = new Map(entries.map((entry) => [idOf(entry), entry.fields]));
    const truths = new Map<string, unknown>();
    // A test split has neither goals nor ground truth, and the first says more.
    if (entries.some(({ fields }) => fields.goals)) {
      const file = groundTruthFileOf(entries[0]!.file);
      for await (const { path, value } of membersOf(file, ['$.*'], signal))
        if (episodes.has(path[0]!)) truths.set(path[0]!, value);
    }
    return ({ fields }) => {
      const episode = validate(Episode, fields);
      if (!truths.has(episode.episode_id))
        throw new Refusal('invalid_file', 'the ground-truth file does not have it');
      const { locations: reference } = validate(GroundTruth, truths.get(episode.episode_id));
      const targets = episode.goals.map(({ position }) => ({
        label: null,
        position,
        view_points: [position],
      }));
      const words = episode.instruction.instruction_text;
      return {
        ...startOf(episode),
        aims: [{ kind: 'instruction', words, wanted: { targets }, reference }],
      };
    };
  },
};

export const rxr: Layout = {
  ...r2r,
  recognises: (entry) =>
    r2r.recognises(entry) &&
    (languageOf(entry) !== undefined || /_(?:guide|follower)\.json/i.test(entry.file)),
};
