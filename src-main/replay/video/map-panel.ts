import { trailsAt, type Whereabouts } from '../../api/playhead.ts';
import type { PackedGrid } from '../../api/records.ts';
import type { Replay } from '../../api/replay-methods.ts';
import { boundsOf } from '../../geometry/bounds.ts';
import { cellAt, UNKNOWN } from '../../geometry/grid.ts';
import { unpackGrid } from '../../geometry/packed-grid.ts';
import { advance, distance, type Point } from '../../geometry/pose.ts';
import { coarsened, shadesBetween } from '../coarse-map.ts';
import { Canvas, INK, type Box, type Size } from './canvas.ts';
import { lettering } from './lettering.ts';

const MARGIN_METRES = 3;
const SCALE_BARS = [1, 2, 5, 10, 20, 50, 100];
/** Keeps a name legible over a wall. */
const HALO = [
  [-2, 0],
  [2, 0],
  [0, -2],
  [0, 2],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
] as const;
const SHADES = shadesBetween(INK.free, INK.wall);

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** One floor of a video, framed round the robot's way. Time only goes forward, so what lasts is drawn once. */
export class MapPanel {
  readonly #replay: Replay;
  readonly #floor: string;
  readonly #lasting: Canvas;
  readonly #centre: Point;
  /** Pixels a metre. */
  readonly #scale: number;
  readonly #labels: Box[] = [];
  #drawnUntil = -1;

  static async of(replay: Replay, floor: string, map: PackedGrid | null, size: Size) {
    const panel = new MapPanel(replay, floor, size);
    if (map) panel.#drawGrid(map);
    await panel.#drawKey();
    return panel;
  }

  private constructor(replay: Replay, floor: string, size: Size) {
    const way = trailsAt(replay, floor, Infinity).flat();
    const { left, right, bottom, top } = boundsOf(way, MARGIN_METRES);
    this.#replay = replay;
    this.#floor = floor;
    this.#lasting = new Canvas(size, INK.canvas);
    this.#centre = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.#scale = Math.min(size.width / (right - left), size.height / (top - bottom));
  }

  async at(time: number, robot: Whereabouts): Promise<Canvas> {
    const { questions, robot: body } = this.#replay;
    this.#extendTrail(time);
    await this.#addPlaces(time);
    this.#drawnUntil = time;

    const canvas = new Canvas(this.#lasting, this.#lasting.pixels);
    const centre = this.#pixelOf(robot);
    const radius = Math.max(10, body.radius * this.#scale);
    const question = questions.findLast((asked) => asked.time <= time);
    const pointed = question?.floor === this.#floor && question.answer?.point;
    if (question && time < question.endTime) {
      canvas.disc(centre, radius + 12, INK.amber, 0.45);
    } else if (pointed) {
      canvas.disc(this.#pixelOf(pointed), 11, INK.amber, 0.3);
      canvas.disc(this.#pixelOf(pointed), 4, INK.amber);
    }
    canvas.disc(centre, radius + 1.5, INK.white);
    canvas.disc(centre, radius, INK.robot);
    const onBody = (turn: number, share: number) =>
      advance(centre, turn - robot.yaw, share * radius);
    for (const wing of [-2.2, 2.2])
      canvas.stroke(onBody(0, 0.55), onBody(wing, 0.55), radius / 8, INK.white);
    return canvas;
  }

  #pixelOf({ x, y }: Point): Point {
    const { width, height } = this.#lasting;
    return {
      x: width / 2 + (x - this.#centre.x) * this.#scale,
      y: height / 2 - (y - this.#centre.y) * this.#scale,
    };
  }

  #drawGrid(map: PackedGrid): void {
    const grid = coarsened(unpackGrid(map), Math.ceil(1 / (this.#scale * map.resolution)));
    const { width, height } = this.#lasting;
    for (let row = 0; row < height; row++) {
      const y = this.#centre.y + (height / 2 - row) / this.#scale;
      for (let column = 0; column < width; column++) {
        const x = this.#centre.x + (column - width / 2) / this.#scale;
        const occupancy = grid.cells[cellAt(grid, { x, y })] ?? UNKNOWN;
        if (occupancy >= 0) this.#lasting.tint(column, row, SHADES[occupancy]!, 1);
      }
    }
  }

  async #drawKey(): Promise<void> {
    const canvas = this.#lasting;
    const type = { size: 14, width: canvas.width - 40 };
    const note = this.#replay.isRecorded
      ? ''
      : ' · No recording: straight lines join the decisions';
    const title = await lettering(this.#floor + note, type);
    const plate = { x: 0, y: 0, width: title.width + 20, height: title.height + 14 };
    canvas.fill(plate, INK.canvas);
    canvas.print(title, { x: 6, y: 7 }, INK.muted);
    this.#labels.push(plate);

    const metres = SCALE_BARS.findLast((bar) => bar * this.#scale < 140) ?? 1;
    const y = canvas.height - 12;
    canvas.stroke({ x: 12, y }, { x: 12 + metres * this.#scale, y }, 1, INK.muted);
    canvas.print(await lettering(`${metres} m`, type), { x: 10, y: y - 20 }, INK.muted);
  }

  #extendTrail(time: number): void {
    const drawn = trailsAt(this.#replay, this.#floor, this.#drawnUntil);
    trailsAt(this.#replay, this.#floor, time).forEach((trail, i) => {
      const old = drawn[i] ?? trail.slice(0, 1);
      let from = old.at(-1)!;
      for (const to of trail.slice(old.length - 1)) {
        if (distance(from, to) > 0)
          this.#lasting.stroke(this.#pixelOf(from), this.#pixelOf(to), 1.5, INK.blue);
        from = to;
      }
    });
  }

  /** A name is left out where it would cover another, or the edge would cut it. */
  async #addPlaces(time: number): Promise<void> {
    const canvas = this.#lasting;
    for (const place of this.#replay.places) {
      if (place.floor !== this.#floor || place.time <= this.#drawnUntil || place.time > time)
        continue;
      const { x, y } = this.#pixelOf(place);
      canvas.disc({ x, y }, 5, INK.green);
      const name = await lettering(place.name, { size: 13, width: 220, bold: true });
      const { width, height } = name;
      const spot = [y + 18, y - 18 - height]
        .map((top) => ({ x: x - width / 2, y: top, width, height }))
        .filter((box) => box.x > 0 && box.x + width < canvas.width)
        .filter((box) => box.y > 0 && box.y + height < canvas.height)
        .find((box) => !this.#labels.some((label) => overlap(label, box)));
      if (!spot) continue;
      this.#labels.push(spot);
      for (const [across, down] of HALO)
        canvas.print(name, { x: spot.x + across, y: spot.y + down }, INK.free);
      canvas.print(name, spot, place.origin === 'landmark' ? INK.muted : INK.green);
    }
  }
}
