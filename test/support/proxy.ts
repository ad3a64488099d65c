import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Receiver } from 'ws';
import { whenFinished } from './files.ts';

/**
 * A loopback TCP relay that can be delayed, frozen or cut. `to` starts it and gives the address to use
 * instead. `sent` lists every operation that the client has put into it, with the time.
 */
export function faultyLink(context) {
  const lanes = new Set();
  const sent = [];
  let accepting = true;
  let delay = 0;
  let frozen = [];

  function flush(lane) {
    clearTimeout(lane.timer);
    if (frozen.includes(lane.way)) return;
    while (lane.queue.length > 0 && lane.queue[0].at + delay <= performance.now()) {
      // What was sent before a hang-up still arrives, as it does on a real network.
      const { bytes } = lane.queue.shift();
      if (bytes) lane.to.write(bytes);
      else lane.to.end();
    }
    if (lane.queue.length > 0) lane.timer = setTimeout(flush, 5, lane);
  }

  function relay(from, to, way) {
    const lane = { from, to, way, queue: [] };
    const pass = (bytes) => {
      lane.queue.push({ at: performance.now(), bytes });
      flush(lane);
    };
    lanes.add(lane);
    from.setNoDelay(true);
    from
      .on('data', pass)
      .on('error', () => undefined)
      .on('close', () => pass(null));
  }

  function listenIn(client) {
    const frames = new Receiver({ isServer: true });
    frames.on('message', (text) => sent.push({ at: performance.now(), ...JSON.parse(text) }));
    // The first chunk is the handshake. The receiver unmasks in place, so it gets a copy.
    client.once('data', () => client.on('data', (bytes) => frames.write(Buffer.from(bytes))));
  }

  const destroyAll = () => {
    for (const { from, timer } of lanes) {
      clearTimeout(timer);
      from.destroy();
    }
    lanes.clear();
  };

  return {
    sent,
    async to(url) {
      const server = createServer((client) => {
        if (!accepting) return client.destroy();
        const robot = connect(Number(new URL(url).port), '127.0.0.1');
        listenIn(client);
        relay(client, robot, 'up');
        relay(robot, client, 'down');
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      whenFinished(context, () => {
        destroyAll();
        server.close();
      });
      return `ws://127.0.0.1:${server.address().port}`;
    },
    cut() {
      accepting = false;
      destroyAll();
    },
    /** Each way. */
    delay: (milliseconds) => (delay = milliseconds),
    /** `up` is towards the robot. */
    freeze: (...ways) => (frozen = ways.length > 0 ? ways : ['up', 'down']),
    mend() {
      [accepting, delay, frozen] = [true, 0, []];
      lanes.forEach(flush);
    },
  };
}

/** Whether an operation could set a robot moving. */
export function isMotion({ op, topic = '', msg }) {
  if (op === 'send_action_goal' || (op === 'publish' && topic.endsWith('/goal'))) return true;
  const twist = op === 'publish' && topic.endsWith('cmd_vel') && (msg.twist ?? msg);
  return Boolean(twist) && (twist.linear.x !== 0 || twist.angular.z !== 0);
}
