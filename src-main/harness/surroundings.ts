import { distance } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import type { Frame } from '../perception/frame.ts';
import { mapDepth, mapScan, sweepScan } from '../perception/mapping.ts';
import { projector } from '../perception/projection.ts';
import { noteSightings, type Sighting } from '../perception/sightings.ts';
import { Terrain } from '../perception/terrain.ts';
import type { DepthView, Picture, Readings, Robot } from '../robot/robot.ts';
import { DoorWatch } from './door-watch.ts';

/** The robot has passed a thing if it came this near, which is near enough for a legible photo. */
export const PASSING_RANGE = 4.5;
const PHOTO_ATTEMPTS = 3;
const KEPT_PHOTOS = 100;
/** Kept between the robot and anything solid, for the error in following a path. */
const SAFETY_MARGIN = 0.015;

/** Things that move about or stand in every room, and so mark no place. */
const COMMONPLACE =
  /\b(?:armchair|bench|bin|box|cabinet|chair|counter|desk|door|dresser|lamp|person|plant|table)$/;

export const couldBeLandmark = ({ kind }: Sighting): boolean => !COMMONPLACE.test(kind);

/** Turns one robot's readings, during one task, into its map, its doors and its sightings. */
export class Surroundings {
  readonly terrain: Terrain;
  readonly doors: DoorWatch;
  /** The sightings that the last `look` showed. */
  inView: Sighting[] = [];
  /** Views that `look_around` gathered. They hold until the robot next moves. */
  gathered: Frame[] = [];
  readonly #robot: Robot;
  readonly #memory: Memory;
  readonly #floorId: string;
  readonly #sightings: Sighting[];
  readonly #photos = new Map<
    string,
    { attempts: number; picture: Promise<Picture | null> | null }
  >();
  readonly #mapVersion: number;
  #savedRevision: number;

  constructor(robot: Robot, memory: Memory, floorId: string, sightings: Sighting[]) {
    const map = memory.floors.map(floorId);
    this.#robot = robot;
    this.#memory = memory;
    this.#floorId = floorId;
    this.#sightings = sightings;
    this.#mapVersion = memory.floors.mapVersion(floorId);
    this.#savedRevision = map?.revision ?? 0;
    this.terrain = new Terrain(map, robot.pose);
    this.doors = new DoorWatch(memory.doors, floorId, this.terrain);
  }

  /** The radius to plan for. */
  get radius(): number {
    return this.#robot.body.radius + SAFETY_MARGIN;
  }

  async look(): Promise<DepthView[]> {
    const { scan, views } = await this.#robot.look();
    const gathered = this.gathered.flatMap(({ depth }) => depth ?? []);
    this.inView = this.absorb({ scan, views: [...gathered, ...views] });
    return views;
  }

  /** Takes in readings, and returns the sightings that they show. */
  absorb({ scan, views }: Readings): Sighting[] {
    const { pose, elevation, body } = this.#robot;
    this.terrain.makeRoomFor(pose);
    if (scan) mapScan(this.terrain, scan);
    // With depth, "seen" means seen by a camera: a laser finds no table top, and reads no sign.
    if (scan && !this.#robot.hasDepth) sweepScan(this.terrain, scan);
    const shown = views.flatMap((view) => {
      mapDepth(this.terrain, view, { floor: elevation, top: elevation + body.height });
      this.doors.note(view);
      const sightings = noteSightings(this.#sightings, view, elevation);
      this.#photograph(view.camera, sightings);
      return sightings;
    });
    if (views.length > 0 || !this.#robot.hasDepth) this.doors.noteStates(pose);
    return [...new Set(shown)];
  }

  /** The photo taken of a landmark in passing, if one caught it. */
  async photoOf({ id }: Sighting): Promise<Picture | null> {
    return (await this.#photos.get(id)?.picture) ?? null;
  }

  /** Stores what the robot has added to the floor's map, with what others have added meanwhile. */
  saveMap(): void {
    const { floors } = this.#memory;
    // What was added to one version of the map has no place on the next.
    if (!this.terrain.hasUnsavedCells || floors.mapVersion(this.#floorId) !== this.#mapVersion)
      return;
    if (floors.get(this.#floorId).mapRevision !== this.#savedRevision) {
      this.terrain.adopt(floors.map(this.#floorId)!.known);
    }
    this.#savedRevision = floors.saveKnown(this.#floorId, this.terrain.known);
    this.terrain.hasUnsavedCells = false;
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
