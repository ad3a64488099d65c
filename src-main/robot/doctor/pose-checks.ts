import { cellAt, cellsWithin, isOccupied, MAX_GRID_CELLS, type Grid } from '../../geometry/grid.ts';
import { advance } from '../../geometry/pose.ts';
import type { Scan } from '../robot.ts';
import type { Stamped } from '../rosbridge/messages/fields.ts';
import { OccupancyGrid } from '../rosbridge/messages/space.ts';
import { absolute, frameNames } from '../rosbridge/names.ts';
import { placedScan } from '../rosbridge/sensors.ts';
import {
  COMMANDS,
  duration,
  failed,
  FASTER_LINK,
  passed,
  skipped,
  warning,
  type Outcome,
} from './check.ts';
import type { Survey, Tap } from './survey.ts';

/** Poses a second. A pose that is 0.7 s old holds the robot. */
const POSE_RATE = { least: 2, enough: 8 };
/** Seconds by which a stamp may run ahead of TF, or be older than our subscription. */
const CLOCK_SLACK = { ahead: 1, behind: 3 };
const LARGE_MAP_CELLS = 16_000_000;
/** A beam has gone through a wall if it ends this many metres beyond one, and not on another. */
const THROUGH = 0.4;
const ON_WALL = 0.1;
const MOST_THROUGH = 0.15;
const FEWEST_BEAMS = 20;

/** Whether a topic's stamps cannot be on TF's clock, however slow the link. */
export function isOffClock(survey: Survey, tap: Tap<Stamped>): boolean {
  const age = survey.ageOf(tap) ?? 0;
  const waited = (tap.heardAt - tap.askedAt) / 1000;
  return age < -CLOCK_SLACK.ahead || age > waited + CLOCK_SLACK.behind;
}

export function isMounted({ whereabouts }: Survey, message: Stamped): boolean {
  try {
    whereabouts.of(message);
    return true;
  } catch {
    return false;
  }
}

export function checkClock(survey: Survey): Outcome {
  const { poses, scan, cameras, clockRate, discovery } = survey;
  const last = poses.at(-1);
  if (!last) return skipped("The robot's clock is read from its poses, and none came.");
  const taps = cameras.flatMap(({ colour, depth, detections }) => [
    colour.image,
    depth?.image,
    detections,
  ]);
  const astray = [scan, ...taps].flatMap((tap) => (tap && isOffClock(survey, tap) ? tap : []));
  if (astray[0]) {
    // In the robot's own seconds, as its stamps are.
    const age = survey.ageOf(astray[0])! * Math.max(1, clockRate);
    const topics = astray.map(({ topic }) => topic).join(', ');
    // A robot can do without a camera, but not without its laser.
    return (astray[0] === scan ? failed : warning)(
      `The stamps on ${topics} are ${duration(age)} ${age > 0 ? 'behind' : 'ahead of'} TF's, so what they show cannot be placed.`,
      "Give every node the same use_sim_time, and keep all of the robot's computers in step with chrony.",
    );
  }
  if (discovery.declared?.lockstep) return passed('Simulated, and stepped by the console.');
  const offset = last.stamp - (Date.now() - performance.now() + last.at) / 1000;
  if (Math.abs(offset) < 1) return passed("It agrees with this computer's.");
  const pace = Math.abs(clockRate - 1) > 0.5 ? `, and runs at ${clockRate.toFixed(1)}×` : '';
  const side = offset > 0 ? 'ahead of' : 'behind';
  return passed(
    `It is ${duration(offset)} ${side} this computer's${pace}. That does no harm: the console goes by the robot's time.`,
  );
}

export function checkPose({ discovery, whereabouts, poses }: Survey): Outcome {
  const { profile, offered, declared } = discovery;
  const { root, baseFrame } = whereabouts;
  const { echoTf } = COMMANDS[profile.ros];
  if (!root) {
    const heard = offered.frames.slice(0, 12).join(', ');
    const cause = heard ? `TF has ${heard}` : `Nothing came on ${absolute(profile, profile.tf)}`;
    return failed(
      `Nothing leads from ${profile.odomFrame} to ${profile.baseFrame}. ${cause}.`,
      `Start the base's driver, and try ${echoTf(profile.odomFrame, profile.baseFrame)}. If its frames have other names, set odomFrame and baseFrame in the profile.`,
    );
  }
  const chain = `${root.frame} → ${baseFrame}`;
  if (declared?.lockstep) return passed(`${chain}, at every step.`);
  const rate = (1000 * (poses.length - 1)) / Math.max(1, performance.now() - poses[0]!.at);
  const finding = `${chain}, ${rate.toFixed(rate < 10 ? 1 : 0)} times a second.`;
  const fix = `Publish odometry and its transform at 10 Hz or more, and unpause a simulator. ${echoTf(root.frame, baseFrame)} should show new stamps.`;
  if (rate < POSE_RATE.least) return failed(`${finding} Motion is held on so old a pose.`, fix);
  return rate < POSE_RATE.enough
    ? warning(`${finding} Steering will be coarse.`, fix)
    : passed(finding);
}

