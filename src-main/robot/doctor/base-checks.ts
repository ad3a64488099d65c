import type { Corrections } from '../../api/profile.ts';
import type { Discovery } from '../rosbridge/discovery.ts';
import { ofType, typeOf } from '../rosbridge/discovery/listing.ts';
import { rangesOf } from '../rosbridge/messages/space.ts';
import { absolute } from '../rosbridge/names.ts';
import { COMMAND_LIFE } from '../safety-gate.ts';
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
import { isMounted, isOffClock } from './pose-checks.ts';
import type { Survey } from './survey.ts';

/** Seconds: the gate holds a robot whose scan is older. */
const MAX_SCAN_AGE = 1;
const DRIVERS = { nav2: 'Nav2', move_base: 'move_base' };

export function checkVelocity({ discovery, isVelocityHeard }: Survey): Outcome {
  const { profile, offered, hasRosapi } = discovery;
  const twists = ['Twist', 'TwistStamped'].flatMap((type) =>
    ofType(offered, `geometry_msgs/${type}`),
  );
  const choices = twists.length > 0 ? ` The bridge has: ${twists.slice(0, 8).join(', ')}.` : '';
  const fix = `Start the base's driver, or set velocity in the profile to the topic that it reads.${choices}`;
  if (!profile.velocity) return failed('No topic is plainly the one that drives the base.', fix);

  const topic = absolute(profile, profile.velocity);
  const kind = profile.velocityIsStamped ? 'TwistStamped' : 'Twist';
  const type = typeOf(offered, topic);
  if (!hasRosapi) return skipped(`The profile says ${topic}, as ${kind}.`);
  if (type === undefined) return failed(`The bridge does not list ${topic}.`, fix);
  if (type && !twists.includes(topic)) return failed(`${topic} is a ${type}.`, fix);
  if (type && type !== `geometry_msgs/${kind}`)
    return failed(
      `${topic} takes ${type}, but the profile sends ${kind}, which it would ignore.`,
      `Set velocityIsStamped: ${String(!profile.velocityIsStamped)} in the profile, or leave it out.`,
    );
  if (isVelocityHeard === false) return failed(`No node subscribes to ${topic}.`, fix);
  return passed(`${topic}, as ${kind}.`);
}

export function checkNavigation({ discovery, moveBase }: Survey): Outcome {
  const { profile, offered, hasRosapi } = discovery;
  const { driver, ros } = profile;
  const action = profile.navigation && absolute(profile, profile.navigation);
  if (driver !== 'cmd_vel') {
    const stack = DRIVERS[driver];
    if ((driver === 'nav2') !== (ros === 2))
      return failed(`${stack} does not run on ROS ${ros}.`, 'Leave driver out of the profile.');
    if (!action)
      return failed(
        `The driver is ${stack}, but the robot has no such action.`,
        `Start ${stack}, or name its action as navigation, or set driver: cmd_vel in the profile to have the console steer.`,
      );
  }
  if (!action) return passed('It has no Nav2 or move_base, so the console steers.');
  const isMissing = moveBase
    ? moveBase.message === null
    : hasRosapi && !offered.actions.includes(action);
  if (isMissing)
    return failed(
      moveBase ? `Nothing came on ${moveBase.topic}.` : `The bridge does not list ${action}.`,
      `Start its server (${moveBase ? COMMANDS[1].rate(moveBase.topic) : '`ros2 action list`'} should show it), or set navigation: null and driver: cmd_vel in the profile.`,
    );
  return driver === 'cmd_vel'
    ? passed(`The console steers. Stop also cancels goals on ${action}.`)
    : passed(`${DRIVERS[driver]} follows the console's paths, through ${action}.`);
}

