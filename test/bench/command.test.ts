import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRun } from '../../src-main/bench/running/run-folder.ts';
import { settingsFrom } from '../../src-main/hosts/cli/bench-settings.ts';
import { expectRefusal, forThisTest } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { evolife, start, until } from '../support/processes.ts';
import { flatFile } from './flat.ts';

/** Each start of this agent behaves differently. Its parent is the process that runs the trial. */
const AGENT = `
  n=1; until mkdir start-$n 2>/dev/null; do n=$((n + 1)); done
  case $n in
    1) kill -s KILL $PPID ;;
    2) exit 3 ;;
    3) echo $$ > draft; mv draft hanging; sleep 600 ;;
    4) sleep 600 & echo $! > child
       until [ -e start-5 ]; do sleep 0.1; done
       echo "$EVOLIFE_GOAL"
       evolife tool stop '{"result": "arrived", "summary": "By the shell."}' ;;
    5) "$NODE" "$MCP_AGENT" 2>/dev/null ;;
  esac`;

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nobody may be there to collect what has died.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function resultsOf({ ended }) {
  const { code, stdout, stderr } = await ended;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

// One run tells the whole story, since each process takes seconds to start.
test(
  "outside agents' trials outlive a crash and Ctrl-C, resume two at once, merge and compare",
  { tags: ['long'] },
  async () => {
    const cwd = scratchFolder();
    const read = (file) => readFileSync(join(cwd, file), 'utf8');
    const hasGone = (file) => until(async () => !isRunning(Number(read(file))));
    const MCP_AGENT = join(import.meta.dirname, 'mcp-agent.js');
    const options = {
      cwd,
      env: { HOME: cwd, XDG_DATA_HOME: cwd, NODE: process.execPath, MCP_AGENT },
    };
    const bench = (...args) => forThisTest(start(['bench', ...args, '--json'], options));
    writeFileSync(join(cwd, 'prompt.txt'), 'Drive well.');
    const flags = [
      ...['--world', flatFile(), '--conditions', 'first', '--episodes', '7', '--shard', '1/2'],
      ...['--agent', AGENT, '--profile', 'paper', '--prompt', 'prompt.txt', '--out', 'run'],
    ];

    const interrupted = bench(...flags, '--jobs', '1');
    await until(async () => existsSync(join(cwd, 'hanging')));
    const { code, stderr } = await interrupted.kill('SIGINT');
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('repeat the command with --out run'),
    ]);
    expect(stderr).toContain('crashed or timed out: Its process crashed');
    await hasGone('hanging');

    appendFileSync(join(cwd, 'run/trials.jsonl'), '[{"id":"flat-5","wor');
    const resumed = await resultsOf(bench(...flags, '--jobs', '2'));
    const { episodes, ...first } = resumed.conditions.first;
    expect(resumed.settings).toMatchObject({ navigator: 'agent', agent: AGENT });
    expect(first).toMatchObject({ count: 4, crashes: 2, sr: 0, tools: { stop: 2 } });
    expect(episodes).toMatchObject([
      { id: 'flat-1', error: 'Its process crashed (SIGKILL).' },
      { id: 'flat-3', error: expect.stringMatching(/status 3 .* logs\/flat-3-first-1\.log/) },
      { id: 'flat-5', error: null },
      { id: 'flat-7', error: null },
    ]);
    await hasGone('child');

    const [mcp, shell] = ['By MCP.', 'By the shell.'].map((words) => {
      const { id, goal, stopped } = episodes.find(({ summary }) => summary === words);
      return { goal: goal.words, stopped, log: read(`run/logs/${id}-first-1.log`) };
    });
    expect([mcp.stopped, shell.stopped]).toEqual([false, true]);
    expect(shell.log.split('\n')[0]).toBe(shell.goal);
    const { statuses, move, instructions, saw } = JSON.parse(mcp.log);
    expect(statuses).toEqual([403, 403]);
    expect(Object.keys(move.properties)).toEqual(['direction']);
    expect(instructions).toMatch(/^Drive well\./);
    expect(saw).toContain(`Goal: "${mcp.goal}"`);

    const reseeded = { ...resumed, settings: { ...resumed.settings, seed: 2 } };
    await expect(openRun(join(cwd, 'run'), reseeded)).rejects.toThrow('differs in seed.');
    await expect(openRun(cwd, resumed)).rejects.toThrow('holds other files');
    await expect(openRun(join(cwd, 'prompt.txt'), resumed)).rejects.toThrow('it is a file');

    const merged = await bench('merge', 'run', '--partial', '--out', 'all').ended;
    expect(merged.stderr).toContain('Missing episodes: flat-2, flat-4, flat-6.');
    expect(read('all/report.html')).toContain('flat-7');
    expect(await resultsOf(bench('compare', 'run', 'all'))).toMatchObject({
      differences: [],
      pairings: [{ count: 4, success: { gained: 0, lost: 0 } }],
    });
  },
);

const LOCAL = { model: 'openai-compatible:m', modelUrl: 'http://127.0.0.1:1/v1' };

test.for([
  [{ suite: 'objects' }, /--suite .*route, object, instance/],
  [{ conditions: ['first,again'] }, /--conditions .*cold, first/],
  [{ conditions: [','] }, '--conditions needs a condition'],
  [{ episodes: 1_000_000 }, 'from 1 to 100000 episodes'],
  [{ profile: 'paper' }, '--profile paper needs --model or --agent'],
  [{ prices: '1,2' }, '--prices needs --model'],
  [{ prompt: 'prompt.txt' }, '--prompt needs --model or --agent'],
  [{ guidePrompt: 'prompt.txt' }, '--guide-prompt needs --guide-model'],
  [{ ...LOCAL, prices: '1' }, '--prices takes the prices'],
  [{ ...LOCAL, prompt: 'no such file' }, 'Cannot read no such file'],
  [{ ...LOCAL, reasoningEffort: 'much' }, /--reasoning-effort .*minimal/],
  [{ agent: ' ' }, '--agent needs a command'],
  [{ agent: 'agent --url http://me:hunter2@127.0.0.1:1' }, 'cannot hold a user name'],
])('%j is refused', async ([flags, why]) => {
  await expect(settingsFrom(flags)).rejects.toThrow(why);
});

test("a Guide inherits the Navigator's address only from the same provider", async () => {
  const urlOf = async (guideModel) => (await settingsFrom({ ...LOCAL, guideModel })).guideModel.url;
  expect(await urlOf('openai-compatible:other')).toBe(LOCAL.modelUrl);
  expect(await urlOf('openai:other')).toBeNull();
});

test('a password in an address, or a bad shard, is refused before anything is written', async () => {
  const out = join(scratchFolder(), 'run');
  const url = 'http://me:hunter2@127.0.0.1:1/v1';
  const ending = await evolife(['bench', '--out', out, '--model', LOCAL.model, '--model-url', url]);
  expectRefusal(ending, 'cannot hold a user name, a password or a query');
  expect(ending.stderr).not.toContain('hunter2');
  expectRefusal(await evolife(['bench', '--out', out, '--shard', '3/2']), 'I from 1 to N');
  expect(existsSync(out)).toBe(false);
});
