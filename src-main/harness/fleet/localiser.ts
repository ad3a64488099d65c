import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Robot as RobotRecord } from '../../api/records.ts';
import { UNKNOWN, type Grid } from '../../geometry/grid.ts';
import { continues } from '../../geometry/map-agreement.ts';
import { ORIGIN, poseFromFrame, poseIntoFrame, type Pose } from '../../geometry/pose.ts';
import { poseOf } from '../../geometry/transform.ts';
import type { Floors, PersistentFrame } from '../../memory/floors.ts';
import { absolute } from '../../robot/rosbridge/names.ts';
import type { RosbridgeRobot } from '../../robot/rosbridge/rosbridge-robot.ts';

/** How long a new connection waits for these before it goes online without them. */
const PATIENCE_MS = { map: 8000, pose: 1500 };

/** Works out, for one connection, which floor a robot is on and whether its pose there can be trusted. */
export class Localiser {
  floorId: string | null = null;
  readonly #robot: RosbridgeRobot;
  readonly #floors: Floors;
  readonly #onChange: () => void;
  readonly #frame: PersistentFrame | null;
  #map: Grid | null = null;
  #isGrowing: boolean;
  #mapFault: string | null = null;
  /** The TF frame that an operator has pinned to the floor. */
  #pinned: string | null = null;

  constructor(robot: RosbridgeRobot, floors: Floors, onChange: () => void) {
    const { profile, declared } = robot.discovery;
    this.#robot = robot;
    this.#floors = floors;
    this.#onChange = onChange;
    this.#isGrowing = profile.mapGrows;
    this.#frame = declared?.frame_id ? { id: declared.frame_id, name: declared.frame_name } : null;
    if (!profile.map) this.floorId = floors.recognise(null, this.#frame);
    robot.watchMap((map, isPatch) => {
      try {
        this.#takeMap(map, isPatch);
        this.#mapFault = null;
      } catch (error) {
        this.#mapFault = `The robot's map could not be stored: ${messageOf(error)}`;
      }
      onChange();
    });
  }

  /** Resolves once the robot is localised, or has had time enough to be. */
  async settle(): Promise<void> {
    const until = async (isDone: () => boolean, patience: number): Promise<void> => {
      const deadline = performance.now() + patience;
      while (!isDone() && performance.now() < deadline && !this.#robot.lost.aborted) await sleep(5);
    };
    await until(() => !this.#robot.discovery.profile.map || this.floorId !== null, PATIENCE_MS.map);
    await until(() => this.problem === null, PATIENCE_MS.pose);
  }

  /** Why the robot is not localised; null if it is. */
  get problem(): string | null {
    const { whereabouts, discovery } = this.#robot;
    const { profile } = discovery;
    const { root } = whereabouts;
    if (!root) {
      return `The robot is not saying where it is: no transform from ${profile.odomFrame} to ${profile.baseFrame}.`;
    }
    if (root.frame === this.#pinned) return null;
    if (this.floorId !== null && root.kind === 'map' && this.#pinned === null) return null;
    if (this.floorId !== null) return 'The robot is not localised. Set its pose on the map.';
    const cause = profile.map
      ? `No map has come on ${absolute(profile, profile.map)}`
      : 'The robot publishes no map';
    return this.#mapFault ?? `${cause}, so it is not localised. Set its pose on a floor.`;
  }

  get poseSetBy(): NonNullable<RobotRecord['poseSetBy']> {
    const hasLocaliser = this.#robot.discovery.profile.initialPose !== null && this.#map !== null;
    return hasLocaliser ? 'initialpose' : 'odometry';
  }

  setPose(pose: Pose, floorName: string | undefined): void {
    const { whereabouts } = this.#robot;
    if (this.poseSetBy === 'initialpose') {
      if (floorName !== undefined && this.#floors.named(floorName).id !== this.floorId) {
        throw new Refusal(
          'conflict',
          `The robot's map is not that of ${floorName}. Load that map on the robot first.`,
        );
      }
      this.#robot.setInitialPose(pose);
      return;
    }
    if (!whereabouts.root) throw new Refusal('unavailable', this.problem ?? '');
    const floorId = floorName === undefined ? this.floorId : this.#floors.ensure(floorName).id;
    if (floorId === null)
      throw new Refusal('invalid_input', 'floor: name the floor that the robot is on');
    this.floorId = floorId;
    this.#pinned = whereabouts.root.frame;
    whereabouts.placement = poseFromFrame(pose, poseIntoFrame(poseOf(whereabouts.own), ORIGIN));
    this.#onChange();
  }

  #takeMap(map: Grid, isPatch: boolean): void {
    const last = this.#map;
    this.#map = map;
    const floors = this.#floors;
    const isSameFloor =
      last && (isPatch || continues(last, map, this.#isGrowing ? 'loosely' : 'strictly'));
    if (isSameFloor && this.#pinned !== null) return;

    if (!isSameFloor || this.floorId === null) {
      // Another map altogether, as after a lift ride. Until it is stored, the robot is nowhere.
      this.floorId = this.#pinned = null;
      this.#robot.whereabouts.placement = ORIGIN;
      this.floorId = this.#isGrowing
        ? floors.recogniseGrowing(map, this.#frame)
        : floors.recognise(map, this.#frame);
    } else if (!this.#isGrowing) {
      this.#isGrowing = knownArea(map) > knownArea(last) + 1;
      if (this.#isGrowing) floors.grow(this.floorId, map);
      else floors.amend(this.floorId, map);
      return;
    }
    // A finished map of the floor is not spoilt by one that is half made.
    if (this.#isGrowing && this.floorId && !floors.hasPublishedMap(this.floorId))
      floors.grow(this.floorId, map);
  }
}

/** In square metres. */
const knownArea = ({ cells, resolution }: Grid): number =>
  cells.reduce((count, value) => count + Number(value !== UNKNOWN), 0) * resolution ** 2;
