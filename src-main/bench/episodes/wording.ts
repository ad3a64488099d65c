import { labelOf } from '../../../native-bridge/simulator/referee/objective.ts';
import type { Furniture, World } from '../../../native-bridge/simulator/worlds/world.ts';
import { distance } from '../../geometry/pose.ts';

// How goals are put into words.

/** A piece is "the nearest" to something only by this many metres or more. */
const CLEARLY_NEARER = 0.25;

/** A side table is a table, and an office chair a chair. */
export const isOfCategory = ({ kind }: Furniture, category: string): boolean =>
  kind === category || kind.endsWith(` ${category}`);

export const anyOf = (category: string): string =>
  `Find ${/^[aeiou]/.test(category) ? 'an' : 'a'} ${category}.`;

export const PICTURE_WORDS = 'Find the thing in the photo.';

/** The other pieces that its colour and kind would describe. */
export const lookAlikesOf = (piece: Furniture, furniture: readonly Furniture[]): Furniture[] =>
  furniture.filter(
    (other) => other !== piece && other.colour === piece.colour && isOfCategory(other, piece.kind),
  );

/** Words that fit this piece alone; null if it has none. */
export function descriptionOf(piece: Furniture, furniture: readonly Furniture[]): string | null {
  const rivals = lookAlikesOf(piece, furniture);
  if (rivals.length === 0) return `Find the ${labelOf(piece)}.`;
  const others = furniture.filter(({ kind }) => kind !== 'box' && kind !== piece.kind);
  const gap = (from: Furniture, category: string): number =>
    Math.min(...others.filter((it) => isOfCategory(it, category)).map((it) => distance(it, from)));
  const [landmark] = [...new Set(others.map(({ kind }) => kind))]
    .filter((kind) => rivals.every((rival) => gap(rival, kind) > gap(piece, kind) + CLEARLY_NEARER))
    .sort((a, b) => gap(piece, a) - gap(piece, b));
  return landmark ? `Find the ${labelOf(piece)} nearest to the ${landmark}.` : null;
}

const describable = new WeakMap<World, Furniture[]>();

export function describablePieces(world: World): Furniture[] {
  const { furniture } = world;
  const pieces =
    describable.get(world) ??
    furniture.filter((piece) => piece.kind !== 'box' && descriptionOf(piece, furniture));
  describable.set(world, pieces);
  return pieces;
}
