import { cellsWithin } from '../../geometry/grid.ts';
import type { Path } from '../../geometry/path.ts';
import { distance } from '../../geometry/pose.ts';
import type { Terrain } from '../../perception/terrain.ts';
import type { Trace } from '../trace.ts';
import { overlaps, rule, type Intent, type RoadUser, type Ruling } from './rules.ts';

/** Added to a standing robot's radius on the map, for the size of a cell and the error in its pose. */
const PADDING = 0.06;
/** A reading this near to a robot's body is that robot. One that drives has moved on since. */
const READING_SLACK = { standing: 0.12, driving: 0.4 };
/** Further off, a robot will probably have gone by the time that we get there. */
const PLANNED_ROUND = 8;

/** The localised robots on one's floor: oneself, and the others. */
export type Road = () => { me: RoadUser; others: RoadUser[] };

/** One robot's view of the others on its floor. Those that stand are planned round; those that drive are waited for. */
export class Traffic {
  readonly #road: Road;
  readonly #terrain: Terrain;
  readonly #trace: Trace;
  #others: RoadUser[] = [];
  #laid: RoadUser[] = [];
  #isSolid: (other: RoadUser) => boolean = isStanding;

  constructor(road: Road, terrain: Terrain, trace: Trace) {
    this.#road = road;
    this.#terrain = terrain;
    this.#trace = trace;
    terrain.isFellowRobot = (surface) =>
      this.#others.some(
        ({ pose, radius, intent }) =>
          distance(surface, pose) < radius + READING_SLACK[intent ? 'driving' : 'standing'],
      );
    this.update();
  }

  get me(): RoadUser {
    return this.#road().me;
  }

  get others(): readonly RoadUser[] {
    return this.#others;
  }

  /** The robots that paths are planned round just now. */
  get solid(): readonly RoadUser[] {
    return this.#laid;
  }

  /** Chooses the robots that paths are planned round; by default, those that stand. */
  planRound(isSolid: (other: RoadUser) => boolean = isStanding): void {
    this.#isSolid = isSolid;
    this.update();
  }

  update(): void {
    const { me, others } = this.#road();
    this.#others = others.filter((other) => !overlaps(me, other));
    const solid = this.#others.filter(
      (other) => this.#isSolid(other) && distance(me.pose, other.pose) < PLANNED_ROUND,
    );
    const isLaid = ({ id, pose }: RoadUser, i: number): boolean =>
      this.#laid[i]!.id === id && distance(this.#laid[i]!.pose, pose) < 0.03;
    if (solid.length === this.#laid.length && solid.every(isLaid)) return;
    this.#laid = solid;
    this.#terrain.lay('robots', (lattice) =>
      solid.flatMap(({ pose, radius }) => [...cellsWithin(lattice, pose, radius + PADDING)]),
    );
  }

  /** Tells the others of a journey, for as long as `work` lasts. */
  async during<T>(work: (intent: Intent) => Promise<T>): Promise<T> {
    const intent: Intent = {
      route: [this.me.pose],
      since: performance.now(),
      givingWayTo: null,
      cannotYieldTo: new Set(),
      failedYields: 0,
      waitingFor: null,
    };
    this.#trace.intent = intent;
    try {
      return await work(intent);
    } finally {
      this.#trace.intent = null;
      this.#trace.traffic = null;
      this.planRound();
    }
  }

  /** Tells the others of the route ahead, and returns what must be done before driving on along it. */
  check(route: Path): Ruling | null {
    const { me } = this;
    if (me.intent) me.intent.route = route;
    const rulings = this.#others.flatMap((other) => rule(me, route, other) ?? []);
    return rulings.find(({ must }) => must === 'give way') ?? rulings[0] ?? null;
  }
}

export const isStanding = ({ intent }: RoadUser): boolean => intent === null;
