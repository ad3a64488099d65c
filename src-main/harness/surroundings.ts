import { Refusal } from '../api/errors.ts';
import type { Zone } from '../api/records.ts';
import type { CostMap } from '../geometry/cost-map.ts';
import { cellsUnder } from '../geometry/polygon.ts';
import { distance, type Pose } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import { ownTurn } from '../geometry/turns.ts';
import { SAME_STOREY } from '../memory/floors.ts';
import type { MapKey } from '../memory/maps.ts';
import type { Memory } from '../memory/memory.ts';
import type { Frame } from '../perception/frame.ts';
import { locateDetection } from '../perception/locate.ts';
import { mapDepth, mapScan, sweepScan } from '../perception/mapping.ts';
import { projector } from '../perception/projection.ts';
import { Relief, type Flight } from '../perception/relief.ts';
import { noteSightings, type Sighting } from '../perception/sightings.ts';
import { Terrain } from '../perception/terrain.ts';
import type { DepthView, Detection, Picture, Readings, Robot, Scan } from '../robot/robot.ts';
import { DoorWatch } from './door-watch.ts';
import { Lookout } from './lookout.ts';
import { MapSharing } from './map-sharing.ts';

/** The robot has passed a thing if it came this near, which is near enough for a legible photo. */
export const PASSING_RANGE = 4.5;
const PHOTO_ATTEMPTS = 3;
const KEPT_PHOTOS = 100;
/** Kept between the robot and anything solid, for the error in following a path. */
export const SAFETY_MARGIN = 0.015;
/** On stairs, what was in the way this many metres higher or lower says nothing. */
const STAIR_MAP_HEIGHT = 0.5;
/** A thing this high above a storey is on the next one. */
const HEADROOM = 2.4;

/** Things that move about or stand in every room, and so mark no place. */
const COMMONPLACE =
  /\b(?:armchair|bench|bin|box|cabinet|chair|counter|desk|door|dresser|lamp|person|plant|table)$/;

export const couldBeLandmark = ({ kind }: Sighting): boolean => !COMMONPLACE.test(kind);

/** So that a task does not work out again the clearances of the floor that the last one drove. */
const lastCosts = new WeakMap<Robot, CostMap>();

/** Turns one robot's readings, during one task, into its map, its doors and its sightings. */
export class Surroundings {
  /** The map that the robot localises by. */
  readonly map: MapKey;
  readonly terrain: Terrain;
  readonly sightings: Sighting[];
  zones: readonly Zone[] = [];
  readonly doors: DoorWatch;
  readonly lookout: Lookout;
  /** The newest. */
  scan: Scan | null = null;
  /** The sightings that the last `look` showed. */
  inView: Sighting[] = [];
  /** Views that `look_around` gathered. They hold until the robot next moves. */
  gathered: Frame[] = [];
  /** The depth of the last `look`, for as long. */
  justSeen: DepthView[] = [];
  readonly #robot: Robot;
  readonly #memory: Memory;
  readonly #sharing: MapSharing;
  readonly #photos = new Map<
    string,
    { attempts: number; picture: Promise<Picture | null> | null }
  >();
  /** Null unless the floor is one storey of several. */
  readonly #elevation: number | null;
  #relief = new Relief();
  /** The height at which the terrain was begun, while it is of stairs and not of the floor. */
  #stairsMappedAt: number | null = null;

  static async of(
    robot: Robot,
    memory: Memory,
    key: MapKey,
    sightings: Sighting[] = [],
  ): Promise<Surroundings> {
    const stored = await memory.maps.load(key);
    const terrain = await Terrain.of(stored, robot.pose);
    const last = lastCosts.get(robot);
    if (last && terrain.hasPublishedMap) terrain.costs.borrowClearances(last);
    lastCosts.set(robot, terrain.costs);
    const sharing = new MapSharing(memory.maps, key, terrain, stored);
    return new Surroundings(robot, memory, { key, terrain, sharing }, sightings);
  }

  private constructor(
    robot: Robot,
    memory: Memory,
    { key, terrain, sharing }: { key: MapKey; terrain: Terrain; sharing: MapSharing },
    sightings: Sighting[],
  ) {
    this.#robot = robot;
    this.#memory = memory;
    this.map = key;
    this.terrain = terrain;
    this.#sharing = sharing;
    this.sightings = sightings;
    this.#elevation = memory.floors.elevationOf(key.floorId);
    this.doors = new DoorWatch(memory, key.floorId, this.terrain);
    this.lookout = new Lookout(robot, memory, key.floorId);
    this.#catchUp();
  }

  /** The radius to plan for. */
  get radius(): number {
    return this.#robot.body.radius + SAFETY_MARGIN;
  }

  get pose(): Pose {
    return this.#robot.pose;
  }

