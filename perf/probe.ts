// Loaded into the console with --import. It only watches, and reports over the IPC channel.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { WebSocket } from 'ws';
import type { Halt, Vitals } from './watching.ts';

const ZERO = /"op":"publish".*cmd_vel.*"linear":\{"x":0,.*"angular":\{"x":0,"y":0,"z":0\}/;

// eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its own `this`
const send = WebSocket.prototype.send;
let halts: Halt[] = [];
let notesHalts = false;
WebSocket.prototype.send = function (this: WebSocket, ...args: Parameters<typeof send>) {
  send.apply(this, args);
  const [frame] = args;
  if (notesHalts && typeof frame === 'string' && ZERO.test(frame))
    halts.push({ port: new URL(this.url).port, at: Number(process.hrtime.bigint()) / 1e6 });
} as typeof send;

// Its timer would count as the console's work, so it runs only when asked for.
const delays = monitorEventLoopDelay({ resolution: 1 });

process.on('message', (watch: { halts?: boolean; blocks?: boolean }) => {
  const { user, system } = process.cpuUsage();
  const vitals: Vitals = {
    halts,
    longestBlock: delays.max / 1e6,
    megabytes: process.memoryUsage.rss() / 1e6,
    cpuSeconds: (user + system) / 1e6,
  };
  halts = [];
  notesHalts = watch.halts ?? false;
  delays.reset();
  delays[watch.blocks ? 'enable' : 'disable']();
  process.send?.(vitals);
});
