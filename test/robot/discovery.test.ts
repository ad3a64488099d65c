import { readFileSync } from 'node:fs';
import { describe, test, vi } from 'vitest';
import { Profile } from '../../src-main/api/profile.ts';
import { openCore } from '../../src-main/core/core.ts';
import { discover } from '../../src-main/robot/rosbridge/discovery.ts';
import { sample, scratchFolder, whenFinished } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import {
  HANGS,
  header,
  listed,
  map,
  mockBridge,
  odometry,
  soundBut,
  tf,
} from '../support/mock-bridge.ts';

// Most of these wait on a silent topic, and use no processor.
vi.setConfig({ maxConcurrency: 16 });

const TWIST = 'geometry_msgs/Twist';
const STAMPED = 'geometry_msgs/TwistStamped';
const ODOMETRY = 'nav_msgs/Odometry';
const SCAN = 'sensor_msgs/LaserScan';
const GRID = 'nav_msgs/OccupancyGrid';
const POSE = 'geometry_msgs/PoseWithCovarianceStamped';
const IMAGE = 'sensor_msgs/Image';
const PACKED = 'sensor_msgs/CompressedImage';
const INFO = 'sensor_msgs/CameraInfo';

async function profileOf(bridge, context, corrections = {}) {
  const { connect } = await mockBridge(bridge, context);
  const { profile } = await discover(await connect(), corrections);
  return Profile.parse(profile);
}

/** As image_transport advertises them: every transport for every image, and a CameraInfo beside it. */
const images = (names) =>
  Object.fromEntries(
    names.split(/\s+/).flatMap((name) => [
      [name, IMAGE],
      [`${name}/compressed`, PACKED],
      [`${name}/compressedDepth`, PACKED],
      [name.replace(/\w+$/, 'camera_info'), INFO],
    ]),
  );

const subscribers = (nodesByTopic) => ({
  '/rosapi/subscribers': ({ topic }) => ({ subscribers: nodesByTopic[topic] ?? [] }),
});