  /** Off the floor's level. Nothing that the robot sees from there is stored. */
  get isOnStairs(): boolean {
    const { elevation } = this.#robot;
    return Math.abs(elevation - (this.#elevation ?? elevation)) > SAME_STOREY;
  }

  get flights(): Flight[] {
    return this.#relief.flights;
  }

  checkOnFloor(): void {
    if (this.isOnStairs)
      throw new Refusal('conflict', 'The robot is on stairs. A place must be on a floor.');
  }

  async look(): Promise<DepthView[]> {
    const { scan, views } = await this.#robot.look();
    await ownTurn();
    const gathered = this.gathered.flatMap(({ depth }) => depth ?? []);
    this.inView = await this.absorb({ scan, views: [...gathered, ...views] });
    this.justSeen = views;
    return views;
  }

  /** Lets go of what holds only where the robot stands. */
  leaveSpot(): void {
    this.gathered = [];
    this.justSeen = [];
  }

  /** Takes in readings, and returns the sightings that they show. */
  async absorb({ scan, views }: Readings): Promise<Sighting[]> {
    const { pose, elevation } = this.#robot;
    if (views.length > 0) await this.#followStairs();
    await this.terrain.makeRoomFor(pose);
    this.#catchUp();
    this.scan = scan ?? this.scan;
    if (scan) mapScan(this.terrain, scan);
    // With depth, "seen" means seen by a camera: a laser finds no table top, and reads no sign.
    if (scan && !this.#robot.hasDepth) sweepScan(this.terrain, scan);
    const shown = views.flatMap((whole) => {
      this.#map(whole);
      if (this.isOnStairs) return [];
      const view = this.#ofThisStorey(whole);
      this.doors.note(view);
      const sightings = noteSightings(this.sightings, view, elevation);
      this.lookout.note(view, sightings);
      this.#photograph(view.camera, sightings);
      return sightings;
    });
    if ((views.length > 0 || !this.#robot.hasDepth) && !this.isOnStairs)
      this.doors.noteStates(pose);
    return [...new Set(shown)];
  }

  /** The photo taken of a landmark in passing, if one caught it. */
  async photoOf({ id }: Sighting): Promise<Picture | null> {
    return (await this.#photos.get(id)?.picture) ?? null;
  }

  async shareMap(): Promise<void> {
    if (this.#stairsMappedAt === null) await this.#sharing.share();
  }

  async shareMapIfDue(): Promise<void> {
    if (this.#sharing.isDue) await this.shareMap();
  }

  #map(view: DepthView): void {
    const { elevation: floor, body, climb } = this.#robot;
    const { terrain, isOnStairs } = this;
    if (climb === 0) mapDepth(terrain, view, { floor, top: floor + body.height });
    else this.#relief.map(terrain, view, { floor, height: body.height, climb, isOnStairs });
  }

  /** On stairs, the terrain is only of what is in the way at the robot's height. */
  async #followStairs(): Promise<void> {
    const { pose, elevation, body } = this.#robot;
    const mappedAt = this.#stairsMappedAt;
    const { isOnStairs, terrain } = this;
    const holds = isOnStairs
      ? mappedAt !== null && Math.abs(elevation - mappedAt) < STAIR_MAP_HEIGHT
      : mappedAt === null;
    if (holds) return;
    await this.shareMap();
    this.#stairsMappedAt = isOnStairs ? elevation : null;
    this.#relief = new Relief();
    const isAtThisHeight = ({ z }: Vector): boolean =>
      isOnStairs && z > elevation && z < elevation + body.height;
    const floor = isOnStairs ? null : await this.#memory.maps.load(this.map);
    await terrain.startAfresh(floor, pose, isAtThisHeight);
  }

  #ofThisStorey(view: DepthView): DepthView {
    const floor = this.#elevation;
    if (floor === null) return view;
    const isBelowTheNext = ({ box }: Detection): boolean =>
      (locateDetection(view, box, floor)?.z ?? floor) < floor + HEADROOM;
    return { ...view, detections: view.detections.filter(isBelowTheNext) };
  }

  /** What operators draw on the map binds a robot at once, in the middle of a journey too. */
  #catchUp(): void {
    this.doors.catchUp();
    const zones = this.#memory.zones.onFloor(this.map.floorId);
    if (zones === this.zones) return;
    this.zones = zones;
    this.terrain.lay('zones', function* (lattice) {
      for (const { corners } of zones) yield* cellsUnder(lattice, corners);
    });
  }

  /** Does not hold the robot up: the picture comes a moment later, and is kept if it still shows the thing. */
  #photograph(camera: string, sightings: Sighting[]): void {
    let picture: Promise<Picture | null> | undefined;
    for (const sighting of sightings.filter(couldBeLandmark)) {
      const photo = this.#photos.get(sighting.id) ?? { attempts: 0, picture: null };
      const isNear = sighting.text !== null || distance(this.#robot.pose, sighting) < PASSING_RANGE;
      if (!isNear || photo.picture || photo.attempts >= PHOTO_ATTEMPTS) continue;
      if (this.#photos.size >= KEPT_PHOTOS) return;
      picture ??= this.#robot.picture(camera).catch(() => null);
      photo.attempts++;
      photo.picture = picture.then((taken) => {
        if (taken && projector(taken)(sighting)) return taken;
        photo.picture = null;
        return null;
      });
      this.#photos.set(sighting.id, photo);
    }
  }
}
