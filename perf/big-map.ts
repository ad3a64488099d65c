import { join } from 'node:path';
import { putLast, scratchFolder, startNode } from './stage.ts';

export const GROW_EVERY_MS = 2500;

/** A robot with a map of 4000 × 4000 cells. `grow` has it publish the map again, drawn a metre further. */
export async function startBigMap(): Promise<{ url: string; grow: () => void }> {
  const script = join(import.meta.dirname, 'far-ends/big-map.ts');
  const { child, lines } = await startNode([script, scratchFolder()], 1);
  putLast(child);
  return { url: lines[0]!, grow: () => void child.send('grow') };
}
