import sharp from 'sharp';
import { isOccupied, UNKNOWN } from '../../geometry/grid.ts';
import { unpackGrid } from '../../geometry/packed-grid.ts';
import { simplifyPath } from '../../geometry/path.ts';
import { degrees, fromFrame, type Point, type Pose } from '../../geometry/pose.ts';
import type { ScoredGoal } from '../scores/episode.ts';
import { pathOf } from '../scores/paths.ts';
import type { RunHeader, Spot, Target } from '../trial.ts';
import { html, type Markup } from './markup.ts';

type World = RunHeader['worlds'][number];

/** A slate that shows on light and on dark, so one picture serves both. */
const INK = { r: 125, g: 135, b: 153 };
const OPACITY = { occupied: 210, unknown: 50 };
const MAX_PIXELS_ACROSS = 4096;
/** Of a view's width to its height. */
const ASPECT = 4 / 3;
/** Metres. */
const LEAST_HEIGHT = 6;
const SIMPLIFY = 0.015;

const short = (value: number): number => Number(value.toFixed(2));
const placed = ({ x, y, yaw }: Pose): string =>
  `translate(${short(x)} ${short(y)}) rotate(${degrees(yaw).toFixed(3)})`;

async function mapImage({ map }: World, index: number): Promise<Markup> {
  const { width, height, resolution, origin, cells } = unpackGrid(map);
  const opacity = Uint8Array.from(cells, (cell) =>
    isOccupied(cell) ? OPACITY.occupied : cell === UNKNOWN ? OPACITY.unknown : 0,
  );
  const scale = Math.min(1, MAX_PIXELS_ACROSS / Math.max(width, height));
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const mask = await sharp(opacity, { raw: { width, height, channels: 1 } })
    .resize({ ...size, fit: 'fill' })
    .png()
    .toBuffer();
  const png = await sharp({ create: { ...size, channels: 3, background: INK } })
    .joinChannel(mask)
    .png()
    .toBuffer();
  // The grid's first row is its bottom one, which is right as it is in a view whose y points up.
  return html`<g id="map-${index}" transform="${placed(origin)} scale(${resolution})"
    ><rect class="floor" width="${width}" height="${height}" /><image
      width="${width}"
      height="${height}"
      preserveAspectRatio="none"
      href="data:image/png;base64,${png.toString('base64')}"
  /></g>`;
}

/** Each world's map, once, for every view of it to refer to. */
export const mapLibrary = async (worlds: World[]): Promise<Markup> =>
  html`<svg class="library" aria-hidden="true">
    <defs>${await Promise.all(worlds.map(mapImage))}</defs>
  </svg>`;

const cornersOf = (target: Target): Point[] =>
  [-0.5, 0.5].flatMap((along) =>
    [-0.5, 0.5].map((across) =>
      fromFrame(target, { x: along * target.depth, y: across * target.width }),
    ),
  );

/** The part of the world that holds the paths and, for each goal, the target that they lead to. */
function viewOf(goals: ScoredGoal[]) {
  const points = goals.flatMap(({ start, trajectory, reference, goal }) => {
    const end = pathOf(reference).at(-1) ?? start;
    const gap = ({ x, y }: Point) => Math.hypot(x - end.x, y - end.y);
    const nearest = goal.targets.toSorted((a, b) => gap(a) - gap(b)).slice(0, 1);
    return [start, ...pathOf(trajectory), ...pathOf(reference), ...nearest.flatMap(cornersOf)];
  });
  const extent = (axis: 'x' | 'y') => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
    return { middle: (low + high) / 2, span: high - low };
  };
  const [x, y] = [extent('x'), extent('y')];
  const height = Math.max(LEAST_HEIGHT, 1.2 * Math.max(y.span, x.span / ASPECT) + 1);
  const width = height * ASPECT;
  return { left: x.middle - width / 2, top: -y.middle - height / 2, width, height };
}

const line = (kind: string, spots: Spot[]): Markup => {
  const points = simplifyPath(pathOf(spots), SIMPLIFY).map(({ x, y }) => [short(x), short(y)]);
  return html`<polyline class="${kind}" points="${points.join(' ')}" />`;
};

function targetMark(target: Target, unit: number): Markup {
  const isPoint = target.depth === 0 && target.width === 0;
  const least = (isPoint ? 6 : 1.5) * unit;
  const [depth, width] = [Math.max(target.depth, least), Math.max(target.width, least)];
  return html`<rect
    class="target"
    transform="${placed(target)}"
    x="${short(-depth / 2)}"
    y="${short(-width / 2)}"
    width="${short(depth)}"
    height="${short(width)}"
    rx="${isPoint ? short(depth) : 0}"
    ><title>${target.label}</title></rect
  >`;
}

function endMark(
  { trajectory, start, success }: ScoredGoal,
  unit: number,
  number?: number,
): Markup {
  const { x, y } = pathOf(trajectory).at(-1) ?? start;
  return html`<g
    class="end ${success ? 'reached' : 'missed'}"
    transform="translate(${short(x)} ${short(y)}) scale(${unit.toFixed(3)} ${(-unit).toFixed(3)})"
    ><circle r="${number ? 3.4 : 1.7}" />${number && html`<text y="1.5">${number}</text>`}</g
  >`;
}

function scaleBar({ left, top, width, height }: ReturnType<typeof viewOf>): Markup {
  const metres = [100, 50, 20, 10, 5, 2].find((length) => length < width / 5) ?? 1;
  const unit = height / 100;
  const length = short(metres / unit);
  return html`<g
    class="scale"
    transform="translate(${short(left)} ${short(top)}) scale(${unit.toFixed(4)})"
    ><rect
      x="2"
      y="90.5"
      width="${length + 13 + 3 * String(metres).length}"
      height="8"
      rx="1.5"
    /><path d="M4 94v2h${length}v-2" /><text x="${length + 6}" y="96.5">${metres} m</text></g
  >`;
}

/** The goals of one episode, on the map of the world with this index. */
export function trajectoryView(goals: ScoredGoal[], world: number): Markup {
  const view = viewOf(goals);
  // Marks keep their size on the page, however much of the world is in view.
  const unit = view.height / 100;
  const box = [view.left, view.top, view.width, view.height].map(short).join(' ');
  const layer = (draw: (goal: ScoredGoal, index: number) => Markup | Markup[]) =>
    goals.map((goal, i) =>
      goals.length > 1 ? html`<g data-goal="${i}">${draw(goal, i)}</g>` : draw(goal, i),
    );
  return html`<svg class="view" viewBox="${box}" role="img" aria-label="The trajectory on its map">
    <g transform="scale(1 -1)">
      <use href="#map-${world}" />
      ${layer(({ goal }) => goal.targets.map((target) => targetMark(target, unit)))}
      ${layer(({ reference }) => line('reference', reference))}
      ${layer(({ trajectory, success }) => line(success ? 'trajectory' : 'trajectory missed', trajectory))}
      <g class="start" transform="${placed(goals[0]!.start)} scale(${unit.toFixed(3)})">
        <path d="M3.6 0L-2.4 2.6L-1 0L-2.4 -2.6z" />
      </g>
      ${layer((goal, i) => endMark(goal, unit, goals.length > 1 ? i + 1 : undefined))}
    </g>
    ${scaleBar(view)}
  </svg>`;
}
