import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { TOOLS } from '../../src-main/harness/tools/tools.ts';
import { INSTRUCTIONS } from '../../src-main/navigators/instructions.ts';
import { scratchFolder } from '../support/files.ts';
import { evolife, start } from '../support/processes.ts';
import { demoConsole, expectRefusal, forThisTest, photoFile, roomMap, SPIN } from './helpers.ts';

async function driving(speed: number, errand: object = { goal: 'the lift' }) {
  const lab = await demoConsole(speed);
  const args = (name: string, input: object, ...flags: string[]) => [
    'tool',
    name,
    JSON.stringify(input),
    ...lab.data,
    ...flags,
  ];
  const tool = (...call: Parameters<typeof args>) => evolife(args(...call));
  const json = async (...call: Parameters<typeof args>) =>
    JSON.parse((await tool(...call, '--json')).stdout);
  return { ...lab, args, tool, json, first: await tool('start_task', errand) };
}

test('with no name it gives every tool and the instructions, and needs no console', async () => {
  const { code, stdout } = await evolife(['tool']);
  expect(code).toBe(0);
  expect(stdout).toContain(INSTRUCTIONS);
  for (const [name, { description }] of Object.entries(TOOLS)) {
    expect(stdout).toContain(`\n${name}\n  ${description}\n`);
  }
  const { tools } = JSON.parse((await evolife(['tool', '--json'])).stdout);
  expect(tools.map(({ name }) => name)).toEqual(['start_task', 'observe', ...Object.keys(TOOLS)]);
});

test('--help after a name describes that tool', async () => {
  const { stdout } = await evolife(['tool', 'move', '--help']);
  expect(stdout).toContain('direction ("forward" | "left" | "right")\n');
  expect(stdout).toContain('repeat (integer from 1 to 120, default 1)');
  expect(stdout).not.toContain('navigate_place');
});

test.for([
  [['observe'], /No console is running.*evolife serve/],
  [['fly'], /no tool "fly".*navigate_place/],
  [['constructor', '--help'], /no tool "constructor"/],
  [['move', '{direction: left}'], /not JSON/],
  [['move', '[]'], /expected object/],
  [['move', '{"direction": "up"}'], /direction/],
  [['move', '{"direction": "left", "repaet": 3}'], /repaet/],
  [['start_task', '{"goal": []}'], /goal/],
  [['observe', '--turn', '0'], /whole number from 1/],
] as const)('evolife tool %j is refused', async ([args, cause]) => {
  expectRefusal(await evolife(['tool', ...args, '--data', scratchFolder()]), cause);
});

test('a task is driven to its end, with its pictures in files', async () => {
  const errand = {
    goal: ['here', 'there'],
    robot: 'scout',
    photo: await photoFile(),
    limits: { questions: 2 },
  };
  const { first, tool, json, call, decisions, folder } = await driving(20, errand);
  expect(first.code).toBe(0);
  expect(first.stdout).toMatch(/^Started T1\.\n[^]*\b2 questions left/);
  expect(first.stdout).toMatch(/^goal: .*T1-001-goal\.jpg$/m);
  const front = /^front: (.*T1-001-front\.jpg)$/m.exec(first.stdout)![1];
  expect(await sharp(front).metadata()).toMatchObject({ format: 'jpeg', width: 640 });

  const out = join(scratchFolder(), 'my views');
  const moved = await json('move', { direction: 'left' }, '--out', out, '--why', 'To see more');
  expect(moved).toMatchObject({ state: 'your_turn', turn: 2, feedback: { outcome: 'arrived' } });
  expect(moved.images).toContainEqual({ label: 'map', path: join(out, 'T1-002-map.jpg') });
  expect(await decisions()).toMatchObject([{ tool: 'move', reasoning: 'To see more' }]);

  const unusable = await tool('move', { direction: 'right' }, '--out', roomMap());
  expectRefusal(unusable, /room\.yaml/);
  expect(await decisions()).toHaveLength(1);

  const refused = await tool('navigate_place', { place: 'P99' });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/^error: .*P99.*\n$/) });
  expect(await tool('observe', {}, '--task', 'T1')).toMatchObject({ code: 0 });
  expectRefusal(await tool('observe', {}, '--task', 'T9'), /T9/);
  expectRefusal(await evolife(['tool', 'observe', '--data', folder]), /add --demo/);
  expectRefusal(await tool('start_task', { goal: 'x', photo: dirname(out) }), /no photo/);

  const stop = { result: 'arrived', summary: 'Here.' };
  expect(await json('stop', stop)).toMatchObject({ state: 'your_turn' });
  expect(await json('stop', stop)).toMatchObject({ state: 'ended', status: 'succeeded' });
  expect(await call('tasks.get', { id: 'T1' })).toMatchObject({ navigatorKind: 'agent' });
});

test(
  'a killed command moves the robot once, and two finished ones move it twice',
  { tags: ['long'] },
  async () => {
    const { args, tool, decisions, underWay, finished, call } = await driving(5);
    const killed = forThisTest(start(args('move', SPIN)));
    await underWay();
    await killed.kill();
    await finished();
    // Even once the console has given somebody the feedback.
    await call('agent.observe', {});
    const again = await tool('move', SPIN);
    expect(again).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/made already[^]*Turned/),
    });
    expect(await decisions()).toHaveLength(1);

    const deliberate = await tool('move', SPIN);
    expect(deliberate.stderr).toMatch(/^Waiting for the robot/);
    expect(await decisions()).toMatchObject([{}, { feedback: { outcome: 'arrived' } }]);

    expect(await tool('move', SPIN, '--turn', '2')).toMatchObject({ code: 0 });
    expect(await tool('move', { direction: 'right' }, '--turn', '2')).toMatchObject({ code: 1 });
    expect(await decisions()).toHaveLength(2);
  },
);

test(
  'an unanswered question returns as busy, and observe brings the answer',
  { tags: ['long'] },
  async () => {
    const { tool, call, question, decisions } = await driving(20);
    const asked = await tool('ask', { kind: 'direction', question: 'Which way?' }, '--wait', '1');
    expect(asked).toMatchObject({ code: 0, stdout: expect.stringMatching(/Busy: .*observe/) });
    expect(await tool('move', { direction: 'left' })).toMatchObject({ code: 1 });

    await call('help.answer', { id: (await question()).id, text: 'North \u001b[2J of here' });
    const { stdout } = await tool('observe', {});
    expect(stdout).toContain('North');
    expect(stdout).not.toContain('\u001b');
    expect(await decisions()).toHaveLength(1);
  },
);