const ROBOTS = {
  'a TurtleBot 3 on Noetic': [
    {
      ros: 1,
      topics: {
        ...listed({
          [TWIST]: '/cmd_vel /cmd_vel_rc100',
          [GRID]: '/move_base/global_costmap/costmap /move_base/local_costmap/costmap /map',
          [POSE]: '/initialpose /amcl_pose',
          [SCAN]: '/scan',
          'sensor_msgs/BatteryState': '/battery_state',
        }),
        '/odom': odometry('odom', 'base_footprint'),
        '/tf': tf(['map', 'odom'], ['odom', 'base_footprint'], ['base_footprint', 'base_link']),
      },
      actions: ['/move_base', '/move_base'],
    },
    {
      ...{ ros: 1, namespace: '', driver: 'move_base', navigation: 'move_base' },
      ...{ velocity: 'cmd_vel', baseFrame: 'base_footprint', map: 'map', mapGrows: false },
      ...{ initialPose: 'initialpose', scan: 'scan', battery: 'battery_state', cameras: [] },
    },
  ],
  'a TurtleBot 4 in a namespace, mapping': [
    {
      topics: {
        ...listed({
          [STAMPED]: '/tb4/cmd_vel /tb4/cmd_vel_nav /tb4/cmd_vel_smoothed',
          [TWIST]: '/tb4/cmd_vel_unstamped',
          [GRID]: '/tb4/global_costmap/costmap /tb4/map',
          [SCAN]: '/tb4/slam_toolbox/scan_visualization /tb4/scan',
        }),
        ...images('/tb4/oakd/rgb/preview/image_raw'),
        '/tb4/odom': odometry(),
        '/tb4/tf': tf(['map', 'odom'], ['odom', 'base_link']),
      },
      actions: ['/tb4/dock', '/tb4/navigate_to_pose'],
    },
    {
      ...{ ros: 2, namespace: '/tb4', driver: 'nav2', navigation: 'navigate_to_pose', tf: 'tf' },
      ...{ velocity: 'cmd_vel', velocityIsStamped: true, baseFrame: 'base_link', scan: 'scan' },
      ...{ map: 'map', mapGrows: true, initialPose: null },
      cameras: [{ name: 'front', colour: 'oakd/rgb/preview/image_raw/compressed', depth: null }],
    },
  ],
  'a Jackal behind twist_mux': [
    {
      ros: 1,
      topics: listed({
        [TWIST]: '/jackal_velocity_controller/cmd_vel /bluetooth_teleop/cmd_vel /cmd_vel',
        [ODOMETRY]: '/jackal_velocity_controller/odom /odometry/filtered',
        [SCAN]: '/rear/scan /front/scan',
      }),
    },
    { namespace: '', velocity: 'cmd_vel', odometry: 'odometry/filtered', scan: 'front/scan' },
  ],
  'a Husky on ROS 2': [
    {
      topics: listed({
        [TWIST]: '/a200/joy_teleop/cmd_vel /a200/platform/cmd_vel_unstamped /a200/cmd_vel',
        [ODOMETRY]: '/a200/platform/odom /a200/platform/odom/filtered',
        [SCAN]: '/a200/sensors/lidar2d_0/scan',
        [IMAGE]: '/a200/sensors/camera_0/color/image /a200/sensors/camera_0/depth/image',
        [PACKED]: '/a200/sensors/camera_0/color/compressed',
        [INFO]: '/a200/sensors/camera_0/color/camera_info /a200/sensors/camera_0/depth/camera_info',
      }),
    },
    {
      ...{ namespace: '/a200', velocity: 'cmd_vel', odometry: 'platform/odom/filtered' },
      scan: 'sensors/lidar2d_0/scan',
      cameras: [
        { colour: 'sensors/camera_0/color/compressed', depth: 'sensors/camera_0/depth/image' },
      ],
    },
  ],
  'a Fetch': [
    {
      ros: 1,
      topics: {
        ...listed({
          [TWIST]: '/base_controller/command /teleop/cmd_vel /cmd_vel',
          [ODOMETRY]: '/odom_combined /odom',
          [SCAN]: '/base_scan_raw /base_scan',
        }),
        ...images(`/head_camera/rgb/image_raw /head_camera/depth/image_raw
          /head_camera/depth_registered/image_raw /head_camera/depth_downsample/image_raw`),
      },
    },
    {
      ...{ velocity: 'cmd_vel', odometry: 'odom', scan: 'base_scan' },
      cameras: [
        {
          depth: 'head_camera/depth_registered/image_raw',
          smallDepth: 'head_camera/depth_downsample/image_raw',
        },
      ],
    },
  ],
  'a Stretch': [
    {
      topics: listed({
        [TWIST]: '/stretch/cmd_vel',
        [ODOMETRY]: '/odom',
        [SCAN]: '/scan /scan_filtered',
      }),
    },
    { namespace: '', velocity: 'stretch/cmd_vel', scan: 'scan_filtered' },
  ],
  'a base with only its controller': [
    {
      topics: listed({
        [STAMPED]: '/mobile_base_controller/cmd_vel',
        [ODOMETRY]: '/mobile_base_controller/odom',
      }),
    },
    { namespace: '', velocity: 'mobile_base_controller/cmd_vel', velocityIsStamped: true },
  ],
  'a TIAGo, whose joystick must keep its priority': [
    { ros: 1, topics: listed({ [TWIST]: '/mobile_base_controller/cmd_vel /joy_vel /nav_vel' }) },
    { namespace: '', velocity: 'nav_vel' },
  ],
  'a Pioneer, whose laser is outside its namespace': [
    {
      topics: listed({ [TWIST]: '/RosAria/cmd_vel', [ODOMETRY]: '/RosAria/pose', [SCAN]: '/scan' }),
    },
    { namespace: '/RosAria', velocity: 'cmd_vel', odometry: 'pose', scan: '/scan' },
  ],
  'a robot with costmaps and no map': [
    {
      topics: listed({
        [TWIST]: '/cmd_vel',
        [GRID]: '/local_costmap/costmap /keepout_filter_mask',
      }),
    },
    { map: null, initialPose: null },
  ],
  'two bases that are equally likely': [
    { topics: listed({ [TWIST]: '/a/cmd_vel /b/cmd_vel', [ODOMETRY]: '/odom' }) },
    { velocity: null },
  ],
};