export function checkLaser(survey: Survey): Outcome {
  const { discovery, scan, cameras, whereabouts } = survey;
  const { profile } = discovery;
  const { rate, mount } = COMMANDS[profile.ros];
  if (!scan) {
    const sight = cameras.some(({ depth }) => depth)
      ? 'It sees obstacles only by depth, and nothing slows it at the last moment.'
      : 'With no depth either, it avoids only what is on the map.';
    return warning(
      `The robot has none. ${sight}`,
      'Start its driver, or make a LaserScan with depthimage_to_laserscan or pointcloud_to_laserscan.',
    );
  }
  const { topic, message } = scan;
  if (!message)
    return failed(
      `No scan came on ${topic}, so motion is held.`,
      `Try ${rate(topic)}. Start the laser, undock a robot that stops it while charging, or set scan in the profile.`,
    );
  const frame = message.header.frame_id;
  if (whereabouts.root && !isMounted(survey, message))
    return failed(
      `TF does not join ${frame} to ${whereabouts.baseFrame}.`,
      `Start robot_state_publisher, or run ${mount(whereabouts.baseFrame, frame)}.`,
    );
  const age = survey.ageOf(scan) ?? 0;
  if (age > MAX_SCAN_AGE && !isOffClock(survey, scan))
    return failed(
      `Scans are ${duration(age)} old as they come, so motion is held.`,
      `Keep the robot's computers in step with chrony. ${FASTER_LINK}`,
    );
  const ranges = rangesOf(message);
  const sweep = Math.round((Math.abs(message.angle_increment) * ranges.length * 180) / Math.PI);
  const finding = `${topic}: ${ranges.length} beams over ${sweep}°.`;
  return ranges.some((range) => range > 0)
    ? passed(finding)
    : warning(`${finding} None has a reading.`, 'Uncover the laser, and check that it spins.');
}

export function checkBattery({ battery, discovery }: Survey): Outcome {
  if (!battery) return skipped('The robot publishes no BatteryState, so it is never called low.');
  const { topic, message, heardAt } = battery;
  if (message) return passed(`${message.percent}%${message.charging ? ', charging' : ''}.`);
  return Number.isFinite(heardAt)
    ? warning(
        `${topic} does not say how full it is.`,
        'Have its driver fill in percentage, or charge and capacity.',
      )
    : warning(
        `Nothing came on ${topic}. Some batteries report only now and then.`,
        `Try ${COMMANDS[discovery.profile.ros].rate(topic)}.`,
      );
}

export function checkDoors({ doors, doorStates, discovery: { profile } }: Survey): Outcome {
  if (!doorStates) return skipped('There are no Open-RMF doors, so people open doors.');
  const { topic } = doorStates;
  if (doors.size === 0)
    return warning(
      `No door spoke on ${topic}, so none gets an Open button.`,
      `Start the door adapters, and try ${COMMANDS[profile.ros].rate(topic)}.`,
    );
  const finding = `${doors.size} Open-RMF ${doors.size === 1 ? 'door' : 'doors'} on ${topic}.`;
  return profile.doorRequests
    ? passed(finding)
    : warning(
        `${finding} None can be opened.`,
        'Set doorRequests: /adapter_door_requests in the profile.',
      );
}

export function checkBody(discovery: Discovery, corrections: Corrections): Outcome {
  const { profile, declared, footprintRadius } = discovery;
  const { radius, height } = profile;
  const size = `A radius of ${radius} m and a height of ${height} m`;
  if (footprintRadius !== null && footprintRadius > radius + 0.02)
    return warning(
      `${size}, but the robot's own footprint reaches ${footprintRadius.toFixed(2)} m.`,
      'Raise radius in the profile, up to 0.9 m. Do not give a task to a robot that is larger.',
    );
  const assumed = [
    corrections.radius === undefined && footprintRadius === null ? 'radius' : [],
    corrections.height === undefined ? 'height' : [],
  ].flat();
  if (declared || assumed.length === 0) return passed(`${size}.`);
  return warning(
    `${size}. The ${assumed.join(' and ')} ${assumed.length > 1 ? 'are' : 'is'} assumed.`,
    `Measure the robot with all that it carries, and set ${assumed.join(' and ')} in the profile.`,
  );
}

export const checkTimeout = (): Outcome =>
  skipped(
    `This cannot be checked without moving the robot. The base must stop by itself within ${COMMAND_LIFE} s of its last command, or it drives on when the link drops.`,
    `Set cmd_vel_timeout in diff_drive_controller, or its like in the base's driver, to ${COMMAND_LIFE} s or less. Try it with the wheels off the floor.`,
  );
