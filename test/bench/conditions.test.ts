import { join } from 'node:path';
import SQLite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { planEpisode, slotsOf } from '../../src-main/bench/episodes/suite.ts';
import { worldsFor } from '../../src-main/bench/episodes/worlds.ts';
import { runJob, runsFor } from '../../src-main/bench/running/conditions.ts';
import { scoreSingle } from '../../src-main/bench/scores/episode.ts';
import { Condition } from '../../src-main/bench/settings.ts';
import { settingsFrom } from '../../src-main/hosts/cli/bench-settings.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { scratchFolder } from '../support/files.ts';
import { firstVisit, flatFile } from './flat.ts';

function countIn(directory, rows) {
  const database = new SQLite(memoryFile(directory));
  const count = database.prepare(`SELECT count(*) FROM ${rows}`).pluck().get();
  database.close();
  return count;
}

/** For each socket that a client uses from now on, the topics, services and actions that it names. */
function listenToSockets() {
  const send = vi.spyOn(WebSocket.prototype, 'send');
  onTestFinished(() => send.mockRestore());
  return () => {
    const sockets = new Map();
    send.mock.contexts.forEach((socket, i) => {
      if (!socket.url) return; // The simulator's end.
      const { topic, service, action } = JSON.parse(send.mock.calls[i][0]);
      sockets.set(socket, (sockets.get(socket) ?? new Set()).add(topic ?? service ?? action));
    });
    return [...sockets.values()].map((names) => [...names]);
  };
}

const SENSORS_AND_WHEELS =
  /^\/(?:tf|tf_static|odom|cmd_vel|battery_state|door_states|adapter_door_requests|(?:camera|rosapi)\/.+|\w+\/_action\/(?:status|cancel_goal)|evolife\/(?:capabilities|step|open_door))$/;

/** Rows of each part that only a first visit could have left. */
const PARTS = {
  text: "place_words WHERE place_words MATCH '{name description objects}: (sofa OR fridge OR plant OR printer)'",
  photos: 'place_photos',
  dialogue: 'requests',
  routes: "routes WHERE task_id = 'T1'",
  map: 'places WHERE crop IS NOT NULL',
};

test('every condition runs on its own terms, and the harness uses no referee, map, laser or planner', async () => {
  const namesUsed = listenToSockets();
  const settings = await settingsFrom({ conditions: Condition.options, episodes: 1 });
  const [slot] = slotsOf(await worldsFor([flatFile()], settings), settings);
  const [episode, folder] = [await planEpisode(slot, settings), scratchFolder()];
  const results = {};
  const runs = runsFor(settings);
  for (const condition of runs) {
    // The rest need only begin.
    const limit = /^(?:first|revisit)$/.test(condition)
      ? {}
      : { navigator: 'random', maxDecisions: 1 };
    const job = { venue: { world: slot.world }, episode, condition, folder, runFolder: folder };
    Object.assign(results, await runJob({ ...job, settings: { ...settings, ...limit } }));
  }
  expect(Object.keys(results).sort()).toEqual(Condition.options.toSorted());
  expect(scoreSingle({ attempts: results.first }).success).toBe(true);
  expect(scoreSingle({ attempts: results.revisit })).toMatchObject({ success: true, nq: 0 });

  for (const condition of runs) {
    const [planned] = /transfer|reset/.test(condition) ? episode.transfer : episode.errand;
    expect(results[condition][0], condition).toMatchObject({
      error: null,
      start: planned.start,
      goal: { words: planned.goal.words },
    });
    const memory = join(folder, condition);
    const remembers = !/cold|first|reset/.test(condition);
    expect(countIn(memory, 'tasks'), condition).toBe(remembers ? 2 : 1);
    expect(countIn(memory, "tasks WHERE limits ->> 'questions' = 0"), condition).toBe(
      Number(/cold|revisit/.test(condition)),
    );
    if (!remembers) continue;
    const lacking = Object.keys(PARTS).filter((part) => countIn(memory, PARTS[part]) === 0);
    expect(lacking, condition).toEqual(condition.split('revisit-no-').slice(1));
  }

  // The benchmark's own sockets are those that set a goal.
  const { bench, harness } = Object.groupBy(namesUsed(), (names) =>
    names.includes('/evolife/referee/goal') ? 'bench' : 'harness',
  );
  expect(bench).toHaveLength(runs.length);
  expect(bench.flat().filter((name) => !name.startsWith('/evolife/referee/'))).toEqual([]);
  expect(harness.flat()).toContain('/cmd_vel');
  expect(harness.flat().filter((name) => !SENSORS_AND_WHEELS.test(name))).toEqual([]);
});

test('--pose-drift takes the true trajectory off the one that the robot believes', async () => {
  const flags = { navigator: 'random', maxDecisions: 1 };
  const { trajectory } = await firstVisit(flags);
  const faulty = await firstVisit({ ...flags, poseDrift: 0.1 });
  expect(faulty.error).toBeNull();
  expect(faulty.trajectory).not.toEqual(trajectory);
});
