import { describe, expect, it } from 'vitest';
import { connect, poseAt, simulatedRobot, twoRooms } from '../support/simulated-robot.ts';

const AT_THE_ROOT = ['/clock', '/door_states', '/adapter_door_requests'];
const OF_EVERY_BASE = [
  '/tf',
  '/tf_static',
  '/odom',
  '/scan',
  '/cmd_vel',
  '/map',
  '/battery_state',
  '/initialpose',
];
const FORWARD = { linear: { x: 0.4 } };

const links = ({ transforms }) =>
  transforms.map(({ header, child_frame_id }) => `${header.frame_id} > ${child_frame_id}`);

describe('move-base', () => {
  async function moveBase() {
    const robot = await connect('move-base');
    for (const topic of ['status', 'feedback', 'result']) robot.subscribe(`/move_base/${topic}`);
    return {
      ...robot,
      go: (id, target_pose) =>
        robot.publish('/move_base/goal', { goal_id: { id }, goal: { target_pose } }),
      results: () =>
        robot.heard('/move_base/result').map(({ status }) => [status.goal_id.id, status.status]),
    };
  }

  it('answers rosapi and its own services in ROS 1', async () => {
    const robot = await connect('move-base');
    expect(await robot.topics()).toEqual({
      '/clock': 'rosgraph_msgs/Clock',
      '/tf': 'tf2_msgs/TFMessage',
      '/tf_static': 'tf2_msgs/TFMessage',
      '/odom': 'nav_msgs/Odometry',
      '/scan': 'sensor_msgs/LaserScan',
      '/cmd_vel': 'geometry_msgs/Twist',
      '/map': 'nav_msgs/OccupancyGrid',
      '/battery_state': 'sensor_msgs/BatteryState',
      '/initialpose': 'geometry_msgs/PoseWithCovarianceStamped',
      '/camera/rgb/image_raw': 'sensor_msgs/Image',
      '/camera/rgb/camera_info': 'sensor_msgs/CameraInfo',
      '/camera/depth_registered/image_raw': 'sensor_msgs/Image',
      '/camera/depth_registered/camera_info': 'sensor_msgs/CameraInfo',
      '/door_states': 'rmf_door_msgs/DoorState',
      '/adapter_door_requests': 'rmf_door_msgs/DoorRequest',
      '/move_base/goal': 'move_base_msgs/MoveBaseActionGoal',
      '/move_base/cancel': 'actionlib_msgs/GoalID',
      '/move_base/status': 'actionlib_msgs/GoalStatusArray',
      '/move_base/feedback': 'move_base_msgs/MoveBaseActionFeedback',
      '/move_base/result': 'move_base_msgs/MoveBaseActionResult',
    });
    const { action_servers } = await robot.ask('/rosapi/action_servers');
    expect(new Set(action_servers)).toEqual(new Set(['/move_base']));
    expect(await robot.call('/rosapi/get_ros_version')).toMatchObject({
      result: false,
      values: 'Service /rosapi/get_ros_version does not exist',
    });
    expect(await robot.step(1.25)).toEqual({ stamp: { secs: 1, nsecs: 25e7 } });
    expect(await robot.ask('/rosapi/get_time')).toEqual({ time: { secs: 1, nsecs: 25e7 } });
  });

  it('writes ROS 1 headers and fields', async () => {
    const robot = await connect('move-base');
    robot.subscribe('/odom');
    await robot.step(0.1);
    expect(robot.heard('/odom').map(({ header }) => header)).toEqual(
      [0, 1, 2].map((i) => ({ seq: i + 1, stamp: { secs: 0, nsecs: i * 5e7 }, frame_id: 'odom' })),
    );
    const tf = await robot.read('/tf');
    expect(links(tf)).toEqual(['map > odom', 'odom > base_footprint']);
    expect(tf.transforms[0].header.seq).toBe(0);
    const info = await robot.read('/camera/depth_registered/camera_info');
    expect(info.K).toEqual([160, 0, 159.5, 0, 160, 119.5, 0, 0, 1]);
    expect(Object.keys(info).filter((name) => name.length === 1)).toEqual(['D', 'K', 'R', 'P']);
  });

  it('sends blue first, and depth in metres with NaN for no reading', async () => {
    const world = twoRooms();
    world.walls.splice(1, 1);
    const start = { x: 3, y: 2, yaw: 0 };
    const [robot, usual] = [
      await connect('move-base', { world, start }),
      await connect('nav2', { world, start }),
    ];
    const cbor = { compression: 'cbor' };
    const bgr = await robot.read('/camera/rgb/image_raw', cbor);
    const rgb = await usual.read('/camera/front/color/image_raw', cbor);
    expect(bgr.encoding).toBe('bgr8');
    expect(bgr.data.every((byte, i) => byte === rgb.data[i + 2 - 2 * (i % 3)])).toBe(true);

    const depth = await robot.read('/camera/depth_registered/image_raw', cbor);
    expect(depth).toMatchObject({ encoding: '32FC1', width: 320, height: 240, step: 1280 });
    const metres = new Float32Array(new Uint8Array(depth.data).buffer);
    expect(metres[120 * 320 + 60]).toBeCloseTo(1.95, 2);
    expect(metres[120 * 320 + 160]).toBeNaN();
  });

  it('ignores in silence what rosbridge on ROS 1 does', async () => {
    const robot = await connect('move-base', { world: twoRooms({ open: false }) });
    robot.send({ op: 'set_level', level: 'info' });
    robot.subscribe('/scan', { type: 'sensor_msgs/msg/LaserScan' });
    robot.subscribe('/odom', { compression: 'cbor' });
    robot.subscribe('/camera/rgb/camera_info', { compression: 'cbor' });
    robot.send({ op: 'send_action_goal', id: 'a', action: '/move_base', args: {} });
    robot.publish('/cmd_vel', { twist: FORWARD });
    const target_pose = { ...poseAt(3, 1), header: { frame_id: 'map', stamp: { sec: 0 } } };
    robot.publish('/move_base/goal', { goal: { target_pose } });
    const open = { door_name: 'middle', requested_mode: { value: 2 } };
    robot.publish('/adapter_door_requests', { ...open, request_time: { sec: 1 } });
    await robot.step(0.5);
    expect(await robot.drain()).toEqual([]);
    expect([robot.simulation.pose.x, robot.simulation.doors[0].state]).toEqual([2, 'closed']);

    robot.publish('/cmd_vel', FORWARD);
    robot.publish('/adapter_door_requests', { ...open, request_time: { secs: 1 } });
    await robot.step(0.5);
    expect(robot.simulation.pose.x).toBeCloseTo(2.2);
    expect(robot.simulation.doors[0].state).toBe('moving');
  });

  it('reaches a goal, and tells a later subscriber only through the status', async () => {
    const robot = await moveBase();
    robot.go('there', poseAt(1, 0, 'base_footprint'));
    await robot.step(4);
    expect(robot.simulation.pose.x).toBeCloseTo(3, 1);
    expect(robot.results()).toEqual([['there', 3]]);
    expect(robot.heard('/move_base/feedback')[0]).toMatchObject({
      status: { status: 1 },
      feedback: { base_position: { header: { seq: 0, frame_id: 'map' } } },
    });
    await robot.drain();
    expect(await robot.read('/move_base/result')).toBeUndefined();
    expect((await robot.read('/move_base/status')).status_list).toEqual([
      { goal_id: { id: 'there', stamp: { secs: 0, nsecs: 0 } }, status: 3, text: 'Goal reached.' },
    ]);
  });

  it('preempts a goal that is replaced, or cancelled by its id or by none', async () => {
    const robot = await moveBase();
    robot.go('replaced', poseAt(8, 2));
    robot.go('named', poseAt(8, 2));
    robot.go('named', poseAt(8, 2));
    robot.publish('/move_base/cancel', { id: 'another' });
    await robot.step(0.5);
    expect(robot.results()).toEqual([['replaced', 2]]);
    robot.publish('/move_base/cancel', { id: 'named' });
    robot.go('any', poseAt(8, 2));
    robot.publish('/move_base/cancel', {});
    await robot.step(0.1);
    expect(robot.results().slice(1)).toEqual([
      ['named', 2],
      ['any', 2],
    ]);
    expect(robot.simulation.velocity).toEqual({ linear: 0, angular: 0 });
  });

  it.each([
    ['off the map', poseAt(50, 0), /valid plan/],
    ['in an unknown frame', poseAt(1, 0, 'base_link'), /valid plan/],
    ['with no orientation', { header: { frame_id: 'map' } }, /quaternion/],
  ])('aborts a goal %s', async (_, target, why) => {
    const robot = await moveBase();
    robot.go('bad', target);
    await robot.step(0.1);
    expect(robot.results()).toEqual([['bad', 4]]);
    expect(robot.heard('/move_base/result')[0].status.text).toMatch(why);
  });
});

