import { once } from 'node:events';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import config from '../../playwright.config.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { scratchFolder } from '../support/files.ts';
import { until } from '../support/processes.ts';
import { soak } from './soak.ts';

/** A robot that is steered by velocities. Its first round kills the console as it drives. */
const SEED = 57;

function soaked(context, options = {}) {
  context.skip(!config.use.launchOptions.executablePath, 'there is no Chromium on PATH');
  return soak({ folder: scratchFolder(context), seed: SEED, ...options });
}

test(
  'every part is killed and frozen, and nothing is lost, moves by itself or hangs',
  { timeout: 400_000 },
  async (context) => {
    const { faults, acknowledged, metres } = await soaked(context);
    expect(Object.keys(faults)).toHaveLength(10);
    expect(acknowledged).toBeGreaterThan(20);
    expect(metres).toBeGreaterThan(5);
  },
);

describe('the soak notices', { tags: ['long'] }, () => {
  test('a place that has been changed behind its back', async (context) => {
    async function meddle({ server, data }) {
      await server.kill();
      const memory = new Sqlite(memoryFile(data));
      // Every place, since the kill may come before the round has had one of its own acknowledged.
      memory.exec('UPDATE places SET y = y + 0.01').close();
      await server.start();
    }
    await expect(soaked(context, { rounds: 1, meddle })).rejects.toThrow(/^lost: P\d+ was/);
  });

  test('one stray velocity', async (context) => {
    async function meddle({ simulator, truth }) {
      const socket = new WebSocket(simulator.url);
      await once(socket, 'open');
      const before = truth.metres;
      const msg = { linear: { x: 0.02, y: 0, z: 0 }, angular: { x: 0, y: 0, z: 0 } };
      socket.send(
        JSON.stringify({ op: 'advertise', topic: '/cmd_vel', type: 'geometry_msgs/msg/Twist' }),
      );
      socket.send(JSON.stringify({ op: 'publish', topic: '/cmd_vel', msg }));
      await until(async () => truth.metres > before);
      socket.terminate();
    }
    await expect(soaked(context, { rounds: 1, meddle })).rejects.toThrow(/^moved: /);
  });

  test('a task that waits on a model which never thaws', async (context) => {
    const meddle = ({ faults }) => faults['freeze model']();
    await expect(soaked(context, { rounds: 1, meddle })).rejects.toThrow(/^hung: .* T1 to end/);
  });
});
