import { z } from 'zod';
import { author, byId, id, name, nothing, text } from './inputs.ts';
import { Answer, AnswerLife, HelpRequest, Point } from './records.ts';

const share = z.number().min(0).max(1);
const WEEK = 604_800;

/** A spot in one of a request's views, as shares of its width and height from the top left. */
export const PhotoSpot = z.object({ camera: name, across: share, down: share });
export type PhotoSpot = z.infer<typeof PhotoSpot>;

export const Webhook = z.object({
  url: z
    .string()
    .trim()
    .max(2000)
    .pipe(z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })),
  format: z.enum(['slack', 'ntfy']),
});
export type Webhook = z.infer<typeof Webhook>;

/** Both count from when a question is put, or put again after a pause. */
export const Patience = z.object({
  notifyAfterSeconds: z.int().min(0).max(WEEK),
  /** Null waits for ever. */
  giveUpAfterSeconds: z.int().min(1).max(WEEK).nullable(),
});
export type Patience = z.infer<typeof Patience>;

export const EscalationStatus = Patience.extend({
  /** Only its host, since the rest of a webhook's address is its password. */
  webhook: z.object({ host: z.string(), format: Webhook.shape.format }).nullable(),
  /** Why the last message did not get through. */
  problem: z.string().nullable(),
});
export type EscalationStatus = z.infer<typeof EscalationStatus>;

export const HELP_METHODS = {
  'help.list': {
    does: 'Lists the open requests, oldest first. Robots at one door share a request.',
    input: nothing,
    result: z.array(HelpRequest),
  },
  'help.get': { does: 'Returns a request, open or not.', input: byId, result: HelpRequest },
  'help.answer': {
    does:
      'Answers a request. The first answer wins, and a later one is refused with `conflict`. A `point`, or a spot ' +
      '`inPhoto`, means the reachable spot nearest to it. The answer is lasting unless ' +
      '`life` says otherwise or `until` gives a time; one about a door, an obstacle or arriving is always for this once.',
    input: z
      .object({
        id,
        text: text.default(''),
        point: Point.optional(),
        inPhoto: PhotoSpot.optional(),
        opened: z.boolean().optional(),
        life: AnswerLife.optional(),
        until: z.number().optional(),
        author,
      })
      .refine(
        ({ text, point, inPhoto, opened }) =>
          text !== '' || (point ?? inPhoto ?? opened) !== undefined,
        { error: 'an answer needs text, a point or opened' },
      )
      .refine(({ point, inPhoto }) => !(point && inPhoto), {
        error: 'give point or inPhoto, not both',
      }),
    result: Answer,
  },
  'help.locate': {
    does: "Says where on the floor a spot in an unanswered request's view is, without answering.",
    input: z.object({ id, inPhoto: PhotoSpot }),
    result: Point,
  },
  'help.nearby': {
    does: 'Lists up to three earlier answers that may serve for a request: for its goal, at its door, or within 5 m.',
    input: byId,
    result: z.array(HelpRequest),
  },

  'escalation.get': {
    does: 'Says what becomes of a question that nobody answers.',
    input: nothing,
    result: EscalationStatus,
  },
  'escalation.save': {
    does: 'Changes the settings given, for open questions too. A `webhook` of null removes it.',
    input: Patience.partial().extend({ webhook: Webhook.nullable().optional() }),
    result: EscalationStatus,
  },
  'escalation.test': {
    does: 'Sends a test message to the webhook given, or else to the stored one.',
    input: z.object({ webhook: Webhook.optional() }),
    result: nothing,
  },
} as const;
