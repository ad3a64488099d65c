import FlatQueue from 'flatqueue';
import type { CostMap } from '../cost-map.ts';
import { COMFORT_MARGIN, octile } from '../planner.ts';
import type { Point } from '../pose.ts';
import { ownTurn } from '../turns.ts';
import { Blocks } from './blocks.ts';
import { costOfWay, type LegCost } from './leg-cost.ts';

/** Few, since a block's clearances may not have been worked out yet. */
const BLOCKS_PER_TURN = 1000;

/** A* over blocks. Every leg that it returns has room. Points are in cells. */
export async function searchBlocks(
  map: CostMap,
  start: Point,
  goal: Point,
  radius: number,
  legCost: LegCost,
): Promise<Point[] | null> {
  const { resolution } = map.lattice;
  const blocks = new Blocks(map, radius);
  const { columns, rows, xs, ys, spares } = blocks;
  const [last, first] = [blocks.pin(goal), blocks.pin(start)];
  if (first === last) return null;
  const isSettled = new Uint8Array(xs.length);
  const costs = new Float32Array(xs.length).fill(Infinity);
  const previous = new Int32Array(xs.length);
  /** For a block that is reached through a gap with no straight way, the cells that lead to it. */
  const threads = new Map<number, Point[]>();
  const queue = new FlatQueue<number>();
  const [from, to] = [
    { x: start.x, y: start.y },
    { x: goal.x, y: goal.y },
  ];

  function offer(block: number, next: number, isDiagonal: boolean): void {
    to.x = xs[next]!;
    to.y = ys[next]!;
    const most = costs[next]! - costs[block]!;
    let cost = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    if (cost >= most) return;
    const isInTheOpen = spares[block]! + spares[next]! - cost * resolution >= 2 * COMFORT_MARGIN;
    if (!isInTheOpen) cost = legCost(from, to);
    const thread = cost === Infinity && !isDiagonal && blocks.thread(from, to);
    if (thread) cost = costOfWay([from, ...thread, to], legCost);
    if (cost >= most) return;
    if (thread) threads.set(next, thread);
    else if (most < Infinity) threads.delete(next);
    costs[next] = costs[block]! + cost;
    previous[next] = block;
    queue.push(next, costs[next] + octile(goal.x - to.x, goal.y - to.y));
  }

  function expand(block: number): void {
    isSettled[block] = 1;
    from.x = xs[block]!;
    from.y = ys[block]!;
    const column = block % columns;
    const row = (block - column) / columns;
    for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
        const next = y * columns + x;
        if (isSettled[next]) continue;
        if (xs[next] === 0) blocks.read(x, y);
        if (spares[next]! >= 0) offer(block, next, x !== column && y !== row);
      }
    }
  }

  costs[first] = 0;
  for (let block: number | undefined = first, expanded = 1; block !== last; block = queue.pop()) {
    if (block === undefined) return null;
    if (isSettled[block]) continue;
    expand(block);
    if (expanded++ % BLOCKS_PER_TURN === 0) await ownTurn();
  }
  const way: Point[][] = [];
  for (let block = last; block !== first; block = previous[block]!)
    way.push([...(threads.get(block) ?? []), { x: xs[block]!, y: ys[block]! }]);
  return [start, ...way.reverse().flat()];
}
