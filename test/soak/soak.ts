import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../src-main/api/errors.ts';
import { hasEnded } from '../../src-main/api/records.ts';
import { logText } from '../support/logs.ts';
import { Ledger } from './ledger.ts';
import { robotFor, roundsOf, type Round } from './plan.ts';
import { all, stageIn } from './stage.ts';

const ENDS = [
  { x: 1.5, y: 1.5 },
  { x: 4, y: 2 },
];
const UNDER_WAY = ['queued', 'running', 'waiting'];
/** Whatever takes longer than this, with every fault mended, has hung. */
const PATIENCE_SECONDS = 90;
const MOST_RESUMES = 5;
/** The simulator's seconds for which a halted robot is watched. */
const WATCH = 1.5;

/** One of the promises was broken. */
export class Breach extends Error {
  constructor(check: 'lost' | 'moved' | 'hung' | 'crashed', what: string) {
    super(`${check}: ${what}`);
  }
}

export interface SoakOptions {
  /** An empty one, for the console's data and log. */
  folder: string;
  seed: number;
  /** It runs at least `rounds`, and goes on to the end of the round in which `minutes` pass. */
  minutes?: number;
  rounds?: number;
  say?: (line: string) => void;
  /** Called with the robot halted after a round's faults. It lets a test prove that the checks work. */
  meddle?: (stage: ReturnType<typeof stageIn>) => Promise<void>;
}

