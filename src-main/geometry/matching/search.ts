import { distance, fromFrame, radians, wrapAngle, type Point, type Pose } from '../pose.ts';
import { centreOf, spread, type Facet, type Sketch } from './sketch.ts';

const PROBES = 300;
/** Directions of wall that are told apart, over half a turn. */
const DIRECTIONS = 36;
/** Radians by which two drawings of one wall may differ. */
const DIRECTION_SLACK = radians(10);
/** Votes cast and counted, which bounds the time. */
const BUDGET = 150e6;
const FEWEST_TURNS = 48;
const PEAKS_PER_TURN = 12;
const GUESSES = 150;

interface Peak {
  /** Where the part's centre lies in the whole, and how it is turned. */
  pose: Pose;
  votes: number;
}

/**
 * Rough poses of `part` in the frame of `whole`, likeliest first, by a generalised Hough transform:
 * at each turn, each probe on the part's walls votes for every shift that lays it on a parallel wall.
 */
export function searchPoses(part: Sketch, whole: Sketch): Pose[] {
  const [walls, targets] = [wallsOf(part), wallsOf(whole)];
  const centre = centreOf(walls);
  const probes = spread(walls, PROBES).map((facet) => ({
    x: facet.x - centre.x,
    y: facet.y - centre.y,
    heading: headingOf(facet),
  }));
  const radius = Math.max(1, ...probes.map(({ x, y }) => Math.hypot(x, y)));
  const ballot = new Ballot(targets, radius, 2.5 * Math.max(part.cell, whole.cell) + radius / 200);
  // One step moves the farthest probe by about a cell.
  const step = Math.min(radians(4), ballot.cell / radius);

  const peaks: Peak[] = [];
  for (const [tried, yaw] of likeliestTurns(walls, targets, step).entries()) {
    if (tried >= FEWEST_TURNS && ballot.work > BUDGET) break;
    peaks.push(...ballot.hold(probes, yaw));
  }
  const isSame = (a: Pose, b: Pose) =>
    distance(a, b) < 2.5 * ballot.cell && Math.abs(wrapAngle(a.yaw - b.yaw)) < 3.5 * step;
  return strongest(peaks, GUESSES, isSame).map(({ pose }) => ({
    ...fromFrame(pose, { x: -centre.x, y: -centre.y }),
    yaw: pose.yaw,
  }));
}

/** The straight facets, unless a map is nearly all curves and clutter. */
function wallsOf({ facets }: Sketch): Facet[] {
  const straight = facets.filter(({ isStraight }) => isStraight);
  return straight.length > facets.length / 5 ? straight : facets;
}

const headingOf = ({ along }: Facet): number => Math.atan2(along.y, along.x);

/** Which of `count` equal parts of half a turn a line's heading is nearest to. */
const binOf = (heading: number, count: number): number =>
  ((Math.round((heading / Math.PI) * count) % count) + count) % count;

/** Turns all the way round, with those first that make most walls parallel. */
function likeliestTurns(walls: Facet[], targets: Facet[], step: number): number[] {
  const count = Math.ceil(Math.PI / step);
  const histogram = (facets: Facet[]) => {
    const metres = new Float64Array(count);
    for (const facet of facets) metres[binOf(headingOf(facet), count)]! += facet.metres;
    return metres;
  };
  const correlate = (a: Float64Array, b: Float64Array) =>
    a.map((_, shift) => a.reduce((sum, value, i) => sum + value * b[(i + shift) % count]!, 0));
  const blur = new Float64Array(count).map((_, i) =>
    Math.exp(-((((Math.min(i, count - i) * Math.PI) / count / DIRECTION_SLACK) * 2) ** 2)),
  );
  const likeness = correlate(blur, correlate(histogram(walls), histogram(targets)));
  // Measured against its surroundings, a lesser peak comes before the skirts of the greatest.
  const reach = Math.ceil(DIRECTION_SLACK / step);
  const prominence = likeness.map((value, turn) => {
    let highest = Number.MIN_VALUE;
    for (let i = -reach; i <= reach; i++) {
      highest = Math.max(highest, likeness[(turn + i + count) % count]!);
    }
    return value * (value / highest) ** 8;
  });
  return Array.from(prominence.keys())
    .sort((a, b) => prominence[b]! - prominence[a]!)
    .flatMap((turn) => [(turn * Math.PI) / count, (turn * Math.PI) / count - Math.PI]);
}

