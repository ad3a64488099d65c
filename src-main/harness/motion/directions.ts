import type { Feedback } from '../../api/records.ts';
import { advance, distance, type Point } from '../../geometry/pose.ts';
import { isSteady } from '../../perception/sightings.ts';
import { fitToldWay, isPlainlyClear } from '../../perception/told-way.ts';
import type { TaskContext } from '../context.ts';
import type { Destination, Directions } from '../progress.ts';
import { rounded } from '../wording.ts';
import { liesNear, spotBeside } from './beside.ts';
import { travel } from './journey.ts';
import { describedBy } from './watch-for.ts';

/** The legs that are fitted together, behind and ahead of the last corner passed. */
const FITTED = { behind: 1, ahead: 2 };
/** Metres that the robot drives between fits, and that a fit must differ by to change its course. */
const REFIT = { after: 0.5, differs: 0.4 };
const AT_A_CORNER = 0.6;
/** What the robot sees from the end may move the end, this many times. */
const SECOND_THOUGHTS = 2;
/** A thing this near to where directions end may be what they lead to. */
const AT_THE_END = 1.6;
const AT_IT = 1.2;

/** Follows spoken directions, reading them afresh as more of the floor comes into view. */
export async function followDirections(
  context: TaskContext,
  { directions, lookFor }: Pick<Destination, 'lookFor'> & { directions: Directions },
): Promise<Feedback> {
  const { robot, surroundings, progress } = context;
  let fittedAt = robot.pose;
  let aim = await nextAim(context, directions);
  const isFinal = (): boolean => directions.passed.length === directions.legs.length - 1;
  const isDescribed = describedBy(directions.endsAt);
  // None of the look-alikes at the end can be told from the one meant, so the robot goes to them all.
  const beside = spotBeside(context, () => {
    const meant = progress.sightings.filter(
      (it) => isFinal() && isSteady(it) && liesNear(it, aim, AT_THE_END) && isDescribed(it),
    );
    // Directions that were given at a thing lead somewhere else, if only to its other side.
    return meant.every((it) => liesNear(it, directions.start, AT_IT)) ? [] : meant;
  });
  const reconsider = async (): Promise<Point> => {
    const isDue = distance(fittedAt, robot.pose) > REFIT.after;
    if (!isDue && (isFinal() || distance(aim, robot.pose) > AT_A_CORNER)) return aim;
    fittedAt = robot.pose;
    const [passed, fresh] = [directions.passed.length, await nextAim(context, directions)];
    if (directions.passed.length > passed || distance(fresh, aim) > REFIT.differs) aim = fresh;
    return aim;
  };
  const whereNow = async (): Promise<Point> => (await beside()) ?? reconsider();

  let travelled = 0;
  for (let thoughts = 0; ;) {
    const label = 'the end of the directions';
    const destination = { ...aim, lookFor, label, nearestWillDo: true, directions };
    const feedback = await travel(context, destination, whereNow);
    travelled += feedback.travelled ?? 0;
    const report = { ...feedback, travelled: rounded(travelled) };
    if (feedback.outcome !== 'arrived' || (await beside())) return report;

    const wasFinal = isFinal();
    if (!wasFinal) directions.passed.push({ x: robot.pose.x, y: robot.pose.y });
    await surroundings.look();
    const before = aim;
    aim = await nextAim(context, directions);
    const isSettled = distance(before, aim) < 2 * REFIT.differs || thoughts++ >= SECOND_THOUGHTS;
    if (wasFinal && isSettled) return report;
  }
}

/** The next corner to make for. One that has been reached, or that a clear way cuts off, is passed. */
async function nextAim(
  { robot, surroundings }: TaskContext,
  directions: Directions,
): Promise<Point> {
  const { terrain, radius } = surroundings;
  const { start, legs, passed } = directions;
  for (;;) {
    const settled = Math.max(0, passed.length - FITTED.behind);
    const from = passed[settled - 1] ?? start;
    const fitted = legs.slice(settled, passed.length + FITTED.ahead);
    let literal = from;
    for (const { heading, metres } of fitted)
      await terrain.makeRoomFor((literal = advance(literal, heading, metres)));

    const corners = fitToldWay(terrain.costs, radius, from, fitted);
    const [aim, after] = corners.slice(passed.length - settled) as [Point, Point?];
    if (settled < passed.length) passed[settled] = corners[0]!;
    const isDoneWith =
      after &&
      (distance(robot.pose, aim) <= AT_A_CORNER ||
        (distance(robot.pose, after) > AT_A_CORNER &&
          isPlainlyClear(terrain.costs, radius, robot.pose, after)));
    if (!isDoneWith) return aim;
    passed.push(aim);
  }
}