test.concurrent.for(Object.keys(ROBOTS))('%s is discovered', async (name, context) => {
  const [bridge, expected] = ROBOTS[name];
  context.expect(await profileOf(bridge, context)).toMatchObject(expected);
});

test.concurrent.for([
  [
    'RealSense',
    `/camera/camera/color/image_raw /camera/camera/depth/image_rect_raw
      /camera/camera/aligned_depth_to_color/image_raw /camera/camera/infra1/image_rect_raw`,
    'camera/camera/color/image_raw',
    'camera/camera/aligned_depth_to_color/image_raw',
  ],
  [
    'OAK-D',
    '/oak/left/image_raw /oak/right/image_raw /oak/rgb/image_raw /oak/stereo/image_raw',
    'oak/rgb/image_raw',
    'oak/stereo/image_raw',
  ],
  [
    'ZED',
    `/zed/zed_node/left/image_rect_color /zed/zed_node/right_raw/image_raw_color
      /zed/zed_node/rgb_raw/image_raw_color /zed/zed_node/rgb/image_rect_color
      /zed/zed_node/rgb_gray/image_rect_gray /zed/zed_node/stereo/image_rect_color
      /zed/zed_node/depth/depth_registered /zed/zed_node/confidence/confidence_map`,
    'zed/zed_node/rgb/image_rect_color',
    'zed/zed_node/depth/depth_registered',
  ],
  [
    'Kinect',
    `/camera/rgb/image_raw /camera/rgb/image_mono /camera/rgb/image_rect_color /camera/ir/image_raw
      /camera/depth/image /camera/depth/image_raw /camera/depth_registered/image_raw`,
    'camera/rgb/image_rect_color',
    'camera/depth_registered/image_raw',
  ],
  [
    'Azure Kinect',
    '/rgb/image_raw /depth/image_raw /rgb_to_depth/image_raw /depth_to_rgb/image_raw /ir/image_raw',
    'rgb/image_raw',
    'depth_to_rgb/image_raw',
  ],
  [
    'Gazebo camera',
    '/depth_camera/image /depth_camera/depth_image',
    'depth_camera/image',
    'depth_camera/depth_image',
  ],
  ['stereo pair', '/stereo/right/image_raw /stereo/left/image_raw', 'stereo/left/image_raw', null],
  ['usb_cam', '/image_raw', 'image_raw', null],
])('a %s is one camera', async ([, names, colour, depth], context) => {
  const topics = { ...images(names), '/odom': odometry(), '/yolo/dbg_image': IMAGE };
  const infoOf = (name) => name?.replace(/\w+$/, 'camera_info') ?? null;
  context.expect((await profileOf({ topics }, context)).cameras).toMatchObject([
    {
      ...{ name: 'front', colour: `${colour}/compressed`, colourInfo: infoOf(colour) },
      ...{ depth, depthInfo: infoOf(depth) },
    },
  ]);
});

test.concurrent('several cameras are named by their sides, or else apart', async (context) => {
  const topics = images(
    '/rear_camera/image_raw /arm/camera/image_raw /mast/camera/image_raw /front_camera/image_raw',
  );
  const { cameras } = await profileOf({ topics }, context);
  context.expect(cameras.map(({ name }) => name)).toEqual(['front', 'back', 'camera', 'camera_3']);
});

