import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { Connection } from '../../src-main/robot/rosbridge/connection.ts';
import { whenFinished } from './files.ts';

const TICK_MS = 40;

/** A service that never answers. */
export const HANGS = () => new Promise(() => undefined);

/**
 * A rosbridge with just these topics. Each is a type, or `[type, make]`, where `make(stamp)` gives its
 * present message, or nothing to stay silent. `services` adds to rosapi's, and null takes one away.
 */
export async function mockBridge({ ros = 2, topics = {}, services = {}, actions = [] }, context) {
  const specs = () => Object.entries(topics).map(([name, spec]) => [name, ...[spec].flat()]);
  const offered = {
    '/rosapi/topics': () => ({
      topics: specs().map(([name]) => name),
      types: specs().map(([, type]) => (ros === 2 ? type.replace('/', '/msg/') : type)),
    }),
    '/rosapi/services': () => ({ services: Object.keys(offered).filter((name) => offered[name]) }),
    '/rosapi/action_servers': () => ({ action_servers: actions }),
    '/rosapi/get_ros_version': ros === 2 ? () => ({ version: 2, distro: 'jazzy' }) : null,
    ...services,
  };
  const received = [];
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });

  server.on('connection', (socket) => {
    const subscriptions = (socket.subscriptions = new Map());
    const send = (message) => socket.send(JSON.stringify(message));
    const timer = setInterval(() => {
      const now = Date.now();
      for (const subscription of subscriptions.values()) {
        const { topic, throttle_rate = 0, sentAt = 0 } = subscription;
        const msg = now >= sentAt + throttle_rate && [topics[topic]].flat()[1]?.(now / 1000);
        if (!msg) continue;
        subscription.sentAt = now;
        send({ op: 'publish', topic, msg });
      }
    }, TICK_MS);
    socket.on('close', () => clearInterval(timer));
    socket.on('message', async (text) => {
      const request = JSON.parse(text);
      const { op, id, service, args } = request;
      received.push(request);
      if (op === 'subscribe') subscriptions.set(id, { ...request });
      if (op === 'unsubscribe') subscriptions.delete(id);
      if (op !== 'call_service') return;
      const values = (await offered[service]?.(args)) ?? `Service ${service} does not exist`;
      send({ op: 'service_response', id, service, values, result: typeof values !== 'string' });
    });
  });
  await once(server, 'listening');
  const life = new AbortController();
  const hangUp = () => server.clients.forEach((socket) => socket.terminate());
  whenFinished(context, () => {
    life.abort();
    hangUp();
    server.close();
  });
  const url = `ws://127.0.0.1:${server.address().port}`;
  return {
    url,
    received,
    hangUp,
    /** Sends any operation to a subscriber of a topic, as fast as it reads. */
    send(topic, operation) {
      const subscribes = ({ subscriptions }) =>
        subscriptions.values().some((it) => it.topic === topic);
      const socket = server.clients.values().find(subscribes);
      return new Promise((sent) => socket.send(JSON.stringify(operation), sent));
    },
    signal: life.signal,
    connect: () => Connection.open(url, life.signal),
  };
}

/** Topics that are listed and silent, from names by type: `{ 'nav_msgs/Odometry': '/a /b' }`. */
export const listed = (namesByType) =>
  Object.fromEntries(
    Object.entries(namesByType).flatMap(([type, names]) =>
      names.split(/\s+/).map((name) => [name, type]),
    ),
  );

export const header = (stamp, frame_id) => ({
  stamp: { sec: Math.floor(stamp), nanosec: Math.round((stamp % 1) * 1e9) },
  frame_id,
});

const LEVEL = { x: 0, y: 0, z: 0, w: 1 };
/** From a camera's optical frame to a body's. */
export const OPTICAL = { x: -0.5, y: 0.5, z: -0.5, w: 0.5 };

/** Each joint is `[parent, child, { x, y, z, rotation }]`. */
export const tf = (...joints) => [
  'tf2_msgs/TFMessage',
  (stamp) => ({
    transforms: joints.map(([parent, child, { x = 0, y = 0, z = 0, rotation = LEVEL } = {}]) => ({
      header: header(stamp, parent),
      child_frame_id: child,
      transform: { translation: { x, y, z }, rotation },
    })),
  }),
];

export const odometry = (parent = 'odom', child = 'base_link') => [
  'nav_msgs/Odometry',
  (stamp) => ({
    header: header(stamp, parent),
    child_frame_id: child,
    pose: { pose: { position: { x: 0, y: 0, z: 0 }, orientation: LEVEL } },
  }),
];

export const scan = (frame = 'laser') => [
  'sensor_msgs/LaserScan',
  (stamp) => ({
    header: header(stamp, frame),
    ...{ angle_min: -Math.PI, angle_increment: Math.PI / 45, range_min: 0.1, range_max: 10 },
    ranges: Array(90).fill(3),
  }),
];

/** Free floor of 8 × 8 m round the origin. */
export const map = ({ frame = 'map', orientation = LEVEL, size = 16 } = {}) => [
  'nav_msgs/OccupancyGrid',
  (stamp) => ({
    header: header(stamp, frame),
    info: {
      ...{ width: size, height: size, resolution: 0.5 },
      origin: { position: { x: -4, y: -4, z: 0 }, orientation },
    },
    data: Array(256).fill(0),
  }),
];

export const cameraInfo = (frame, { width, height, focal }) => [
  'sensor_msgs/CameraInfo',
  (stamp) => ({
    ...{ header: header(stamp, frame), width, height },
    k: [focal, 0, focal && (width - 1) / 2, 0, focal, focal && (height - 1) / 2, 0, 0, 1],
  }),
];

function image(frame, { width, height }, encoding, pixels) {
  const data = Buffer.from(pixels.buffer).toString('base64');
  const step = pixels.byteLength / height;
  return [
    'sensor_msgs/Image',
    (stamp) => ({
      header: header(stamp, frame),
      width,
      height,
      encoding,
      is_bigendian: 0,
      step,
      data,
    }),
  ];
}

export const colourImage = (frame, size, encoding = 'rgb8') =>
  image(frame, size, encoding, new Uint8Array(3 * size.width * size.height).fill(128));

export function depthImage(frame, size, metresAt = () => 2) {
  const { width, height } = size;
  const millimetres = Uint16Array.from(
    { length: width * height },
    (_, i) => 1000 * metresAt(i % width, Math.floor(i / width)),
  );
  return image(frame, size, '16UC1', millimetres);
}

/** The same topic, with its stamps this many seconds later. */
export const shifted = ([type, make], seconds) => [type, (stamp) => make(stamp + seconds)];

export const LENS = { width: 64, height: 48, focal: 40 };

/** A localised robot with a laser and an aligned depth camera, on which nothing is wrong. */
const soundRobot = () => ({
  '/cmd_vel': 'geometry_msgs/Twist',
  '/odom': odometry(),
  '/tf': tf(['map', 'odom'], ['odom', 'base_link']),
  '/tf_static': tf(['base_link', 'laser'], ['base_link', 'eye', { z: 1, rotation: OPTICAL }]),
  '/map': map(),
  '/scan': scan(),
  '/camera/color/image_raw': colourImage('eye', LENS),
  '/camera/color/camera_info': cameraInfo('eye', LENS),
  '/camera/depth/image_raw': depthImage('eye', LENS),
  '/camera/depth/camera_info': cameraInfo('eye', LENS),
});

/** `soundRobot` with these topics in place of its own. Null takes one away. */
export const soundBut = (changes) =>
  Object.fromEntries(Object.entries({ ...soundRobot(), ...changes }).filter(([, spec]) => spec));
