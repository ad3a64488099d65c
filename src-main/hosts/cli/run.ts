import { constants } from 'node:os';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Call } from '../../api/methods.ts';
import { hasEnded, type Robot, type Task } from '../../api/records.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import { robotReady } from '../console/robot-ready.ts';
import { askedToEnd } from '../lifetime.ts';
import { clientOf, type Client } from '../server/client.ts';
import { count, printable, printResult, type OutputOptions } from './output.ts';
import { Questions } from './questions.ts';

export interface RunOptions extends ConsoleOptions, OutputOptions {
  robot?: string;
}

function chooseRobot(robots: Robot[], wanted: string | undefined): Robot {
  if (robots.length === 0) {
    throw new Refusal('not_found', 'There are no robots. Add one in the console, or use --demo.');
  }
  const [robot, another] = robots.filter(
    ({ id, name }) => !wanted || id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (robot && !another) return robot;
  const problem = robot ? 'Choose a robot with --robot' : `No robot is called "${wanted ?? ''}"`;
  const choices = robots.map(({ id, name }) => `${name} (${id})`).join(', ');
  throw new Refusal('invalid_input', `${problem}. The robots: ${choices}.`);
}

/** Returns a function that prints whatever is new in a task's decisions and their feedback. */
function decisionPrinter(call: Call, id: string, print: (line: string) => void) {
  let started = 0;
  let finished = 0;
  return async () => {
    for (const { number, summary, feedback } of await call('tasks.decisions', { id })) {
      if (number > started) {
        print(printable(`${number}. ${summary}`));
        started = number;
      }
      if (feedback && number > finished) {
        print(printable(`   ${feedback.message}`));
        finished = number;
      }
    }
  };
}

/**
 * Follows a task to its end. When `alone`, there is no operator at a console to answer or resume,
 * so a task that would wait for one is cancelled.
 */
async function follow(
  { call, events }: Client,
  id: string,
  { alone, print }: { alone: boolean; print: (line: string) => void },
): Promise<Task> {
  const cancel = () => {
    call('tasks.cancel', { id }).catch((error: unknown) => console.error(messageOf(error)));
  };
  const needOperator = (problem: string, remedy: string) => {
    console.error(printable(`${problem} ${alone ? 'Cancelling the task.' : remedy}`));
    if (alone) cancel();
  };
  void askedToEnd().then((signal) => {
    process.exitCode = 128 + constants.signals[signal];
    cancel();
  });
  const printDecisions = decisionPrinter(call, id, print);
  const questions = new Questions(call, () =>
    needOperator('Standard input is closed.', 'Answer in the console.'),
  );

  let task = await call('tasks.get', { id });
  try {
    for await (const event of events()) {
      if (event.type === 'telemetry') continue;
      const before = event.type === 'changed' ? task.status : undefined;
      task = await call('tasks.get', { id });
      const request = (await call('help.list', {})).find(({ taskId }) => taskId === id);
      await printDecisions();
      if (hasEnded(task.status)) break;
      questions.show(request);
      if (task.status === 'paused' && before !== 'paused') {
        needOperator(`Paused: ${task.reason ?? ''}`, 'Resume it in the console, or press Ctrl-C.');
      }
    }
    return task;
  } finally {
    questions.close();
  }
}

export async function run(goal: string, options: RunOptions): Promise<void> {
  const { address, startedHere, close } = await openConsole(options);
  try {
    const client = clientOf(address);
    const robot = chooseRobot(await client.call('robots.list', {}), options.robot);
    if (startedHere) await robotReady(client, ({ id }) => id === robot.id);
    const { id, status } = await client.call('tasks.create', { robotId: robot.id, goal });
    if (status === 'queued') console.error(printable(`Queued for ${robot.name}.`));
    const print = options.json ? console.error : console.log;
    const task = await follow(client, id, { alone: startedHere, print });
    const effort = `${count(task.decisions, 'decision')} and ${count(task.questions, 'question')}`;
    printResult(options, task, [
      `Task ${task.status} after ${effort}. ${task.reason ?? ''}`.trim(),
    ]);
    if (task.status !== 'succeeded') process.exitCode ??= 1;
  } finally {
    await close();
  }
}
