import { Refusal } from '../../api/errors.ts';
import type { Call, MethodName } from '../../api/methods.ts';
import type { Core } from '../../core/core.ts';
import { writeTrialTerms, type TrialTerms } from '../../hosts/agent/trial-terms.ts';
import { claim } from '../../hosts/console/ownership.ts';
import { tokenFor } from '../../hosts/console/token.ts';
import { startServer } from '../../hosts/server/server.ts';

/** With any other, an agent could answer its own questions, edit the memory or raise its limits. */
const OPEN_TO_AGENTS: MethodName[] = [
  'console.info',
  'agent.observe',
  'agent.call',
  'tasks.get',
  'tasks.decisions',
  'tasks.pause',
];

function refuse(deed: string): never {
  throw new Refusal('forbidden', `A benchmark's agent may not ${deed}.`);
}

/** Serves one task to an agent's commands, which find it through `directory`. Returns the closing. */
export async function serveTask(
  core: Core,
  taskId: string,
  directory: string,
  terms: TrialTerms,
): Promise<() => Promise<void>> {
  const call = ((method, input) => {
    // An agent that begins as it would anywhere else gets the task that is waiting for it.
    if (method === 'agent.start') return core.call('agent.observe', { ...input, taskId });
    if (OPEN_TO_AGENTS.includes(method)) return core.call(method, input);
    return refuse(`call ${method}`);
  }) as Call;
  const guarded: Core = {
    ...core,
    call,
    // They give the simulator's address, and the referee answers there.
    events: () => refuse('follow events'),
    picture: () => refuse('take pictures between turns'),
    backups: { read: () => refuse('read backups'), receive: () => refuse('send backups') },
  };

  const claimed = await claim(directory);
  if (!('own' in claimed)) throw new Refusal('conflict', `A console is running on ${directory}.`);
  writeTrialTerms(directory, terms);
  const server = await startServer(guarded, { port: 0, token: tokenFor(directory) });
  claimed.own.publish(server.address);
  return () => server.close().finally(claimed.own.release);
}
