import sharp from 'sharp';
import { viewsAt, whereaboutsAt, type ShownView } from '../../api/playhead.ts';
import { encode } from '../ffmpeg.ts';
import type { Studio } from '../script.ts';
import { Canvas, INK, type Box } from './canvas.ts';
import { clockFace, deeds, heading, words, type Caption } from './captions.ts';
import { lettering, linesIn } from './lettering.ts';
import { MapPanel } from './map-panel.ts';

const SHAPE = { width: 1280, height: 720, framesPerSecond: 15 };
/** Seconds for which the last frame stays, with how the task ended. */
const ENDING = 2;
const CAPTION_GAP = 7;

const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });
const BOXES = {
  heading: box(16, 14, 768, 52),
  clock: box(800, 14, 464, 52),
  map: box(16, 72, 768, 468),
  deeds: box(16, 554, 768, 142),
  words: box(800, 554, 464, 142),
  progress: box(16, 698, 1248, 14),
};
/** The first camera, and the next three below it. */
const VIEWS = [box(800, 72, 464, 348), ...[800, 957, 1114].map((x) => box(x, 428, 150, 112))];

export function writeVideo(
  studio: Studio,
  { ffmpeg, speed }: { ffmpeg: string; speed: number },
): Promise<void> {
  return encode(ffmpeg, framesOf(studio, speed), SHAPE, studio.file);
}

async function* framesOf(studio: Studio, speed: number): AsyncGenerator<Uint8Array> {
  const { duration } = studio.replay;
  const count = Math.ceil((duration / speed + ENDING) * SHAPE.framesPerSecond);
  const screen = new Screen(studio, speed);
  for (let frame = 0; frame < count; frame++) {
    studio.signal.throwIfAborted();
    yield await screen.at(Math.min(duration, (frame * speed) / SHAPE.framesPerSecond));
    studio.report(frame / count);
  }
}

/** A video's one picture. Each of its parts is drawn again only when what it shows has changed. */
class Screen {
  readonly #studio: Studio;
  readonly #speed: number;
  readonly #canvas = new Canvas(SHAPE, INK.surface);
  readonly #shown = new Map<Box, string>();
  readonly #floors = new Map<string, MapPanel>();

  constructor(studio: Studio, speed: number) {
    this.#studio = studio;
    this.#speed = speed;
  }

  async at(time: number): Promise<Uint8Array> {
    const { replay } = this.#studio;
    const views = viewsAt(replay, time);
    await Promise.all([
      this.#show(BOXES.heading, heading(replay), captioned),
      this.#show(BOXES.clock, clockFace(replay, time, this.#speed), captioned),
      this.#show(BOXES.deeds, deeds(replay, time), captioned),
      this.#show(BOXES.words, words(replay, time), captioned),
      this.#show(BOXES.map, time, (area) => this.#map(area, time)),
      this.#show(BOXES.progress, time, (area) => this.#progress(area, time)),
      ...VIEWS.slice(0, Math.max(1, views.length)).map((area, i) =>
        this.#show(area, views[i] ?? null, (_, view) => this.#view(area, view)),
      ),
    ]);
    return this.#canvas.pixels;
  }

  async #show<T>(area: Box, content: T, draw: (area: Box, content: T) => Canvas | Promise<Canvas>) {
    const key = JSON.stringify(content);
    if (this.#shown.get(area) === key) return;
    this.#shown.set(area, key);
    this.#canvas.paste(await draw(area, content), area);
  }

  async #map(area: Box, time: number): Promise<Canvas> {
    const { replay, maps } = this.#studio;
    const robot = whereaboutsAt(replay, time);
    if (!robot) return blank(area, 'The robot’s position was not stored');
    const { floor } = robot;
    const panel =
      this.#floors.get(floor) ?? (await MapPanel.of(replay, floor, maps.get(floor) ?? null, area));
    this.#floors.set(floor, panel);
    return panel.at(time, robot);
  }

  async #view(area: Box, view: ShownView | null): Promise<Canvas> {
    const jpeg = view && this.#studio.photo(view.hash);
    if (!jpeg) return blank(area, view ? 'Erased' : 'No pictures are stored for this task');
    const [r, g, b] = INK.canvas;
    const pixels = await sharp(jpeg)
      .resize(area.width, area.height, { fit: 'contain', background: { r, g, b } })
      .linear(view.elsewhere ? 0.45 : 1)
      .toColourspace('srgb')
      .raw()
      .toBuffer();
    const canvas = new Canvas(area, pixels);
    const text = view.elsewhere ? `${view.camera} · ${view.elsewhere}` : view.camera;
    const name = await lettering(text, { size: 12, width: area.width - 8 });
    const top = area.height - name.height - 6;
    canvas.fill(box(0, top, Math.min(area.width, name.width + 8), name.height + 6), INK.canvas);
    canvas.print(name, { x: 2, y: top + 3 }, INK.text);
    return canvas;
  }

  #progress(area: Box, time: number): Canvas {
    const { duration, questions } = this.#studio.replay;
    const canvas = new Canvas(area, INK.surface);
    const along = (when: number) => ({
      x: 5 + (area.width - 10) * (duration > 0 ? when / duration : 1),
      y: area.height / 2,
    });
    canvas.stroke(along(0), along(duration), 1.5, INK.line);
    canvas.stroke(along(0), along(time), 1.5, INK.blue);
    for (const question of questions) canvas.disc(along(question.time), 4.5, INK.amber);
    return canvas;
  }
}

/** One below the other, for as long as there is room. */
async function captioned(area: Box, captions: Caption[]): Promise<Canvas> {
  const canvas = new Canvas(area, INK.surface);
  let y = 0;
  for (const { text, colour, ...type } of captions) {
    const lines = Math.min(type.lines ?? 1, linesIn(area.height - y, type.size));
    if (lines < 1) break;
    const stencil = await lettering(text, { ...type, lines, width: area.width });
    canvas.print(stencil, { x: 0, y }, colour);
    y += stencil.height + CAPTION_GAP;
  }
  return canvas;
}

async function blank(area: Box, why: string): Promise<Canvas> {
  const canvas = new Canvas(area, INK.canvas);
  const stencil = await lettering(why, { size: 14, width: area.width });
  const corner = { x: (area.width - stencil.width) / 2, y: (area.height - stencil.height) / 2 };
  canvas.print(stencil, corner, INK.muted);
  return canvas;
}
