import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createWebServer } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { Diagnosis } from '../../src-main/api/profile.ts';
import { diagnose } from '../../src-main/robot/doctor/diagnose.ts';
import { scratchFolder, whenFinished } from '../support/files.ts';
import { eventually, NORTH_GAP, twoRooms, worldOf } from '../support/lab.ts';
import {
  cameraInfo,
  colourImage,
  HANGS,
  LENS,
  listed,
  map,
  mockBridge,
  scan,
  shifted,
  soundBut,
  tf,
} from '../support/mock-bridge.ts';
import { evolife } from '../support/processes.ts';
import { faultyLink } from '../support/proxy.ts';

// Most of these wait on a silent topic, and use no processor.
vi.setConfig({ maxConcurrency: 16 });

const BODY = { radius: 0.2, height: 1 };
const COLOUR = '/camera/color/image_raw';

/** The checks that did not pass or were not skipped, each as one line. */
const faultsOf = ({ checks }) =>
  checks
    .filter(({ result }) => result === 'failed' || result === 'warning')
    // How brisk the link and the poses seem depends on what else the machine is doing.
    .filter(({ title, result }) => result === 'failed' || !['Round trip', 'Pose'].includes(title))
    .map(({ title, result, finding, fix }) => `${title} ${result}: ${finding} ${fix}`);

async function simulate(options, context) {
  const world = await worldOf(twoRooms({ openings: [NORTH_GAP] }), context);
  const simulator = await startSimulator({ world, port: 0, ...options });
  whenFinished(context, () => simulator.close());
  return simulator;
}

test.for(['nav2', 'move-base', 'turtlebot', 'base'])(
  'the simulated %s has no fault, and is only listened to',
  async (robot, context) => {
    const link = faultyLink(context);
    const { url } = await simulate({ robot, lockstep: true }, context);
    const diagnosis = Diagnosis.parse(await diagnose(await link.to(url), {}));
    expect(faultsOf(diagnosis)).toEqual(
      robot === 'base' ? [expect.stringMatching(/^Cameras warning/)] : [],
    );
    expect(diagnosis.ok).toBe(true);
    const said = new Set(
      link.sent.map(({ op, service }) => service?.replace(/^\/rosapi.*/, 'rosapi') ?? op),
    );
    expect(said).toEqual(new Set(['rosapi', '/evolife/capabilities', 'subscribe', 'unsubscribe']));
  },
);

