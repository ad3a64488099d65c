import sharp from 'sharp';
import { Memory } from '../../src-main/memory/memory.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { mapOf } from '../support/desk.ts';
import { openLab, room, worldOf } from '../support/lab.ts';
import { refurnish } from '../support/months.ts';

const SOFA = { kind: 'sofa', colour: 'red', at: [4.5, 1.5], facing: 180 };
const BIN = { kind: 'bin', at: [4.5, 4.5] };
const den = (...furniture) => ({
  start: { at: [2, 1.5], facing: 0 },
  walls: [room(0, 0, 5, 5)],
  furniture,
});
const ONE_CAMERA = { cameras: ['front'] };
const WAY = ['ask', { kind: 'direction', question: 'Which way is the kiosk?' }];

const picture = (background) =>
  sharp({ create: { width: 32, height: 24, channels: 3, background } })
    .jpeg()
    .toBuffer();

/** Drives a task as an outside agent does, which leaves transcripts. */
async function asAgent(lab, goal, calls, answers, { photo, message } = {}) {
  const { taskId } = await lab.call('agent.start', { goal, photo });
  const finished = lab.finish({ id: taskId }, answers);
  if (message) await lab.call('tasks.message', { id: taskId, text: message });
  for (const [tool, input] of [...calls, ['stop', { result: 'arrived', summary: 'Here.' }]])
    await lab.call('agent.call', { taskId, tool, input, reasoning: 'It seemed best.' });
  await finished;
}

/** No view is recorded of a robot in lockstep, so this gives a task one. */
async function recordView({ dataDirectory }, { id, endedAt }) {
  const view = { camera: 'front', jpeg: await picture('plum'), x: 2, y: 1.5, at: endedAt };
  const memory = new Memory(memoryFile(dataDirectory));
  memory.recordings.addView(id, view);
  memory.close();
}

/** A lab that has used the product until its memory has every kind of record that the API can make. */
export async function richLab(context?) {
  const lab = await openLab(den(SOFA), { ...ONE_CAMERA, context });
  const { call, robotId } = lab;
  await recordView(lab, await lab.run('sofa'));
  await lab.run('coffee corner', [{ text: 'By the window', point: { x: 1.5, y: 3.5 } }]);
  await lab.run('coffee corner');
  await refurnish(lab, await worldOf(den(BIN), context), { ...ONE_CAMERA, context });
  await lab.finish(await call('review.check', { id: 'P1', robotId }));
  await asAgent(lab, 'kiosk', [WAY], [{ point: { x: 0.8, y: 0.8 } }]);
  await asAgent(lab, 'kiosk', [WAY, WAY], [{ point: { x: 4, y: 4 } }]);
  const arrival = ['ask', { kind: 'target', question: 'Is this the printer?' }];
  const turn = ['move', { direction: 'left', repeat: 3 }];
  const photo = (await picture('teal')).toString('base64');
  await asAgent(lab, 'printer', [turn, turn, arrival], ['yes'], {
    photo,
    message: 'Mind the cable',
  });

  const place = (name, more = {}) =>
    call('places.create', { name, floor: 'Lab', x: 1, y: 1, author: 'Day shift', ...more });
  const lift = await place('六楼电梯口', { aliases: ['Lift'], description: 'Café side' });
  await call('places.merge', { into: lift.id, ids: [(await place('Elevator')).id] });
  await call('places.retire', { id: (await place('Old dock')).id, reason: 'Taken away' });
  const renamed = await call('places.update', { id: lift.id, name: 'Wrong name' });
  await call('journal.undo', { id: renamed.changeId });
  const corners = [0.2, 0.6, 0.4].map((x, i) => ({ x, y: i === 2 ? 4.8 : 4.4 }));
  await call('zones.create', { floor: 'Lab', name: 'Cables', corners });
  const doorway = { from: { x: 3, y: 5 }, to: { x: 4, y: 5 } };
  await call('doors.create', { floor: 'Lab', name: 'Back door', ...doorway });
  const annex = await mapOf(
    { start: { at: [1, 1], facing: 0 }, walls: [room(0, 0, 9, 3)] },
    context,
  );
  await call('floors.import', { name: 'Annex', map: annex });
  await call('storage.save', { backupsKept: 3 });
  await call('settings.save', { model: null, caps: { dayTokens: 500_000 } });
  return lab;
}

/** All that the API tells of a memory, by the call that tells it, but for what goes with a connection. */
export async function everythingIn(core) {
  const told = {};
  const ask = async (method, input = {}) =>
    (told[`${method} ${JSON.stringify(input)}`] = await core.call(method, input));
  for (const list of ['zones', 'doors', 'alignments', 'dialogue', 'journal', 'review', 'help'])
    await ask(`${list}.list`);
  for (const { id } of await ask('floors.list')) await ask('floors.map', { id });
  for (const { id } of await ask('places.list', { status: 'any' })) await ask('places.get', { id });
  for (const text of ['电梯', 'cafe', 'window', 'sofs']) await ask('places.search', { text });
  for (const { id } of await ask('tasks.list')) {
    await ask('tasks.replay', { id });
    for (const { number, hasTranscript } of await ask('tasks.decisions', { id }))
      if (hasTranscript) await ask('tasks.transcript', { id, decision: number });
  }
  await ask('settings.get');
  for (const { id } of await core.call('robots.list', {})) await ask('robots.profile', { id });
  return told;
}

export const photosIn = (told): string[] => [
  ...new Set(JSON.stringify(told).match(/(?<="(?:hash|photo|goalPhoto)":")[\da-f]{64}/g)),
];
