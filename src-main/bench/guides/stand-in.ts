import { messageOf } from '../../api/errors.ts';
import type { HelpRequest } from '../../api/records.ts';
import type { Client } from '../../hosts/server/client.ts';
import { RefereeLink } from '../referee-link.ts';
import { SIGNATURE, type Guide } from './guide.ts';

/** Metres by path: from a view point of a thing, and from a room's middle or the floor before a sign. */
const NEAR_ENOUGH = { thing: 0.25, spot: 1.5 };

/** What became of one question. It has an answer, or else a reason for having none. */
export interface Handled extends Pick<HelpRequest, 'id' | 'question'> {
  robot: string;
  answer: string | null;
  leftBecause: string | null;
}

/** Answers a running console's simulated robots, one question at a time, until `signal` aborts. */
export async function* standIn(
  client: Client,
  guide: Guide,
  signal: AbortSignal,
): AsyncGenerator<Handled> {
  let seen = new Set<string>();
  for await (const event of client.events()) {
    if (event.type === 'telemetry' || !event.state.help) continue;
    // The robot of an interrupted request may have been moved since.
    const open = event.state.help.filter(({ status }) => status === 'open');
    for (const request of open) {
      if (!seen.has(request.id)) yield await handle(request, client, guide, signal);
    }
    seen = new Set(open.map(({ id }) => id));
  }
}

async function handle(
  request: HelpRequest,
  client: Client,
  guide: Guide,
  signal: AbortSignal,
): Promise<Handled> {
  const { id, question, robotId } = request;
  const robot = (await client.call('robots.list', {})).find((it) => it.id === robotId);
  const asked = { id, robot: robot?.name ?? robotId, question };
  try {
    if (!robot?.simulated) throw new Error('The robot is not simulated.');
    const text = await answerFor(request, robot.url, client, guide, signal);
    await client.call('help.answer', { id, text, author: SIGNATURE });
    return { ...asked, answer: text, leftBecause: null };
  } catch (error) {
    signal.throwIfAborted();
    return { ...asked, answer: null, leftBecause: messageOf(error) };
  }
}

async function answerFor(
  request: HelpRequest,
  simulator: string,
  { call, photo }: Client,
  guide: Guide,
  signal: AbortSignal,
): Promise<string> {
  if (request.goalPhoto !== null) throw new Error('The Guide cannot place a goal by its photo.');
  const referee = await RefereeLink.open(simulator, signal);
  try {
    if (!(await referee.setGoal({ words: request.goal })).success)
      throw new Error(`The Guide knows no way to "${request.goal}" in this world.`);
    const { target } = await referee.evidence();
    const successDistance = NEAR_ENOUGH[target.label === null ? 'spot' : 'thing'];
    const dialogue = (await call('dialogue.list', {}))
      .filter(({ taskId, goal }) => taskId === request.taskId && goal === request.goal)
      .flatMap(({ kind, question, answer }) =>
        answer ? { kind, question, answer: answer.text } : [],
      )
      .reverse();
    const views = () =>
      Promise.all(
        request.views.map(async ({ camera, hash }) => ({ camera, jpeg: await photo(hash) })),
      );
    return await guide.answer(
      { request, views, dialogue, referee, successDistance, reference: null },
      signal,
    );
  } finally {
    referee.close();
  }
}