function strongest(peaks: Peak[], count: number, isSame: (a: Pose, b: Pose) => boolean): Peak[] {
  const kept: Peak[] = [];
  for (const peak of peaks.sort((a, b) => b.votes - a.votes)) {
    if (kept.every(({ pose }) => !isSame(pose, peak.pose))) kept.push(peak);
    if (kept.length === count) break;
  }
  return kept;
}

/** A coarse lattice over the whole map, in which votes for the part's centre are counted. */
class Ballot {
  readonly cell: number;
  work = 0;
  readonly #corner: Point;
  readonly #width: number;
  readonly #votes: Uint16Array;
  /** For each direction, the cells that have such a wall in or beside them. */
  readonly #walls: Int32Array[];

  constructor(targets: Facet[], radius: number, cell: number) {
    const margin = radius + 2 * cell;
    const span = (axis: keyof Point) => {
      const low = targets.reduce((least, facet) => Math.min(least, facet[axis]), Infinity);
      const high = targets.reduce((most, facet) => Math.max(most, facet[axis]), -Infinity);
      return { start: low - margin, cells: Math.ceil((high - low + 2 * margin) / cell) };
    };
    const [across, up] = [span('x'), span('y')];
    this.cell = cell;
    this.#corner = { x: across.start, y: up.start };
    this.#width = across.cells;
    this.#votes = new Uint16Array(across.cells * up.cells);

    const walls = Array.from({ length: DIRECTIONS }, () => new Set<number>());
    const slack = Math.round((DIRECTION_SLACK / Math.PI) * DIRECTIONS);
    for (const facet of targets) {
      const column = Math.floor((facet.x - across.start) / cell);
      const first = Math.floor((facet.y - up.start) / cell) * this.#width + column;
      const direction = binOf(headingOf(facet), DIRECTIONS) + DIRECTIONS;
      for (let i = -slack; i <= slack; i++) {
        const cells = walls[(direction + i) % DIRECTIONS]!.add(first).add(first + 1);
        cells.add(first + this.#width).add(first + this.#width + 1);
      }
    }
    this.#walls = walls.map((cells) => Int32Array.from(cells).sort());
  }

  /** The best few places for the part's centre at one turn. */
  hold(probes: (Point & { heading: number })[], yaw: number): Peak[] {
    const [votes, width] = [this.#votes.fill(0), this.#width];
    for (const probe of probes) {
      const { x, y } = fromFrame({ x: 0, y: 0, yaw }, probe);
      const offset = Math.round(y / this.cell) * width + Math.round(x / this.cell);
      const cells = this.#walls[binOf(probe.heading + yaw, DIRECTIONS)]!;
      for (let i = 0; i < cells.length; i++) votes[cells[i]! - offset]!++;
      this.work += cells.length;
    }
    this.work += votes.length;

    const best: number[] = [];
    let needed = probes.length / 10;
    for (let cell = width + 1; cell < votes.length - width - 1; cell++) {
      if (votes[cell]! <= needed || !this.#isPeak(cell)) continue;
      best.push(cell);
      best.sort((a, b) => votes[b]! - votes[a]!);
      if (best.length > PEAKS_PER_TURN) needed = votes[best.pop()!]!;
    }
    return best.map((cell) => ({
      votes: votes[cell]!,
      pose: {
        x: this.#corner.x + (cell % width) * this.cell,
        y: this.#corner.y + Math.floor(cell / width) * this.cell,
        yaw,
      },
    }));
  }

  /** Of equal neighbours, only the last is a peak. */
  #isPeak(cell: number): boolean {
    const votes = this.#votes;
    return [1, this.#width - 1, this.#width, this.#width + 1].every(
      (offset) => votes[cell]! >= votes[cell - offset]! && votes[cell]! > votes[cell + offset]!,
    );
  }
}
