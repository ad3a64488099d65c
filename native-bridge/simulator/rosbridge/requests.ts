import { z } from 'zod';

/** Clients write an option that they do not use as null, or leave it out. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

const text = z.string().max(256);
const name = text.min(1).transform((given) => (given.startsWith('/') ? given : `/${given}`));
const message = z.record(z.string(), z.unknown());
const args = optional(z.union([message, z.array(z.unknown())]));
const id = optional(z.union([text, z.number()]));

/** As much of a request as an error needs in order to find its way back. */
export const Addressed = z.object({ id });

const op = <Op extends string, Shape extends z.ZodRawShape>(op: Op, shape: Shape) =>
  z.object({ op: z.literal(op), id, ...shape });

export const Request = z.discriminatedUnion(
  'op',
  [
    op('subscribe', {
      topic: name,
      type: optional(text),
      throttle_rate: optional(z.int().nonnegative()),
      // Clients that ask for PNG read plain JSON too.
      compression: optional(z.enum(['none', 'cbor', 'png'])),
    }),
    op('unsubscribe', { topic: name }),
    op('advertise', { topic: name, type: text.min(1) }),
    op('unadvertise', { topic: name }),
    op('publish', { topic: name, msg: message.default({}) }),
    op('call_service', { service: name, args }),
    op('send_action_goal', {
      action: name,
      action_type: optional(text),
      args,
      feedback: optional(z.boolean()),
    }),
    op('cancel_action_goal', { action: name }),
    op('set_level', { level: z.enum(['info', 'warning', 'error', 'none']) }),
  ],
  { error: 'Not a rosbridge operation that the simulator knows' },
);

export type Request = z.output<typeof Request>;
export type RequestOf<Op extends Request['op']> = Extract<Request, { op: Op }>;
