import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Refusal } from '../api/errors.ts';

/** Not a literal, since npm leaves the package out where it cannot download its binary. */
const BUNDLED = 'ffmpeg-static' as string;
const MISSING =
  'A video needs ffmpeg, which was not found. Install it (apt install ffmpeg, brew install ffmpeg ' +
  'or winget install ffmpeg) and put it on PATH. MCAP needs nothing.';

export interface VideoShape {
  width: number;
  height: number;
  framesPerSecond: number;
}

async function ifItRuns(program: string): Promise<string> {
  await promisify(execFile)(program, ['-version'], { timeout: 10_000 });
  return program;
}

/** The one on PATH, or else ffmpeg-static's. */
export const findFfmpeg = (): Promise<string> =>
  ifItRuns('ffmpeg')
    .catch(async () => ifItRuns(((await import(BUNDLED)) as { default: string }).default))
    .catch((cause: unknown) => {
      throw new Refusal('unavailable', MISSING, { cause });
    });

/**
 * Encodes RGB frames as an MP4 that ordinary players open. ffmpeg is given pixels alone, so no word
 * of a task's can reach its arguments. A frame's bytes may be changed once the next is asked for.
 */
export async function encode(
  ffmpeg: string,
  frames: AsyncIterable<Uint8Array>,
  { width, height, framesPerSecond }: VideoShape,
  file: string,
): Promise<void> {
  const input = `-f rawvideo -pixel_format rgb24 -video_size ${width}x${height} -framerate ${framesPerSecond} -i pipe:0`;
  const colour =
    '-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709';
  const output = `-c:v libx264 -preset veryfast -pix_fmt yuv420p -g ${2 * framesPerSecond} -movflags +faststart -f mp4`;
  const options = `-loglevel error -y ${input} ${colour} ${output}`.split(' ');
  const child = spawn(ffmpeg, [...options, `file:${file}`], { stdio: ['pipe', 'ignore', 'pipe'] });
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
  // If it stops reading, its own last words say why.
  child.stdin.on('error', () => undefined);
  try {
    for await (const frame of frames) {
      const fault = await new Promise((resolve) => child.stdin.write(frame, resolve));
      if (fault) break;
    }
    child.stdin.end();
  } catch (error) {
    child.kill('SIGKILL');
    await ended;
    throw error;
  }
  const [, complaint] = await ended;
  if (child.exitCode === 0) return;
  const why =
    complaint.trim().split('\n')[0] || `it ended with ${child.signalCode ?? child.exitCode}`;
  throw new Refusal('unavailable', `ffmpeg could not make the video: ${why}`);
}
