import { constants } from 'node:os';
import { messageOf, Refusal } from '../../api/errors.ts';
import { hasEnded, type Robot, type Task } from '../../api/records.ts';
import { openConsole, type ConsoleOptions } from '../console/console.ts';
import { sayWherePicturesGo } from '../console/picture-notice.ts';
import { robotReady } from '../../core/robot-ready.ts';
import { goalsWithPhoto } from '../goals.ts';
import { askedToEnd } from '../lifetime.ts';
import { clientOf, type Client } from '../server/client.ts';
import { printable, printResult, type OutputOptions } from './output.ts';
import { Questions } from './questions.ts';
import { endingOf, progressReporter } from './task-report.ts';

export interface RunOptions extends ConsoleOptions, OutputOptions {
  robot?: string;
  photo?: string;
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
  const questions = new Questions(call, () =>
    needOperator('Standard input is closed.', 'Answer in the console.'),
  );

  let task = await call('tasks.get', { id });
  const newsIn = progressReporter(task);
  try {
    for await (const event of events()) {
      if (event.type === 'telemetry') continue;
      const before = event.type === 'changed' ? task.status : undefined;
      task = await call('tasks.get', { id });
      const request = (await call('help.list', {})).find(({ taskId }) => taskId === id);
      for (const line of newsIn(await call('tasks.decisions', { id }))) print(printable(line));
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

export async function run(goals: string[], options: RunOptions): Promise<void> {
  const goal = await goalsWithPhoto(goals, options.photo);
  const { address, startedHere, close } = await openConsole(options);
  try {
    const client = clientOf(address);
    const { demo } = await client.call('console.info', {});
    const robots = await client.call('robots.list', {});
    const robot = chooseRobot(robots, options.robot ?? (demo ? robots[0]?.id : undefined));
    if (startedHere) await robotReady(client, ({ id }) => id === robot.id);
    else await sayWherePicturesGo(client);
    const { id, status } = await client.call('tasks.create', { robotId: robot.id, goal });
    if (status === 'queued') console.error(printable(`Queued for ${robot.name}.`));
    const print = options.json ? console.error : console.log;
    const task = await follow(client, id, { alone: startedHere, print });
    printResult(options, task, endingOf(task));
    if (task.status !== 'succeeded') process.exitCode ??= 1;
  } finally {
    await close();
  }
}
