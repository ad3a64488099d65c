import type { Handlers, Parts } from './handler-types.ts';

export function reviewHandlers({
  memory: { review, answers },
  tasks,
}: Parts): Handlers<`review.${'list' | 'keep' | 'update' | 'check'}`> {
  return {
    'review.list': async ({ limit }) => ({
      places: await review.list(limit),
      contradictions: answers.contradictions(),
    }),
    'review.keep': ({ id, author }) => review.keep(id, author),
    'review.update': ({ id, author }) => review.update(id, author),
    'review.check': ({ id, robotId }) => tasks.check(robotId, id),
  };
}
