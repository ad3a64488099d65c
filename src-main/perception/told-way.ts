import { OPEN, type CostMap } from '../geometry/cost-map.ts';
import { cellAt } from '../geometry/grid.ts';
import { samplePath } from '../geometry/path.ts';
import { advance, distance, headingTo, radians, wrapAngle, type Point } from '../geometry/pose.ts';
import { STRIDE, stridesFrom, type Footfall } from '../geometry/strides.ts';

/** A stretch of spoken directions. Its heading is in the floor's frame. */
export interface ToldLeg {
  heading: number;
  metres: number;
}

/** The standard deviations of what people say: they know eight directions, and whole metres. */
const SLACK = { heading: radians(14), metres: 0.4, metresPerMetre: 0.03, detour: 0.3 };
/** These are in the same units as the squared deviations, halved: negative log odds. */
const DOUBT = { perUnseenMetre: 0.1, needlessTurn: 2, thereAndBack: 10 };
/** A turn this sharp leads round a wall's end, and not to where a way this many metres shorter does. */
const HAIRPIN = { angle: radians(120), saving: 2 };
/** Nothing is searched beyond so many standard deviations. */
const FAR_OFF = 3.5;
/** How many readings of each leg are carried on to the next, and how far apart their ends lie. */
const READINGS = { kept: 10, apart: 0.45 };

interface Reading {
  corners: Point[];
  doubt: number;
}

/**
 * Where some legs most likely end, on the floor as it is known. A leg that would run into a wall is
 * bent or cut until it does not, and the next leg has its say in that: of two ways to read "4 m on",
 * the better is the one from which "then left" goes through a doorway.
 */
export function fitToldWay(
  costs: CostMap,
  radius: number,
  start: Point,
  legs: readonly ToldLeg[],
): Point[] {
  let readings: Reading[] = [{ corners: [start], doubt: 0 }];
  for (const [i, leg] of legs.entries()) {
    const turn = Math.abs(wrapAngle(leg.heading - (legs[i - 1] ?? leg).heading));
    const nearTo = knownWays(costs, radius);
    const longer = readings.flatMap(({ corners, doubt }) => {
      const [before, corner] = [corners.at(-2), corners.at(-1)!];
      const ends = endsOf(costs, radius, corner, leg);
      if (before && turn > HAIRPIN.angle) {
        const isNear = nearTo(before, legs[i - 1]!.metres + leg.metres - HAIRPIN.saving);
        for (const end of ends) if (isNear(end.corners[0]!)) end.doubt += DOUBT.thereAndBack;
      }
      return bestApart(ends).map((reading) => {
        const [end] = reading.corners as [Point];
        // People give the shortest way that they know, so a turn goes round something.
        const isNeedless = before !== undefined && isPlainlyClear(costs, radius, before, end);
        return {
          corners: [...corners, end],
          doubt: doubt + reading.doubt + (isNeedless ? DOUBT.needlessTurn : 0),
        };
      });
    });
    readings = bestApart(longer);
  }
  return readings[0]!.corners.slice(1);
}

export const isPlainlyClear = (costs: CostMap, radius: number, from: Point, to: Point): boolean =>
  samplePath([from, to], STRIDE).every(
    (point) =>
      costs.ground[cellAt(costs.lattice, point)] === OPEN && costs.clearanceAt(point) >= radius,
  );

/** Returns, for a start, whether floor that has been seen leads to a spot within so many metres. */
function knownWays(costs: CostMap, radius: number) {
  const { lattice } = costs;
  // Searches from two starts stride over different cells, up to this many apart.
  const near = Math.max(0, Math.round(STRIDE / lattice.resolution) - 1);
  const steps = Array.from({ length: 2 * near + 1 }, (_, i) => i - near);
  const around = steps.flatMap((dy) => steps.map((dx) => dy * lattice.width + dx));
  const searched = new Map<Point, Set<number>>();
  return (from: Point, metres: number): ((spot: Point) => boolean) => {
    const leadsOn = ({ walked, unseen }: Footfall): boolean => walked < metres && unseen < 1;
    const reached =
      searched.get(from) ??
      new Set(stridesFrom(costs, radius, from, { leadsOn }).map(({ cell }) => cell));
    searched.set(from, reached);
    return (spot) => {
      const cell = cellAt(lattice, spot);
      return around.some((offset) => reached.has(cell + offset));
    };
  };
}

function bestApart(readings: Reading[]): Reading[] {
  const best: Reading[] = [];
  for (const reading of readings.sort((a, b) => a.doubt - b.doubt)) {
    const end = reading.corners.at(-1)!;
    if (best.some(({ corners }) => distance(corners.at(-1)!, end) < READINGS.apart)) continue;
    if (best.push(reading) === READINGS.kept) break;
  }
  return best;
}

/** Every spot that one leg could end at. */
function endsOf(costs: CostMap, radius: number, from: Point, leg: ToldLeg): Reading[] {
  const spread = SLACK.metres + SLACK.metresPerMetre * leg.metres;
  const doubtOf = (off: number, slack: number): number => (off / slack) ** 2 / 2;
  const literal = advance(from, leg.heading, leg.metres);
  const offCourse = (spot: Point): number =>
    distance(from, spot) < STRIDE ? 0 : Math.abs(wrapAngle(headingTo(from, spot) - leg.heading));
  const leadsOn = (spot: Footfall): boolean =>
    spot.detour < FAR_OFF * SLACK.detour &&
    distance(from, spot) < leg.metres + FAR_OFF * spread &&
    (distance(from, spot) < 1 || offCourse(spot) < FAR_OFF * SLACK.heading);

  const ends = stridesFrom(costs, radius, from, { leadsOn }).map((reached): Reading => {
    const spot = distance(reached, literal) < STRIDE ? literal : { x: reached.x, y: reached.y };
    const doubt =
      doubtOf(offCourse(spot), SLACK.heading) +
      doubtOf(distance(from, spot) - leg.metres, spread) +
      doubtOf(reached.detour, SLACK.detour) +
      DOUBT.perUnseenMetre * reached.unseen;
    return { corners: [spot], doubt };
  });
  const all = ends.toArray();
  return all.length > 0 ? all : [{ corners: [from], doubt: 0 }];
}
