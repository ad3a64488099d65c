import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { Connection } from '../../src-main/robot/rosbridge/connection.ts';

const COUNTER = { topic: '/count', type: 'std_msgs/Int32', schema: z.any(), binary: false };

// The memory closes straight after the links, and whatever they pass on later would look in it.
test.for(['by its signal', 'directly'])(
  'a connection that is closed %s is lost at once, and passes nothing more on',
  async (how) => {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const closing = new AbortController();
    const [[peer], connection] = await Promise.all([
      once(server, 'connection'),
      Connection.open(`ws://127.0.0.1:${server.address().port}`, closing.signal),
    ]);

    const heard = [];
    connection.subscribe(COUNTER, ({ data }) => {
      if (how === 'directly') connection.close();
      else closing.abort();
      heard.push({ data, isLost: connection.lost.aborted });
    });
    for (const data of [1, 2, 3])
      peer.send(JSON.stringify({ op: 'publish', topic: COUNTER.topic, msg: { data } }));
    await once(peer, 'close');
    expect(heard).toEqual([{ data: 1, isLost: true }]);
  },
);