describe.concurrent('on the simulator', () => {
  test('a robot is told to set its pose, and then that a wrong one is wrong', async (context) => {
    const { url } = await simulate(
      { robot: 'base', localisation: 'amcl', clockOffset: 1e9 },
      context,
    );
    const localisation = async () =>
      faultsOf(await diagnose(url, {})).find((line) => /^Loc/.test(line));
    context
      .expect(await localisation())
      .toMatch(/failed: There is no transform from map to odom.*Set pose/);

    const other = new WebSocket(url);
    whenFinished(context, () => other.close());
    await once(other, 'open');
    const pose = { position: { x: 2.5, y: 2.5, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } };
    const msg = { header: { frame_id: 'map' }, pose: { pose } };
    other.send(JSON.stringify({ op: 'publish', topic: '/initialpose', msg }));
    context.expect(await localisation()).toMatch(/warning: \d+% of the laser's beams pass through/);
  });

  test('a withheld map is got from its service', async (context) => {
    const { url } = await simulate({ robot: 'base', quirks: ['unlatched-map'] }, context);
    context
      .expect(faultsOf(await diagnose(url, {}))[0])
      .toMatch(/^Map warning.*came from \/map_server\/map/);
  });
});

const TURNED = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
const deaf = { '/rosapi/subscribers': () => ({ subscribers: [] }) };

test.concurrent.for([
  ['nothing', {}, {}, []],
  [
    'a silent laser',
    { '/scan': 'sensor_msgs/LaserScan' },
    {},
    [/^Laser failed.*`ros2 topic hz \/scan`/],
  ],
  [
    'a laser that is not in TF',
    { '/scan': scan('lidar') },
    {},
    [/^Laser failed.*--child-frame-id lidar/],
  ],
  [
    'a laser on another clock',
    { '/scan': shifted(scan(), -600) },
    {},
    [/^Clock failed.*\/scan are 10 min behind.*use_sim_time/],
  ],
  ['no laser', { '/scan': null }, {}, [/^Laser warning.*only by depth/]],
  [
    'wrong frames',
    {},
    { baseFrame: 'hull' },
    [/^Pose failed.*TF has base_link.*tf2_echo odom hull/],
  ],
  [
    'odometry alone',
    { '/map': null, '/tf': null },
    {},
    [/^Map warning/, /^Localisation warning.*Set pose/],
  ],
  [
    'a silent map',
    { '/map': 'nav_msgs/OccupancyGrid' },
    {},
    [/^Map failed: Nothing came on \/map/],
  ],
  [
    'a turned map',
    { '/map': map({ orientation: TURNED }) },
    {},
    [/^Map warning.*turned by 1.57 rad/],
  ],
  ['a huge map', { '/map': map({ size: 9000 }) }, {}, [/^Map failed: 9000 × 9000 cells is over/]],
  [
    'a map in another frame',
    { '/map': map({ frame: 'level3' }), '/tf': tf(['odom', 'base_link']) },
    {},
    [/^Map failed.*Set mapFrame: level3/, /^Localisation failed.*Start a localiser/],
  ],
  [
    'no velocity',
    { '/cmd_vel': null, '/drive': 'geometry_msgs/Twist' },
    {},
    [/^Velocity failed.*has: \/drive/],
  ],
  [
    'the wrong Twist',
    {},
    { velocityIsStamped: true },
    [/^Velocity failed.*velocityIsStamped: false/],
  ],
  [
    'a base that is not listening',
    { services: deaf },
    {},
    [/^Velocity failed: No node subscribes/],
  ],
  ['a driver with no action', {}, { driver: 'nav2' }, [/^Navigation failed.*no such action/]],
  [
    'an action that is not there',
    {},
    { navigation: 'go' },
    [/^Navigation failed.*does not list \/go/],
  ],
  ['the wrong ROS', {}, { ros: 1 }, [/^ROS version failed.*Set ros: 2/]],
  [
    'a name that is not listed',
    {},
    { odometry: 'odon' },
    [/^Profile failed.*\/odon, which the bridge does not list.*one of: \/odom/],
  ],
  [
    'a name of another type',
    {},
    { initialPose: 'scan' },
    [/^Profile failed.*is a sensor_msgs\/LaserScan, not a/],
  ],
  ['a body of unknown size', {}, { radius: undefined }, [/^Body warning.*radius is assumed/]],
  [
    'an uncalibrated camera',
    { '/camera/color/camera_info': cameraInfo('eye', { ...LENS, focal: 0 }) },
    {},
    [
      /^Camera front warning.*not calibrated.*cameracalibrator/,
      /^Depth front warning.*goals are refused/,
    ],
  ],
  [
    'a strange encoding',
    { [COLOUR]: colourImage('eye', LENS, 'nv21') },
    {},
    [/^Camera front warning.*"nv21"/, /^Depth/],
  ],
  [
    'silent depth and no laser',
    { '/scan': null, '/camera/depth/image_raw': 'sensor_msgs/Image' },
    {},
    [/^Laser warning/, /^Depth front failed: No image came/],
  ],
  [
    'a silent detector, battery and doors',
    listed({
      'vision_msgs/Detection2DArray': '/detections',
      'sensor_msgs/BatteryState': '/battery',
      'rmf_door_msgs/DoorState': '/door_states',
    }),
    {},
    [/^Detections warning/, /^Battery warning/, /^Doors warning/],
  ],
])('the doctor finds %s', async ([, { services, ...changes }, corrections, faults], context) => {
  const { url, received } = await mockBridge({ topics: soundBut(changes), services }, context);
  const diagnosis = await diagnose(url, JSON.parse(JSON.stringify({ ...BODY, ...corrections })));
  context.expect(faultsOf(diagnosis)).toEqual(faults.map((fault) => expect.stringMatching(fault)));
  context.expect(diagnosis.ok).toBe(!faults.some((fault) => fault.source.includes('failed')));
  context.expect(received.filter(({ op }) => !/subscribe|call_service/.test(op))).toEqual([]);
});

describe.concurrent('a bridge', () => {
  test('with several robots offers them, and finds none in a namespace that is not there', async (context) => {
    const topics = listed({ 'geometry_msgs/Twist': '/a/cmd_vel /b/cmd_vel' });
    const { url } = await mockBridge({ topics }, context);
    const diagnosis = await diagnose(url, {});
    context
      .expect(diagnosis)
      .toMatchObject({ ok: false, profile: null, offered: { namespaces: ['/a', '/b'] } });
    context
      .expect(faultsOf(diagnosis))
      .toEqual([expect.stringMatching(/^Namespace failed.*\/a, \/b/)]);
    context.expect(faultsOf(await diagnose(url, { namespace: 'c' }))[0]).toMatch('no robot in /c');
  });

  test('whose rosapi hangs is told so', async (context) => {
    const { url } = await mockBridge({ services: { '/rosapi/topics': HANGS } }, context);
    context
      .expect(faultsOf(await diagnose(url, {})))
      .toEqual([expect.stringMatching(/^rosapi failed.*ros2 launch rosbridge_server/)]);
  });

  test('that hangs up half way is told so', async (context) => {
    const { url, received, hangUp } = await mockBridge({ topics: soundBut({}) }, context);
    const diagnosis = diagnose(url, {});
    await eventually(() => received.some(({ topic }) => topic === '/scan'));
    hangUp();
    context
      .expect(faultsOf(await diagnosis))
      .toEqual([expect.stringMatching(/^Link failed.*was lost/)]);
  });

  test('that freezes is blamed for it, and its topics are not', async (context) => {
    const link = faultyLink(context);
    const freeze = () => void link.freeze();
    const topics = { '/cmd_vel': 'geometry_msgs/Twist', '/tf': ['tf2_msgs/TFMessage', freeze] };
    const url = await link.to((await mockBridge({ topics }, context)).url);
    context
      .expect(faultsOf(await diagnose(url, {})))
      .toEqual([expect.stringMatching(/^Link failed: The bridge stopped answering/)]);
  });

  test('on a slow link is told that motion is held', async (context) => {
    const link = faultyLink(context);
    const url = await link.to((await mockBridge({ topics: soundBut({}) }, context)).url);
    link.delay(300);
    context
      .expect(faultsOf(await diagnose(url, BODY)))
      .toEqual([expect.stringMatching(/^Round trip failed.*held above 500 ms/)]);
  });
});

const website = () => createWebServer((_, response) => response.end('Hello'));

test.concurrent.for([
  ['ws', website, true, /refused the connection.*ros2 launch/],
  ['ws', website, false, /not as a WebSocket \(HTTP 200\)/],
  ['wss', website, false, /does not speak TLS.*Use ws:/],
  ['ws', () => createServer((socket) => socket.resume()), false, /did not answer in time/],
])(
  'an address that is no bridge is explained (%#)',
  async ([scheme, make, isShut, fault], context) => {
    const server = make().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `${scheme}://lab:secret@127.0.0.1:${server.address().port}`;
    if (isShut) server.close();
    else whenFinished(context, () => server.close());
    const diagnosis = await diagnose(url, {});
    context.expect(faultsOf(diagnosis)).toEqual([expect.stringMatching(fault)]);
    context.expect(JSON.stringify(diagnosis)).not.toContain('secret');
  },
);

test(
  'from the command line, a robot is checked, added with its profile, stopped and removed',
  { tags: ['long'] },
  async (context) => {
    const { url } = await mockBridge({ topics: soundBut({}) }, context);
    const folder = scratchFolder();
    const file = join(folder, 'rover.yaml');
    const robots = (...args) => evolife(['robots', ...args, '--data', folder]);

    const checked = await evolife(['doctor', url, '--save-profile', file]);
    expect(checked).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^ok +Laser +\/scan/m),
    });
    writeFileSync(file, readFileSync(file, 'utf8').replace('scan: scan', 'scan: lidar'));
    const [wrong, kept, added] = await Promise.all([
      evolife(['doctor', url, '--profile', file, '--json']),
      evolife(['doctor', url, '--save-profile', file]),
      robots('add', 'Rover', url, '--profile', file),
    ]);
    expect([wrong.code, JSON.parse(wrong.stdout).profile.scan]).toEqual([1, 'lidar']);
    expect(kept).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });
    expect(added.stdout).toBe('Added Rover (R1).\n');

    expect((await robots('profile', 'rover')).stdout).toBe(readFileSync(file, 'utf8'));
    expect((await robots('stop')).stderr).toContain('Stop has not reached Rover');
    expect((await robots('release', 'Ghost')).stderr).toMatch(/^error: No robot is called "Ghost"/);
    expect((await robots('list')).stdout).toMatch(/R1 +Rover .* Stop is latched/);
    expect(JSON.parse((await robots('release', 'R1', '--json')).stdout)).toMatchObject([
      { stopped: false },
    ]);
    expect((await robots('remove', 'Rover')).stdout).toContain('Removed Rover');
  },
);