describe('turtlebot', () => {
  it('keeps all that is its own under its namespace', async () => {
    const robot = await connect('turtlebot');
    const camera = ['/camera/image_raw', '/camera/image_raw/compressed', '/camera/camera_info'];
    expect(Object.keys(await robot.topics()).sort()).toEqual(
      [...AT_THE_ROOT, ...[...OF_EVERY_BASE, ...camera].map((name) => `/tb1${name}`)].sort(),
    );
    expect(await robot.ask('/rosapi/action_servers')).toEqual({
      action_servers: [
        '/tb1/navigate_to_pose',
        '/tb1/drive_on_heading',
        '/tb1/backup',
        '/tb1/spin',
      ],
    });
    const { header } = await robot.read('/tb1/camera/image_raw/compressed');
    expect(links(await robot.read('/tb1/tf_static'))).toEqual([
      'base_footprint > laser',
      `base_footprint > ${header.frame_id}`,
    ]);
  });

  it('takes a TwistStamped, and refuses a Twist', async () => {
    const robot = await connect('turtlebot');
    robot.send({ op: 'advertise', topic: '/tb1/cmd_vel', type: 'geometry_msgs/Twist' });
    robot.publish('/tb1/cmd_vel', FORWARD);
    await robot.step(0.5);
    expect((await robot.drain()).map(({ level }) => level)).toEqual(['error', 'error']);
    expect(robot.simulation.pose.x).toBe(2);
    robot.publish('/tb1/cmd_vel', { header: { stamp: { sec: 0, nanosec: 5e8 } }, twist: FORWARD });
    await robot.step(0.5);
    expect(robot.simulation.pose.x).toBeCloseTo(2.2);
  });

  it('navigates', async () => {
    const robot = await connect('turtlebot');
    const args = { pose: poseAt(1, 0, 'base_footprint') };
    robot.send({ op: 'send_action_goal', id: 'a', action: '/tb1/navigate_to_pose', args });
    await robot.step(4);
    expect(await robot.drain()).toMatchObject([{ op: 'action_result', status: 4 }]);
    expect(robot.simulation.pose.x).toBeCloseTo(3, 1);
  });
});

describe('base', () => {
  it('drives by velocity, with no action and no camera', async () => {
    const robot = await connect('base');
    expect(Object.keys(await robot.topics()).sort()).toEqual(
      [...AT_THE_ROOT, ...OF_EVERY_BASE].sort(),
    );
    expect(await robot.ask('/rosapi/action_servers')).toEqual({ action_servers: [] });
    expect(links(await robot.read('/tf_static'))).toEqual(['base_link > laser']);
    robot.publish('/cmd_vel', FORWARD);
    await robot.step(0.5);
    expect((await robot.read('/odom')).pose.pose.position.x).toBeCloseTo(2.2);
  });

  it('cannot be given a camera', async () => {
    await expect(simulatedRobot({ robot: 'base', cameras: ['front'] })).rejects.toThrow(
      'The base robot has no front camera.',
    );
  });
});
