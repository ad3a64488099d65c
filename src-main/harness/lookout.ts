import { distance, type Point } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import type { NewPhoto } from '../memory/photos.ts';
import { isSameSpot, subjectAmong, type Survey } from '../memory/staleness/survey.ts';
import type { Site } from '../memory/staleness/surveys.ts';
import {
  appearanceIn,
  isAlike,
  landmarkOf,
  type Appearance,
  type Landmark,
} from '../perception/landmarks.ts';
import type { Outline } from '../perception/outline.ts';
import { projector } from '../perception/projection.ts';
import type { Sighting } from '../perception/sightings.ts';
import type { DepthView, Picture, Robot } from '../robot/robot.ts';

/** The places within `radius` are watched, and are looked up again after every `stride` metres. */
const WATCH = { radius: 9, stride: 2, places: 60 };
/** A thing that is within this many metres of where it was, or this share of its width, has not moved. */
const IN_PLACE = { metres: 0.8, widths: 0.6 };
const SAME_PLATE = 0.15;
/** A photo is taken again once the robot is within this share of the last one's range. */
const NEARER = 0.65;

/** What the frames of one task have shown of one landmark. */
export interface Tally {
  landmark: Landmark;
  /** By the robot's clock. */
  detectedAt: number | null;
  lookedAt: number;
  /** The frames since it was last detected that showed empty air there, and that showed something. */
  air: number;
  something: number;
  /** What the sign in its place says instead. */
  otherText: string | null;
}

/** A place that the robot has come near during this task. */
export interface Pass {
  site: Site;
  survey: Survey | undefined;
  tallies: Tally[];
  /** That of the landmark that the place is about. */
  subject: Tally | undefined;
  /** How the robot's last journey to the place ended. */
  end: { blockedBy: string } | { offBy: number; outline: Outline | null } | null;
  /** Of how it looks now, until they are stored. */
  photos: NewPhoto[];
  photoRange: number;
  /** What has been stored of this pass, as JSON. */
  recorded: string | null;
}

/** Compares what a robot sees with the landmarks of the places round it. It never steers, and never writes. */
export class Lookout {
  readonly #robot: Robot;
  readonly #memory: Memory;
  readonly #floorId: string;
  readonly #passes = new Map<string, Pass>();
  /** Places share their landmarks, and each is judged once a frame. */
  readonly #tallies = new Map<string, Tally>();
  readonly #shapes = new Map<string, { doubt: number; landmark: Landmark | null }>();
  #near: Pass[] = [];
  #watched: Tally[] = [];
  #loaded: (Point & { changes: number }) | null = null;

  constructor(robot: Robot, memory: Memory, floorId: string) {
    this.#robot = robot;
    this.#memory = memory;
    this.#floorId = floorId;
  }

  get passes(): Iterable<Pass> {
    return this.#passes.values();
  }

  /** Null unless depth has shown its shape since the task was last taken up. */
  landmarkOf({ id }: Sighting): Landmark | null {
    return this.#shapes.get(id)?.landmark ?? null;
  }

