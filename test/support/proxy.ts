import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback TCP relay that can be cut or frozen. `to` starts it and gives the address to use instead. */
export function faultyLink() {
  const sockets = new Set();
  let accepting = true;
  return {
    async to(url) {
      const server = createServer((client) => {
        if (!accepting) return client.destroy();
        const robot = connect(Number(new URL(url).port), '127.0.0.1');
        for (const [from, to] of [
          [client, robot],
          [robot, client],
        ]) {
          sockets.add(from);
          from.setNoDelay(true);
          from.on('data', (bytes) => to.write(bytes));
          from.on('error', () => to.destroy()).on('close', () => to.destroy());
        }
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      onTestFinished(() => {
        sockets.forEach((socket) => socket.destroy());
        server.close();
      });
      return `ws://127.0.0.1:${server.address().port}`;
    },
    cut() {
      accepting = false;
      sockets.forEach((socket) => socket.destroy());
    },
    freeze: () => sockets.forEach((socket) => socket.pause()),
    mend() {
      accepting = true;
      sockets.forEach((socket) => socket.resume());
    },
  };
}
