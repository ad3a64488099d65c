import { once } from 'node:events';
import { decode } from 'cbor-x';
import { Ros, Service, Topic } from 'roslib';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';

const wall = (x1, y1, x2, y2) => ({
  from: { x: x1, y: y1 },
  to: { x: x2, y: y2 },
  thickness: 0.1,
  material: 'plaster',
  colour: 'white',
});

/** Two rooms, each 5 × 4 m, joined by a door at 5, 2. The first has a sofa and a sign. */
export const twoRooms = (door = {}) => ({
  name: 'Two rooms',
  ceilingHeight: 2.7,
  walls: [
    wall(0, 0, 10, 0),
    wall(10, 0, 10, 4),
    wall(10, 4, 0, 4),
    wall(0, 4, 0, 0),
    wall(5, 0, 5, 1.45),
    wall(5, 2.55, 5, 4),
  ],
  doors: [
    {
      name: 'middle',
      from: { x: 5, y: 1.5 },
      to: { x: 5, y: 2.5 },
      colour: 'brown',
      open: true,
      locked: false,
      ...door,
    },
  ],
  furniture: [
    {
      kind: 'sofa',
      x: 2,
      y: 3.5,
      yaw: -Math.PI / 2,
      size: { depth: 0.8, width: 1.9, height: 0.85 },
      colour: 'blue',
    },
  ],
  signs: [{ text: 'Room 625', x: 0.05, y: 1, z: 1.5, yaw: 0, height: 0.22 }],
  rooms: [],
  start: { x: 2, y: 1, yaw: 0 },
});

export const seconds = ({ sec, nanosec }) => sec + nanosec / 1e9;

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

/** A lockstep simulator with a roslib client, both lasting as long as the running test. */
export async function simulatedRobot(options = {}) {
  const simulator = await startSimulator({
    world: twoRooms(),
    port: 0,
    lockstep: true,
    ...options,
  });
  onTestFinished(() => simulator.close());
  return { ...simulator, ...(await roslibClient(simulator.url)) };
}

async function roslibClient(url) {
  const ros = new Ros();
  const connected = new Promise((resolve) => ros.once('connection', resolve));
  await ros.connect(url);
  await connected;
  onTestFinished(() => ros.close());

  const call = (name, request = {}) =>
    new Promise((resolve, reject) =>
      new Service({ ros, name }).callService(request, resolve, (why) => reject(new Error(why))),
    );
  const step = (seconds) => call('/evolife/step', { seconds });
  const cmdVel = new Topic({ ros, name: '/cmd_vel', messageType: 'geometry_msgs/Twist' });
  const command = (linear, angular = 0) =>
    cmdVel.publish({ linear: { x: linear, y: 0, z: 0 }, angular: { x: 0, y: 0, z: angular } });

  return {
    ros,
    call,
    step,
    command,
    /** Holds a velocity for a multiple of a quarter of a second. */
    async drive(linear, angular, duration) {
      for (let driven = 0; driven < duration; driven += 0.25) {
        command(linear, angular);
        await step(0.25);
      }
      command(0);
    },
    /** A topic's messages as they arrive, returned once the subscription has been answered. */
    async listen(name, options = {}) {
      const messages = [];
      new Topic({ ros, name, ...options }).subscribe((message) => messages.push(message));
      await call('/rosapi/get_time');
      return messages;
    },
  };
}

/** A client that sends whatever it is given and keeps every frame, for what roslib hides. */
export async function rawClient(url, options = {}) {
  const socket = new WebSocket(url, options);
  const frames = [];
  socket.on('message', (data, binary) => frames.push(binary ? decode(data) : JSON.parse(data)));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const send = (operation) => socket.send(JSON.stringify(operation));
  let calls = 0;

  async function call(service, args = {}) {
    const id = `call ${calls++}`;
    send({ op: 'call_service', id, service, args });
    while (!frames.some((frame) => frame.id === id)) await once(socket, 'message');
    return frames.splice(
      frames.findIndex((frame) => frame.id === id),
      1,
    )[0];
  }

  return {
    socket,
    frames,
    send,
    call,
    /** Takes the frames so far, once all that was sent has been answered. */
    async drain() {
      await call('/rosapi/get_time');
      return frames.splice(0);
    },
  };
}

export const poseAt = (x, y, frame_id = 'map', yaw = 0) => ({
  header: { frame_id },
  pose: { position: { x, y }, orientation: { z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) } },
});

/** A raw client, with words for what tests often say. */
export async function socketTo(url) {
  const client = await rawClient(url);
  const ask = async (service, args?) => (await client.call(service, args)).values;
  const subscribe = (topic, more = {}) => client.send({ op: 'subscribe', topic, ...more });
  return {
    ...client,
    ask,
    subscribe,
    step: (seconds) => ask('/evolife/step', { seconds }),
    publish: (topic, msg) => client.send({ op: 'publish', topic, msg }),
    heard: (topic) => client.frames.filter((frame) => frame.topic === topic).map(({ msg }) => msg),
    sendGoal: (id, action, args) => client.send({ op: 'send_action_goal', id, action, args }),
    resultOf: (id) => client.frames.find((frame) => frame.id === id),
    async read(topic, more = {}) {
      subscribe(topic, more);
      client.send({ op: 'unsubscribe', topic });
      return (await client.drain()).find((frame) => frame.topic === topic)?.msg;
    },
    async topics() {
      const { topics, types } = await ask('/rosapi/topics');
      return Object.fromEntries(topics.map((topic, i) => [topic, types[i]]));
    },
  };
}

/** A kind of robot, and one socket to it. */
export async function connect(robot, options = {}) {
  const { url, simulation } = await simulatedRobot({ robot, ...options });
  return { ...(await socketTo(url)), url, simulation };
}