export function checkMap({ discovery, map, isMapFromService, isCongested }: Survey): Outcome {
  const { profile, declared, mapService } = discovery;
  const { serveMap, about } = COMMANDS[profile.ros];
  if (!map) {
    const finding = 'The robot publishes none, so the console makes its own as the robot drives.';
    return declared?.frame_id
      ? passed(finding)
      : warning(finding, `If you have a map, run ${serveMap}.`);
  }
  if (!map.message) {
    if (isCongested) return warning(`${map.topic} had not all arrived in time.`, FASTER_LINK);
    return failed(
      `Nothing came on ${map.topic}${mapService ? ` or from ${mapService}` : ''}.`,
      `See who publishes it with ${about(map.topic)}, or run ${serveMap}. Then restart rosbridge, which can miss a latched map. To do without, set map: null in the profile.`,
    );
  }
  const { header, info } = map.message;
  const size = `${info.width} × ${info.height} cells`;
  const shrink = 'Crop the map, or save it at a coarser resolution.';
  if (info.width * info.height > MAX_GRID_CELLS)
    return failed(`${size} is over the limit of ${MAX_GRID_CELLS / 1e6} million.`, shrink);
  const grid = OccupancyGrid.safeParse(map.message).data;
  if (!grid)
    return failed(
      `The map on ${map.topic} is empty or malformed: its cells, resolution or origin do not fit ${size}.`,
      'Check the map file with `evolife map info MAP.yaml`.',
    );
  if (header.frame_id && !frameNames(profile, profile.mapFrame).includes(header.frame_id))
    return failed(
      `The map is in the frame ${header.frame_id}, but the profile's mapFrame is ${profile.mapFrame}.`,
      `Set mapFrame: ${header.frame_id} in the profile.`,
    );

  const growing = profile.mapGrows ? ', which SLAM is still making' : '';
  const finding = `${map.topic}: ${size} of ${Number((100 * grid.resolution).toFixed(1))} cm${growing}.`;
  if (Math.abs(grid.origin.yaw) > 0.001)
    return warning(
      `${finding} Its origin is turned by ${grid.origin.yaw.toFixed(2)} rad. The console honours that, but costmaps and AMCL ignore it, so the robot may disagree.`,
      "Turn the image itself, and set the origin's yaw to 0 in the map's YAML file.",
    );
  if (isMapFromService)
    return warning(
      `${finding} The bridge withheld it, so it came from ${mapService}. The console does the same, but may miss changes.`,
      'Restart rosbridge after the map server, and close its other clients.',
    );
  return grid.cells.length > LARGE_MAP_CELLS
    ? warning(`${finding} So large a map slows every connection.`, shrink)
    : passed(finding);
}

export function checkLocalisation(survey: Survey): Outcome {
  const { discovery, whereabouts, map, scan } = survey;
  const { profile, declared } = discovery;
  const { localise } = COMMANDS[profile.ros];
  const { root } = whereabouts;
  if (!root) return skipped('There is no pose.');
  if (!map) {
    if (declared?.frame_id && root.kind === 'map') return passed('Its frame never moves.');
    return warning(
      'It has no map to find itself on. Odometry drifts, and is forgotten at each connection.',
      `Choose Set pose after each connection. For places that stay exact, run ${localise}.`,
    );
  }
  if (root.kind !== 'map')
    return failed(
      `There is no transform from ${profile.mapFrame} to ${profile.odomFrame}, so it is not localised.`,
      profile.initialPose
        ? 'Add the robot, and choose Set pose on the map.'
        : `Start a localiser with ${localise}. Then add the robot, and choose Set pose on the map.`,
    );

  const grid = OccupancyGrid.safeParse(map.message).data;
  const beams = scan?.message && isMounted(survey, scan.message) && !isOffClock(survey, scan);
  const share =
    grid && beams ? shareThroughWalls(grid, placedScan(scan.message!, whereabouts)) : null;
  if (share === null) return passed('It says that it is localised. No scan could confirm that.');
  const finding = `${Math.round(100 * share)}% of the laser's beams pass through the map's walls.`;
  return share > MOST_THROUGH
    ? warning(
        `${finding} It is probably not where it thinks it is.`,
        'Choose Set pose on the map before any task. If the pose is right, the map is out of date.',
      )
    : passed(`It is localised: ${finding}`);
}

/** Beams that end early prove nothing, since furniture and people are on no map. */
function shareThroughWalls(
  grid: Grid,
  { pose, firstAngle, angleStep, ranges }: Scan,
): number | null {
  const longest = Math.hypot(grid.width, grid.height) * grid.resolution;
  const isWall = (cell: number): boolean => isOccupied(grid.cells[cell] ?? 0);
  const stride = Math.ceil(ranges.length / 360);
  let [beams, through] = [0, 0];
  for (let beam = 0; beam < ranges.length; beam += stride) {
    const reach = Math.min(ranges[beam]! - THROUGH, longest);
    if (!(reach > 0)) continue;
    beams++;
    const heading = pose.yaw + firstAngle + beam * angleStep;
    // One that ends on a wall agrees with the map, though it grazed another or went through glass.
    const end = advance(pose, heading, ranges[beam]!);
    if (cellsWithin(grid, end, Math.max(ON_WALL, grid.resolution)).some(isWall)) continue;
    for (let metres = 0; metres < reach; metres += grid.resolution / 2) {
      if (!isWall(cellAt(grid, advance(pose, heading, metres)))) continue;
      through++;
      break;
    }
  }
  return beams < FEWEST_BEAMS ? null : through / beams;
}
