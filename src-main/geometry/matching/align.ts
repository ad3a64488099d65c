import { Refusal } from '../../api/errors.ts';
import { cellAt, cellCentre, cellsWithin, UNKNOWN, type Grid } from '../grid.ts';
import {
  distance,
  fromFrame,
  intoFrame,
  poseFromFrame,
  radians,
  type Point,
  type Pose,
} from '../pose.ts';
import { latticeAround, regrid } from '../regrid.ts';
import { bestFits, findings, fitAt, inverse } from './fit.ts';
import { centreOf, metresOf, Sketch } from './sketch.ts';
import { judge, type MapMatch } from './verdict.ts';

/** Metres. Nearer together, a slip of the hand turns the map by many degrees. */
const LEAST_SEPARATION = 1;
/** By how much the distance between two points may differ on the two maps: the greater of these. */
const DISTANCE_SLACK = { metres: 0.75, share: 0.1 };
/** How far round a guess to start again, in case it is beyond the reach of settling. */
const NUDGE = { metres: 0.6, radians: radians(2.5) };
/** The share by which a nudged start must do better, lest the map slide along a corridor for nothing. */
const NUDGE_GAIN = 0.03;
/** The share of a disc that both maps must know for it to be compared. */
const LEAST_KNOWN = 0.2;
/** Metres of agreement that open floor counts as, so that a stray mark there is not total change. */
const OPEN_FLOOR = 1;

/** The rigid transform that best takes each point of the map to its partner on the floor. */
export function transformFromPairs(pairs: { map: Point; floor: Point }[]): Pose {
  if (pairs.length < 2) throw new Refusal('invalid_input', 'Give at least two pairs of points.');
  const spans = pairs.flatMap((a, i) =>
    pairs.slice(0, i).map((b) => [distance(a.map, b.map), distance(a.floor, b.floor)] as const),
  );
  if (!spans.some((span) => Math.min(...span) >= LEAST_SEPARATION)) {
    throw new Refusal(
      'invalid_input',
      `The points are too close together: pick two at least ${LEAST_SEPARATION} m apart on each map.`,
    );
  }
  for (const [onMap, onFloor] of spans) {
    const slack = Math.max(DISTANCE_SLACK.metres, DISTANCE_SLACK.share * onFloor);
    if (Math.abs(onMap - onFloor) <= slack) continue;
    throw new Refusal(
      'invalid_input',
      `Two points are ${onMap.toFixed(1)} m apart on the new map and ${onFloor.toFixed(1)} m on the floor, so they are not the same spots.`,
    );
  }

  const from = centreOf(pairs.map(({ map }) => map));
  const to = centreOf(pairs.map(({ floor }) => floor));
  let [dot, cross] = [0, 0];
  for (const { map, floor } of pairs) {
    dot += (map.x - from.x) * (floor.x - to.x) + (map.y - from.y) * (floor.y - to.y);
    cross += (map.x - from.x) * (floor.y - to.y) - (map.y - from.y) * (floor.x - to.x);
  }
  const yaw = Math.atan2(cross, dot);
  return { ...fromFrame({ ...to, yaw }, { x: -from.x, y: -from.y }), yaw };
}

/** The best fit near a guess, and the verdict there. Other poses that fit as well raise no doubt. */
export function refine(map: Grid, floor: Grid, guess: Pose): MapMatch {
  const [ofMap, ofFloor] = [new Sketch(map), new Sketch(floor)];
  const pivot =
    ofMap.metres <= ofFloor.metres
      ? centreOf(ofMap.facets)
      : intoFrame(guess, centreOf(ofFloor.facets));
  const nudged = (x: number, y: number, yaw: number): Pose =>
    poseFromFrame(poseFromFrame(guess, { x: pivot.x + x, y: pivot.y + y, yaw }), {
      x: -pivot.x,
      y: -pivot.y,
      yaw: 0,
    });
  const shifts = [-NUDGE.metres, 0, NUDGE.metres];
  const starts = [-2, -1, 0, 1, 2].flatMap((turns) =>
    shifts.flatMap((x) => shifts.map((y) => nudged(x, y, turns * NUDGE.radians))),
  );
  const near = bestFits(ofMap, ofFloor, [guess])[0]!;
  const far = bestFits(ofMap, ofFloor, starts)[0]!;
  const isGain = far.score - near.score > NUDGE_GAIN * Math.abs(near.score);
  const match = judge(ofMap, ofFloor, isGain ? far : near);
  // What the wrong walls pulled it to is no better than what the operator chose.
  return match.verdict === 'different'
    ? judge(ofMap, ofFloor, fitAt(ofMap, ofFloor, guess))
    : match;
}

/** How alike two maps are round a spot on the floor, from 0 to 1; null where either knows too little. */
export function localAgreement(
  map: Grid,
  floor: Grid,
  transform: Pose,
  spot: Point,
  radius: number,
): number | null {
  const cellsKnown = Array.from(cellsWithin(floor, spot, radius)).filter((cell) => {
    const onMap = cellAt(map, intoFrame(transform, cellCentre(floor, cell)));
    return floor.cells[cell] !== UNKNOWN && (map.cells[onMap] ?? UNKNOWN) !== UNKNOWN;
  }).length;
  if (cellsKnown * floor.resolution ** 2 <= LEAST_KNOWN * Math.PI * radius ** 2) return null;

  const surroundings = (grid: Grid, centre: Point) => {
    const sketch = new Sketch(regrid(grid, latticeAround(grid, [centre], radius + 1)));
    return { sketch, facets: sketch.facets.filter((facet) => distance(facet, centre) <= radius) };
  };
  const now = surroundings(map, intoFrame(transform, spot));
  const then = surroundings(floor, spot);
  const found = [
    findings(now.facets, now.sketch, then.sketch, transform),
    findings(then.facets, then.sketch, now.sketch, inverse(transform)),
  ];
  const confirmed = OPEN_FLOOR + metresOf(found.flatMap((each) => each.confirmed));
  return confirmed / (confirmed + metresOf(found.flatMap((each) => each.contradicted)));
}