test.concurrent('the topics of a recorded rosbridge give a whole profile', async (context) => {
  const recorded = readFileSync(sample(context, 'rosbridge-captures/services.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(JSON.parse(line).text))
    .filter(({ result }) => result);
  const services = Object.fromEntries(
    recorded.map(({ service, values }) => [service, () => values]),
  );
  context.expect(await profileOf({ ros: 1, services }, context)).toMatchObject({
    ...{ ros: 1, driver: 'move_base', velocity: 'cmd_vel', map: 'map', battery: 'battery' },
    cameras: [
      {
        colour: 'camera/color/compressed',
        colourInfo: 'camera/camera_info',
        depth: 'camera/depth16',
      },
    ],
  });
});

describe.concurrent('several robots on a bridge', () => {
  const topics = {
    ...listed({ [TWIST]: '/a/cmd_vel /b/cmd_vel', [SCAN]: '/a/scan', [GRID]: '/map' }),
    '/a/odom': odometry('a/odom', 'a/base_footprint'),
    '/b/odom': odometry('b/odom', 'b/base_link'),
    '/tf': tf(
      ['map', 'a/odom'],
      ['a/odom', 'a/base_footprint'],
      ['map', 'b/odom'],
      ['b/odom', 'b/base_link'],
    ),
  };

  test('are never guessed between, even while only one is listening', async (context) => {
    const services = subscribers({ '/a/cmd_vel': ['/a/base'] });
    await context
      .expect(profileOf({ topics, services }, context))
      .rejects.toThrow('namespace: /a, /b');
  });

  test("share TF and the map, but not each other's frames or laser", async (context) => {
    context.expect(await profileOf({ topics }, context, { namespace: 'b/' })).toMatchObject({
      ...{ namespace: '/b', velocity: 'cmd_vel', tf: '/tf', map: '/map', scan: null },
      ...{ mapFrame: 'map', odomFrame: 'odom', baseFrame: 'base_link' },
    });
  });

  test('lend nothing to a namespace that is not there', async (context) => {
    const profile = await profileOf({ topics }, context, { namespace: '/c' });
    context.expect(profile).toMatchObject({ velocity: null, scan: null, odometry: null });
  });
});

test.concurrent.for([
  [
    'a footprint below base_link',
    { '/tf_static': tf(['base_link', 'base_footprint']) },
    { baseFrame: 'base_footprint', odomFrame: 'odom' },
  ],
  [
    "odometry's own child",
    {
      '/odom': odometry('odom_combined', 'body'),
      '/tf': tf(['map', 'odom_combined'], ['odom_combined', 'body']),
    },
    { mapFrame: 'map', odomFrame: 'odom_combined', baseFrame: 'body' },
  ],
  [
    "the map's own frame",
    {
      '/map': map({ frame: 'level3' }),
      '/tf': tf(
        ['site', 'level3'],
        ['level3', 'anchor'],
        ['anchor', 'odom'],
        ['odom', 'base_link'],
      ),
    },
    { mapFrame: 'level3', odomFrame: 'odom' },
  ],
  [
    'no odometry frame',
    { '/odom': null, '/tf': tf(['map', 'base_link']) },
    { mapFrame: 'map', odomFrame: 'odom' },
  ],
  [
    'silence',
    { '/odom': ODOMETRY, '/tf': 'tf2_msgs/TFMessage', '/map': GRID },
    { mapFrame: 'map', odomFrame: 'odom', baseFrame: 'base_link' },
  ],
])('frames are named from %s', async ([, changes, frames], context) => {
  context.expect(await profileOf({ topics: soundBut(changes) }, context)).toMatchObject(frames);
});

test.concurrent(
  'the radius is that of the published footprint, about the base',
  async (context) => {
    const points = [5.3, 4.9].flatMap((x) => [0.8, 1.2].map((y) => ({ x, y, z: 0 })));
    const topics = soundBut({
      '/tf': tf(['map', 'odom'], ['odom', 'base_link', { x: 5, y: 1 }]),
      '/local_costmap/published_footprint': [
        'geometry_msgs/PolygonStamped',
        (stamp) => ({ header: header(stamp, 'odom'), polygon: { points } }),
      ],
    });
    context.expect((await profileOf({ topics }, context)).radius).toBe(0.37);
  },
);

test.concurrent.for([
  [1, '/move_base/feedback', 'move_base_msgs/MoveBaseActionFeedback', null, 'move_base'],
  [2, '/bt_navigator/transition_event', 'lifecycle_msgs/TransitionEvent', HANGS, 'nav2'],
  [2, '/navigate_to_pose/_action/status', 'action_msgs/GoalStatusArray', () => ({}), 'nav2'],
])('on ROS %i, %s shows the stack when rosapi lists no actions', async (row, context) => {
  const [ros, topic, type, service, driver] = row;
  const services = { '/rosapi/action_servers': service, '/rosapi/services': service };
  const profile = await profileOf({ ros, topics: soundBut({ [topic]: type }), services }, context);
  context.expect(profile).toMatchObject({ ros, driver });
});

test.concurrent(
  'what an earlier connection advertised is not taken for the robot',
  async (context) => {
    const topics = soundBut({
      '/diff_cont/cmd_vel_unstamped': TWIST,
      '/tb1/cmd_vel': TWIST,
      '/initialpose': POSE,
      '/move_base/goal': 'move_base_msgs/MoveBaseActionGoal',
      '/move_base/cancel': 'actionlib_msgs/GoalID',
    });
    const services = subscribers({
      '/diff_cont/cmd_vel_unstamped': ['/diff_cont'],
      '/cmd_vel': ['/rosbridge_websocket'],
    });
    context.expect(await profileOf({ ros: 1, topics, services }, context)).toMatchObject({
      ...{ namespace: '', velocity: 'diff_cont/cmd_vel_unstamped' },
      ...{ initialPose: null, navigation: null },
    });
  },
);

test.concurrent(
  'a corrected topic brings its own type, and a corrected action its driver',
  async (context) => {
    const corrections = { velocity: '/drive', navigation: 'go' };
    const profile = await profileOf(
      { topics: soundBut({ '/drive': STAMPED }) },
      context,
      corrections,
    );
    context.expect(profile).toMatchObject({ velocityIsStamped: true, driver: 'nav2' });
  },
);

describe.concurrent('a bridge', () => {
  const only = (topics) => ({
    '/rosapi/services': null,
    '/rosapi/action_servers': null,
    '/rosapi/get_ros_version': null,
    ...(!topics && { '/rosapi/topics': null }),
  });
  async function add(bridge, corrections, context) {
    const core = openCore({ dataDirectory: scratchFolder(context) });
    whenFinished(context, () => core.close());
    const { url } = await mockBridge(bridge, context);
    await core.call('robots.add', { name: 'Rover', url, corrections });
    return (wanted) => eventually(async () => (await core.call('robots.list', {})).find(wanted));
  }

  test.for([1, 2])('on ROS %i is asked its version only if it can say', async (ros, context) => {
    const topics = { '/odom': odometry(), '/cmd_vel': TWIST };
    const { connect, received } = await mockBridge({ ros, topics }, context);
    const { profile, distro } = await discover(await connect(), {});
    const wasAsked = received.some(({ service }) => service === '/rosapi/get_ros_version');
    context
      .expect([profile.ros, distro, wasAsked])
      .toEqual(ros === 2 ? [2, 'jazzy', true] : [1, null, false]);
  });

  test('with only odometry, cmd_vel and a list of topics connects', async (context) => {
    const topics = { '/odom': odometry(), '/cmd_vel': TWIST };
    const robotIs = await add({ topics, services: only('topics') }, {}, context);
    const robot = await robotIs(({ controls }) => controls === 'free');
    context.expect(robot).toMatchObject({ link: 'online', driver: 'cmd_vel', localised: false });
  });

  test('with no rosapi connects by a complete profile, and says what another lacks', async (context) => {
    const topics = soundBut({});
    const whole = await profileOf({ topics }, context);
    const robotIs = await add({ topics, services: only() }, whole, context);
    const robot = await robotIs(({ localised }) => localised);
    context.expect(robot).toMatchObject({ cameras: ['front'], problem: null });
    await context
      .expect(profileOf({ topics, services: only() }, context, { ...whole, scan: undefined }))
      .rejects.toThrow('rosapi does not answer, and the profile does not give scan.');
  });
});