/** Plays an operator who gives errands and writes places, while parts of the lab fail under them. */
export async function soak(options: SoakOptions) {
  const { folder, seed, minutes = 0, rounds = 5, say, meddle } = options;
  const stage = stageIn(folder, robotFor(seed));
  const { call, truth, tabs, server } = stage;
  const ledger = new Ledger(call);
  const tally = { rounds: 0, resumes: 0, stops: 0, faults: {} };
  const theRobot = async () => (await call('robots.list'))[0];
  /** For a call that a fault may well defeat. */
  const attempt = (work) =>
    work.then(
      () => true,
      (error) =>
        error instanceof Refusal && error.code !== 'internal' ? false : Promise.reject(error),
    );

  function checkWatchers() {
    if (truth.breach) throw new Breach('moved', truth.breach);
    const crash = server.crash ?? tabs.errors[0];
    if (crash !== undefined) throw new Breach('crashed', crash);
  }

  async function waitFor(what: string, ask) {
    const timeUp = new AbortController();
    const hung = sleep(PATIENCE_SECONDS * 1000, null, timeUp).then(() => {
      throw new Breach('hung', `Waited ${PATIENCE_SECONDS} s for ${what}.`);
    });
    try {
      for (;;) {
        const answer = await Promise.race([ask(), hung]).finally(checkWatchers);
        if (answer) return answer;
        await sleep(50);
      }
    } finally {
      hung.catch(() => {});
      timeUp.abort();
    }
  }

  const online = () =>
    waitFor('the robot to be online', async () => {
      const robot = await theRobot();
      return robot.link === 'online' && robot.localised && robot;
    });

  async function answerQuestions() {
    for (const { id } of await call('help.list')) await attempt(ledger.answer(id, `Yes to ${id}`));
  }

  /** Returns the task once it has ended or waits for the operator, or at once if `isTime`. */
  const attend = (id: string, isTime = () => false) =>
    waitFor(`${id} to end or pause`, async () => {
      await answerQuestions();
      const task = await call('tasks.get', { id });
      if (UNDER_WAY.includes(task.status)) return isTime() && task;
      truth.forbid(`${id} is ${task.status}`);
      return task;
    });

  async function reach(id: string, { moment, delayMs }: Round) {
    const from = truth.metres;
    if (moment === 'driving') await attend(id, () => truth.metres > from + 0.3);
    else
      await waitFor(
        `${id} to ask`,
        async () => (await call('tasks.get', { id })).status !== 'running',
      );
    if (moment === 'answered') await answerQuestions();
    await sleep(moment === 'answered' ? delayMs / 4 : delayMs);
  }

  /** Returns whether a Stop was acknowledged. Places are written throughout, so that kills land in writes. */
  async function suffer({ faults, lastsMs, stops }: Round, floor: string) {
    let isOver = false;
    const writing = (async () => {
      while (!isOver) {
        await attempt(ledger.place({ name: `Mark ${ledger.size}`, floor, x: 6, y: 0.5 }));
        await sleep(100);
      }
    })();
    const stop = () => call('robots.stop').then(() => truth.forbid('Stop was acknowledged'));
    try {
      const mends = [];
      for (const fault of faults) {
        mends.push(await stage.faults[fault]());
        tally.faults[fault] = (tally.faults[fault] ?? 0) + 1;
      }
      const stopped = stops && attempt(stop());
      await sleep(lastsMs);
      // A tab cannot be opened again without its console.
      const tab = faults.findIndex((fault) => fault.endsWith('tab'));
      await all(mends.filter((_, i) => i !== tab).map((mend) => mend()));
      await mends[tab]?.();
      return await stopped;
    } finally {
      isOver = true;
      writing.catch(() => {});
      await Promise.race([writing, sleep(PATIENCE_SECONDS * 1000, null, { ref: false })]);
    }
  }

  async function expectStill() {
    await online();
    await waitFor('the robot to come to rest', () => truth.isAtRest);
    truth.pin();
    // Releasing Stop must move nothing either.
    await call('robots.release');
    const until = truth.stillFor + WATCH;
    await waitFor('the simulator', () => truth.stillFor > until);
  }

  async function audit(count?: number) {
    const loss = await ledger.loss(count);
    if (loss) throw new Breach('lost', loss);
  }

  async function play(round: Round, robot, places: string[]) {
    const sizeBefore = ledger.size;
    const goal = `Errand ${++tally.rounds} to ${places[truth.pose.x < 3 ? 1 : 0]}`;
    truth.allow();
    const id = await ledger.task({ robotId: robot.id, goal });
    await reach(id, round);
    const wasStopped = await suffer(round, robot.floor);
    tally.stops += Number(wasStopped);
    if (wasStopped && !(await theRobot()).stopped) throw new Breach('lost', 'Stop is not latched.');

    const halts = [];
    let task = await attend(id);
    await expectStill();
    await meddle?.(stage);
    while (!hasEnded(task.status)) {
      if (halts.push(task.status) > MOST_RESUMES)
        throw new Breach('hung', `${id} cannot be resumed: ${task.reason}`);
      await online();
      truth.allow();
      await call('tasks.resume', { id });
      task = await attend(id);
    }
    tally.resumes += halts.length;
    ledger.ending(task);
    await audit(ledger.size - sizeBefore);
    await waitFor(`every tab to show ${id}`, () => tabs.allShow(goal));
    stage.link.sent.length = 0;
    const harm = `${round.faults.join(', ')} for ${(round.lastsMs / 1000).toFixed(1)} s`;
    const outcome = [...halts, task.status].join(', ');
    say?.(`${id} while ${round.moment}: ${harm}${wasStopped ? ', Stop' : ''} → ${outcome}`);
  }

  try {
    await stage.open();
    const robot = await online();
    const places = [];
    for (const [i, end] of ENDS.entries())
      places.push(await ledger.place({ name: `End ${i}`, floor: robot.floor, ...end }));
    const deadline = performance.now() + minutes * 60_000;
    for (const round of roundsOf(seed)) {
      if (tally.rounds >= rounds && performance.now() >= deadline) break;
      await play(round, robot, places);
    }
    await expectStill();
    await audit();
    const fault = /^.*"level":"error".*$/m.exec(logText(stage.data));
    if (fault) throw new Breach('crashed', fault[0]);
    const { metres, longestCoast } = truth;
    return { ...tally, acknowledged: ledger.size, metres, longestCoast };
  } finally {
    await stage.close();
  }
}
