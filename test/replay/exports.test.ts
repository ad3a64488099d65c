import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { lettering } from '../../src-main/replay/video/lettering.ts';
import { exportFolder } from '../../src-main/storage/layout.ts';
import { openOffline } from '../storage/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import { evolife, start, startServe } from '../support/processes.ts';
import { COLOURS, MARKUP, pastTask, START } from './past.ts';

const PYTHON = join(import.meta.dirname, '../../.venv/bin/python');
const FFMPEG_STATIC = join(import.meta.dirname, '../../node_modules/ffmpeg-static');
/** Its video would take minutes to make. */
const LONG = { metres: 1000 };

const filesOf = (directory: string): string[] =>
  existsSync(exportFolder(directory)) ? readdirSync(exportFolder(directory)) : [];

/** The middle of the first camera's view, some seconds into a video. */
function viewAt(file: string, seconds: number): number[] {
  const pixel = '-frames:v 1 -vf format=rgb24,crop=1:1:1030:240 -f rawvideo -'.split(' ');
  return [...execFileSync('ffmpeg', ['-v', 'error', '-ss', `${seconds}`, '-i', file, ...pixel])];
}

describe('evolife tasks export', () => {
  test('writes an MP4 that ffprobe reads, with each picture at its time', async () => {
    const [data, folder] = [await pastTask(), scratchFolder()];
    const file = join(folder, '-a: b.mp4');
    const args = ['tasks', 'export', '1', file, '--speed', '8', '--json', '--data', data];
    const { stdout, stderr } = await evolife(args);
    expect(stderr).toContain('100/100');
    expect(JSON.parse(stdout)).toMatchObject({ taskId: 'T1', format: 'mp4', file });
    expect(readdirSync(folder)).toEqual(['-a: b.mp4']);

    const probe = '-v error -count_frames -show_streams -of json'.split(' ');
    const { streams } = JSON.parse(execFileSync('ffprobe', [...probe, file]).toString());
    expect(streams).toMatchObject([
      { codec_name: 'h264', pix_fmt: 'yuv420p', width: 1280, height: 720 },
    ]);
    const { duration } = await openOffline(data).call('tasks.replay', { id: 'T1' });
    expect(streams[0].nb_read_frames / 15).toBeCloseTo(duration / 8 + 2, 0);
    const roughly = (colour) => colour.map((value) => expect.closeTo(value, -1.2));
    expect(viewAt(file, 0.3)).toEqual(roughly(COLOURS.red));
    expect(viewAt(file, duration / 8)).toEqual(roughly(COLOURS.green));
  });

  test("writes an MCAP that Python's mcap reads, in Foxglove's schemas", async (context) => {
    context.skip(!existsSync(PYTHON), '`npm run test:python` has not made .venv');
    const [data, file] = [await pastTask(), join(scratchFolder(), 'task.mcap')];
    expect(await evolife(['tasks', 'export', 'T1', file, '--data', data])).toMatchObject({
      code: 0,
    });
    const reader = join(import.meta.dirname, 'read_mcap.py');
    const read = JSON.parse(execFileSync(PYTHON, [reader, file]).toString());
    const on = (wanted) =>
      read.messages.filter(({ topic }) => topic === wanted).map(({ content }) => content);

    expect(Object.fromEntries(read.messages.map(({ topic, schema }) => [topic, schema]))).toEqual({
      '/map': 'foxglove.Grid',
      '/tf': 'foxglove.FrameTransform',
      '/pose': 'foxglove.PoseInFrame',
      '/path': 'foxglove.SceneUpdate',
      '/places': 'foxglove.SceneUpdate',
      '/camera/front/compressed': 'foxglove.CompressedImage',
      '/decisions': 'foxglove.Log',
      '/dialogue': 'foxglove.Log',
    });
    const checks = new Map(
      Object.entries(read.schemas).map(([name, it]) => [name, z.fromJSONSchema(it)]),
    );
    for (const { schema, content } of read.messages) checks.get(schema).parse(content);
    const stamps = read.messages.map(({ milliseconds }) => milliseconds);
    expect(stamps).toEqual(stamps.toSorted());
    expect([stamps.length, stamps[0]]).toEqual([read.count, START]);

    const [ground, roof] = on('/map');
    const cells = Buffer.from(ground.data, 'base64');
    expect(roof).toMatchObject({ column_count: 100, pose: { position: { x: -1, y: -2 } } });
    expect(cells.length / ground.row_stride).toBe(60);
    expect(cells[0], 'the wall is in the first row').toBeLessThan(cells[ground.row_stride]);
    expect(on('/pose').at(-1).pose.position).toEqual({ x: 2, y: 0, z: 0 });
    expect(on('/path').at(-1).entities[0].lines[0].points).toMatchObject([{ x: 0 }, { x: 2 }]);
    expect(on('/places').at(-1).entities[0].texts).toMatchObject([{ text: MARKUP.place }]);
    // Without this, a viewer would take the picture for text.
    expect(read.schemas['foxglove.CompressedImage'].properties.data.contentEncoding).toBe('base64');
    const pictures = on('/camera/front/compressed').map(({ data }) => Buffer.from(data, 'base64'));
    expect(pictures.map((jpeg) => jpeg.readUInt16BE())).toEqual([0xffd8, 0xffd8]);
    expect(on('/dialogue')).toMatchObject([
      { name: 'Ada', message: MARKUP.question },
      { name: 'Sam', message: MARKUP.answer },
    ]);
    expect(read).toMatchObject({
      metadata: { task: { goal: MARKUP.goal } },
      attachments: ['replay.json'],
    });
  });

  test('says what to install when there is no ffmpeg', async (context) => {
    const [data, bin] = [await pastTask(), scratchFolder()];
    context.skip(process.platform === 'win32', 'it links node into a PATH of its own');
    symlinkSync(process.execPath, join(bin, 'node'));
    const env = { PATH: bin, FFMPEG_BIN: join(bin, 'ffmpeg') };
    const ending = await evolife(['tasks', 'export', 'T1', join(bin, 'a.mp4'), '--data', data], {
      env,
    });
    expect(ending).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: .*apt install ffmpeg.*\n$/),
    });
  });

  test("uses ffmpeg-static's program when PATH has none", { tags: 'long' }, async (context) => {
    context.skip(!existsSync(FFMPEG_STATIC), 'npm could not install ffmpeg-static');
    const [data, bin] = [await pastTask(), scratchFolder()];
    symlinkSync(process.execPath, join(bin, 'node'));
    // The package's own way to name a program in place of the one that it downloads.
    const env = { PATH: bin, FFMPEG_BIN: execFileSync('which', ['ffmpeg']).toString().trim() };
    const args = ['tasks', 'export', 'T1', join(bin, 'a.mp4'), '--speed', '100', '--data', data];
    expect(await evolife(args, { env })).toMatchObject({ code: 0 });
  });

  test('refuses bad input in one line', { tags: 'long' }, async () => {
    const [data, cwd] = [await pastTask(LONG), scratchFolder()];
    for (const [args, why] of [
      [['T1', 'a.avi'], 'must end in .mp4 or .mcap'],
      [['T1', 'none/a.mp4'], 'there is no folder'],
      [['T9', 'a.mp4'], 'There is no task T9'],
      [['T1', 'a.mp4', '--speed', '0'], 'from 0.25 to 100'],
      [['T1', 'a.mp4', '--speed', '0.5'], 'Choose a speed of 1 or more'],
      [['T1', 'a.mcap', '--speed', '2'], '--speed is for a video'],
    ]) {
      const { code, stderr } = await evolife(['tasks', 'export', ...args, '--data', data], { cwd });
      expect([code, ...stderr.trim().split('\n')]).toEqual([1, expect.stringContaining(why)]);
    }
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.for(['SIGINT', 'SIGKILL'])('leaves no file after %s', { tags: 'long' }, async (signal) => {
    const [data, cwd] = [await pastTask(LONG), scratchFolder()];
    const running = start(['tasks', 'export', 'T1', 'a.mp4', '--data', data], { cwd });
    onTestFinished(() => running.kill());
    await eventually(() => readdirSync(cwd).length > 0);
    const { stdout } = await evolife(['tasks', 'list', 'LIFT', '--robot', 'ada', '--data', data]);
    expect(stdout).toMatch(/\nT1 .* Ada +succeeded +<b>lift/);
    await running.kill(signal);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("a console's exports", () => {
  test('are made in turn, and leave nothing behind when cancelled or closed', async () => {
    const { core, call, directory } = openOffline(await pastTask(LONG));
    const create = (format) => call('exports.create', { taskId: 'T1', format });
    const video = await create('mp4');
    const recording = await create('mcap');
    await eventually(() => filesOf(directory).length > 0);
    expect(await call('exports.list')).toMatchObject([{ status: 'running' }, { status: 'queued' }]);
    expect(() => core.exported(video.id)).toThrow(/not done yet/);

    await call('exports.cancel', video);
    await expect(call('exports.get', video)).rejects.toThrow(/There is no export/);
    await eventually(async () => (await call('exports.get', recording)).status === 'done');
    expect(filesOf(directory)).toEqual([`${recording.id}.mcap`]);
    const { name, bytes, stream } = core.exported(recording.id);
    expect([name, Buffer.concat(await stream.toArray()).length]).toEqual([
      'evolife-T1.mcap',
      bytes,
    ]);

    await call('tasks.eraseViews', { id: 'T1' });
    expect(() => core.exported(recording.id)).toThrow(/has been erased/);
    for (let i = 0; i < 5; i++) await create('mcap');
    await expect(create('mcap')).rejects.toMatchObject({ code: 'too_large' });
    await core.close();
    expect(existsSync(exportFolder(directory))).toBe(false);
  });

  test(
    'end with a console that is killed, and the next one clears up',
    { tags: 'long' },
    async () => {
      const data = await pastTask(LONG);
      const served = await startServe(['--data', data]);
      onTestFinished(() => served.kill());
      const done = await served.call('exports.create', { taskId: 'T1', format: 'mcap' });
      await served.call('exports.create', { taskId: 'T1', format: 'mp4' });
      await eventually(() => filesOf(data).length === 2);
      await served.kill();
      expect(filesOf(data)).toEqual([`${done.id}.mcap`]);
      openOffline(data);
      expect(filesOf(data)).toEqual([]);
    },
  );

  test("fail with ffmpeg's own reason if it cannot write", { tags: 'long' }, async () => {
    const { call, directory } = openOffline(await pastTask());
    const job = await call('exports.create', { taskId: 'T1', format: 'mp4' });
    await eventually(() => existsSync(exportFolder(directory)));
    rmSync(exportFolder(directory), { recursive: true });
    await expect
      .poll(() => call('exports.get', job), { timeout: 60_000 })
      .toMatchObject({
        status: 'failed',
        problem: expect.stringMatching(/^ffmpeg could not make the video: .*No such file/),
      });
  });
});

describe("a video's lettering", () => {
  const type = { size: 16, width: 600 };
  const widthOf = async (text: string) => (await lettering(text, type)).width;

  test('shows markup as text', async () => {
    expect(await widthOf('<b>a</b>')).toBeGreaterThan(await widthOf('-b-a-/b-'));
    expect(await widthOf('&amp;')).toBeGreaterThan(await widthOf('&amp'));
  });

  test('takes any text, and keeps to its room', async () => {
    for (const text of [
      '',
      ' \n',
      '\0\u001b\ud800\uffff',
      '\u200b',
      'w'.repeat(5000),
      'a '.repeat(900),
    ]) {
      const { width, height } = await lettering(text, { ...type, lines: 2 });
      expect([width <= type.width, height <= 3.2 * type.size]).toEqual([true, true]);
    }
  });
});
