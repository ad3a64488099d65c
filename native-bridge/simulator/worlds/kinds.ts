import { crc32 } from 'node:zlib';
import type { Pose } from '../../../src-main/geometry/pose.ts';
import { COLOURS, FURNITURE, type Colour, type Size } from './catalogue.ts';
import type { Furniture } from './world.ts';

interface Look {
  size: Size;
  colours: [Colour, ...Colour[]];
}

const BOX: Look = { size: { depth: 0.5, width: 0.5, height: 0.5 }, colours: ['beige', 'grey'] };

export const usualLook = (kind: Furniture['kind']): Look =>
  kind === 'box' ? BOX : FURNITURE[kind];

const RULES: [Furniture['kind'], RegExp][] = [
  ['armchair', /\b(arm ?chair|recliner|lounge chair|easy chair)\b/],
  ['bathtub', /\b(bath ?tub|tub)\b/],
  ['bed', /\b(bed|day ?bed|cot|crib|bunk)\b/],
  ['bench', /\b(bench|pew)\b/],
  ['bin', /\b(bin|dustbin|(trash|garbage|rubbish) ?can|waste ?basket)\b/],
  ['bookshelf', /\b((book)?shel(f|ves|ving)|book ?case|(storage|book) rack)\b/],
  ['cabinet', /\b(cabinet|cupboard|wardrobe|locker|closet)\b/],
  ['chair', /\b(chair|stool|seat)\b/],
  ['charging dock', /\b(charging (dock|station)|docking station)\b/],
  ['coffee table', /\bcoffee table\b/],
  ['counter', /\b(counter|countertop|worktop)\b/],
  ['desk', /\b(desk|cubicle|workstation)\b/],
  ['dresser', /\b(dresser|drawers?|sideboard|(tv|television) stand)\b/],
  ['fridge', /\b(fridge|refrigerator|freezer)\b/],
  ['lamp', /\blamp\b/],
  ['lift', /\b(lift|elevator)\b/],
  ['office chair', /\b(office|desk|swivel|task) chair\b/],
  ['plant', /\b(house)?plant\b/],
  ['printer', /\b(printer|(photo)?copier)\b/],
  ['side table', /\b((bed)?side ?table|end table|night ?stand)\b/],
  ['sink', /\b(sink|(wash)?basin)\b/],
  ['sofa', /\b(sofa|couch|settee)\b/],
  ['table', /\btable\b/],
  ['television', /\b(television|tv)\b/],
  ['toilet', /\btoilet\b/],
  ['vending machine', /\bvending\b/],
  ['washing machine', /\b(washing machine|washer|(clothes|tumble) dryer)\b/],
  ['water cooler', /\bwater (cooler|dispenser)\b/],
  ['whiteboard', /\bwhite ?board\b/],
  // Things that are named after furniture without being any.
  ['box', /\b((dog|cat|pet|flower) bed|(fork|scissor|pallet) lift|wheel chair|dish washer)\b/],
  ['box', /\b(paper|brush|decor|cushion|pillow|cloth|cover|sign|button|panel|remote)\b/],
];

/** `Maker/OfficeChair_02` gives `office chair`. */
export const wordsOf = (name: string): string =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase();

/** An English name ends with what the thing is, so the last match wins, and then the longest. */
export function kindNamed(name: string): Furniture['kind'] {
  const words = wordsOf(name);
  const [best] = RULES.flatMap(([kind, rule]) => {
    const match = rule.exec(words);
    return match ? { kind, start: match.index, end: match.index + match[0].length } : [];
  }).sort((a, b) => b.end - a.end || a.start - b.start);
  return best?.kind ?? 'box';
}

const colourNamed = (name: string): Colour | undefined =>
  wordsOf(name)
    .replace('gray', 'grey')
    .split(' ')
    .find((word): word is Colour => Object.hasOwn(COLOURS, word));

export const floorColour = (material: string): Colour =>
  /wood|oak|parquet|brown/i.test(material) ? 'beige' : 'grey';

/** A piece for a model's name. Copies of one model get one colour. */
export function pieceNamed(name: string, pose: Pose, kind = kindNamed(name)): Furniture {
  const { size, colours } = usualLook(kind);
  return {
    ...pose,
    kind,
    size,
    colour: colourNamed(name) ?? colours[crc32(name) % colours.length]!,
  };
}
