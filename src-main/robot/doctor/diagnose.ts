import { messageOf } from '../../api/errors.ts';
import type { Check, Corrections, Diagnosis } from '../../api/profile.ts';
import { RobotFault } from '../robot.ts';
import { Connection } from '../rosbridge/connection.ts';
import { discover, NoRosapi, SeveralRobots } from '../rosbridge/discovery.ts';
import * as base from './base-checks.ts';
import * as bridge from './bridge-checks.ts';
import { checkCameras } from './camera-checks.ts';
import { failed, FASTER_LINK, passed, type Outcome } from './check.ts';
import { nameFaults } from './name-checks.ts';
import * as pose from './pose-checks.ts';
import { Survey } from './survey.ts';

/** From the start: when listening ends, and when the sockets are cut whatever they are doing. */
const LIMIT_MS = { listening: 9000, all: 9500 };

const titled = (outcomes: Record<string, Outcome>): Check[] =>
  Object.entries(outcomes).map(([title, outcome]) => ({ title, ...outcome }));

/** Checks a robot by listening alone: nothing is advertised, published, cancelled or sent as a goal. */
export async function diagnose(url: string, corrections: Corrections): Promise<Diagnosis> {
  const deadline = performance.now() + LIMIT_MS.listening;
  const life = new AbortController();
  const timer = setTimeout(() => life.abort(), LIMIT_MS.all);
  try {
    const found = await examine(url, corrections, life.signal, deadline);
    const ok = found.checks.every(({ result }) => result !== 'failed');
    return { ok, profile: null, offered: null, ...found };
  } finally {
    clearTimeout(timer);
    life.abort();
  }
}

async function examine(
  url: string,
  corrections: Corrections,
  signal: AbortSignal,
  deadline: number,
): Promise<Pick<Diagnosis, 'checks'> & Partial<Diagnosis>> {
  let sockets: [Connection, Connection];
  try {
    sockets = await Promise.all([Connection.open(url, signal), Connection.open(url, signal)]);
  } catch (error) {
    return { checks: titled({ Address: bridge.addressFault(url, error) }) };
  }
  const [control, bulk] = sockets;
  const Address = passed(`A WebSocket answers at ${new URL(url).host}.`);
  const cutOff = (error: unknown): Outcome =>
    failed(
      error && !signal.aborted ? messageOf(error) : 'The bridge stopped answering.',
      `Read rosbridge's log, and restart it. ${FASTER_LINK}`,
    );

  try {
    const discovery = await discover(control, corrections);
    const survey = new Survey(control, bulk, discovery);
    await survey.listen(deadline);
    const { profile, offered } = discovery;
    const lost = sockets.find((socket) => socket.lost.aborted)?.lost;
    // On a frozen link every topic is silent, and none of them is to blame.
    const isFrozen = survey.roundTrips.length + survey.poses.length === 0;
    const checks =
      lost || isFrozen
        ? titled({ Address, Link: cutOff(lost?.reason) })
        : [...titled({ Address }), ...(await checklist(survey, corrections))];
    return { checks, profile, offered };
  } catch (error) {
    if (error instanceof SeveralRobots) {
      const { offered } = error;
      return { checks: titled({ Address, Namespace: bridge.namespaceFault(offered) }), offered };
    }
    if (error instanceof NoRosapi)
      return { checks: titled({ Address, rosapi: bridge.rosapiFault(error) }) };
    if (error instanceof RobotFault) return { checks: titled({ Address, Link: cutOff(error) }) };
    throw error;
  }
}

async function checklist(survey: Survey, corrections: Corrections): Promise<Check[]> {
  const { discovery } = survey;
  return [
    ...titled({
      rosapi: bridge.checkRosapi(discovery),
      'ROS version': bridge.checkVersion(discovery),
      Namespace: bridge.checkNamespace(discovery),
    }),
    ...nameFaults(discovery).map((fault) => ({ title: 'Profile', ...fault })),
    ...titled({
      'Round trip': bridge.checkRoundTrip(survey),
      Clock: pose.checkClock(survey),
      Pose: pose.checkPose(survey),
      Map: pose.checkMap(survey),
      Localisation: pose.checkLocalisation(survey),
      Velocity: base.checkVelocity(survey),
      Navigation: base.checkNavigation(survey),
      Laser: base.checkLaser(survey),
    }),
    ...(await checkCameras(survey)),
    ...titled({
      Battery: base.checkBattery(survey),
      Doors: base.checkDoors(survey),
      Body: base.checkBody(discovery, corrections),
      'Command timeout': base.checkTimeout(),
    }),
  ];
}