  /** With the place as the memory has it now. */
  passOf({ id, name, x, y }: Site): Pass {
    const site = { id, name, x, y };
    const survey = this.#memory.surveys.of(site);
    const landmarks = survey?.landmarks ?? [];
    const subject = subjectAmong(name, landmarks);
    const known = this.#passes.get(id);
    const soFar =
      known && isSameSpot(known.site, site)
        ? known
        : { end: null, photos: [], photoRange: Infinity, recorded: null };
    const pass = Object.assign(soFar, {
      site,
      survey,
      tallies: landmarks.map((landmark) => this.#tallyOf(landmark)),
      subject: subject && this.#tallyOf(subject),
    });
    this.#passes.set(id, pass);
    return pass;
  }

  /** Takes in a view, and the sightings that it shows. */
  note(view: DepthView, shown: readonly Sighting[]): void {
    if (!view.wasSearched) return;
    for (const sighting of shown) this.#noteShape(sighting, view);
    this.#catchUp();
    const appearanceOf = appearanceIn(view);
    let picture: Promise<Picture | null> | undefined;
    const take = () => (picture ??= this.#robot.picture(view.camera).catch(() => null));
    for (const tally of this.#watched) {
      const appearance = appearanceOf(tally.landmark);
      const isMissed = this.#count(tally, appearance, shown);
      if (isMissed && (appearance === 'empty air' || tally.landmark.text !== null))
        this.#photograph(tally, take);
    }
  }

  /** Returns whether the frame should have shown the landmark, and none has. */
  #count(tally: Tally, appearance: Appearance, shown: readonly Sighting[]): boolean {
    const { landmark } = tally;
    // From another side, a large thing is placed at its other end.
    const reach = (other: Sighting): number =>
      Math.max(IN_PLACE.metres, IN_PLACE.widths * landmark.width) +
      (appearance === 'something' ? other.width / 2 : 0);
    const { now } = this.#robot;
    if (shown.some((seen) => isAlike(seen, landmark) && distance(seen, landmark) < reach(seen))) {
      Object.assign(tally, { detectedAt: now, lookedAt: now, air: 0, something: 0 });
      return false;
    }
    if (appearance === 'no good look') return false;
    tally.lookedAt = now;
    tally[appearance === 'empty air' ? 'air' : 'something']++;
    if (landmark.text !== null) {
      const isInItsPlace = (seen: Sighting): boolean =>
        Math.hypot(distance(seen, landmark), seen.z - landmark.z) < SAME_PLATE;
      tally.otherText ??= shown.find(isInItsPlace)?.text ?? null;
    }
    return tally.detectedAt === null;
  }

  /** Does not hold the robot up: the picture comes a moment later, and is kept if it still faces the spot. */
  #photograph(tally: Tally, take: () => Promise<Picture | null>): void {
    const range = distance(this.#robot.pose, tally.landmark);
    for (const pass of this.#near) {
      const isAboutIt = pass.subject ? pass.subject === tally : pass.tallies.includes(tally);
      if (!isAboutIt || range > NEARER * pass.photoRange) continue;
      const before = pass.photoRange;
      pass.photoRange = range;
      void take().then((picture) => {
        if (pass.photoRange !== range) return;
        if (picture && projector(picture)(tally.landmark)) pass.photos = [picture];
        else pass.photoRange = before;
      });
    }
  }

  #noteShape(sighting: Sighting, view: DepthView): void {
    const { id, doubt, seenFrom } = sighting;
    const known = this.#shapes.get(id);
    const isBestView = distance(seenFrom, view.transform.translation) === 0;
    if (known?.landmark && (known.doubt === doubt || !isBestView)) return;
    const landmark = landmarkOf(sighting, view, this.#robot.elevation);
    if (landmark) this.#shapes.set(id, { doubt, landmark });
  }

  #catchUp(): void {
    const { x, y } = this.#robot.pose;
    const changes = this.#memory.changes('places');
    const loaded = this.#loaded;
    if (loaded?.changes === changes && distance(loaded, { x, y }) < WATCH.stride) return;
    this.#loaded = { x, y, changes };
    this.#near = this.#memory.surveys
      .sitesNear(this.#floorId, { x, y }, WATCH.radius, WATCH.places)
      .map((site) => this.passOf(site));
    this.#watched = [...new Set(this.#near.flatMap(({ tallies }) => tallies))];
  }

  #tallyOf(landmark: Landmark): Tally {
    const key = [landmark.label, landmark.x, landmark.y, landmark.z].join();
    const tally = this.#tallies.get(key) ?? {
      ...{ landmark, detectedAt: null, lookedAt: 0, air: 0, something: 0, otherText: null },
    };
    this.#tallies.set(key, tally);
    return tally;
  }
}
