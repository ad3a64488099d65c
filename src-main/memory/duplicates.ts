import type { Duplicates } from '../api/curation.ts';
import type { Place } from '../api/records.ts';
import { cellAt, isOccupied, UNKNOWN, type Grid } from '../geometry/grid.ts';
import { distance, type Point } from '../geometry/pose.ts';
import type { Floors } from './floors.ts';
import type { Maps } from './maps.ts';
import { pacing } from './pace.ts';
import type { PlaceBatches, PlaceName } from './place-batches.ts';
import type { Places } from './places.ts';
import { isTypoOf } from './search/spellings.ts';
import { keywordsOf, literalOf, runTogether, synonymsOf } from './words.ts';

/** Metres. Two robots may each save a room from another of its corners. */
const REACH = 3;
/** As many as can be merged at once. */
const LARGEST_GROUP = 100;
/** The groups in one tile, and the members of one group, that a place is compared with. */
const MOST_COMPARED = 8;
const NEIGHBOURS = [0, -1, 1].flatMap((across) => [0, -1, 1].map((up) => [across, up]));
const FILLER = new Set('area corner no number room spot station zone 口 室 处'.split(' '));

interface Parts {
  batches: PlaceBatches;
  floors: Floors;
  maps: Maps;
  places: Places;
}

interface Name {
  words: string[];
  /** The words in no order. */
  bag: string;
  /** With a number or a lone letter: what tells "Room 12" from "Room 13", and "Lab A" from "Lab". */
  labels: string;
  /** What it is: "printer" of "red printer by the door". */
  head: string | undefined;
}

/** With each form of its name worked out once, since it is compared with hundreds. */
type Candidate = Point & { id: string; names: Name[]; literal: string; joined: string };

interface Group {
  members: Candidate[];
  likeness: string;
}

/** Groups of active places that seem to be one: alike in name, near each other, and with no wall between. */
export async function findDuplicates(
  { batches, floors, maps, places }: Parts,
  { floor, limit }: { floor?: string; limit: number },
): Promise<Duplicates[]> {
  const found: Group[] = [];
  for (const { id } of floor === undefined ? floors.list() : [floors.named(floor)]) {
    if (found.length >= limit) break;
    const { published, known = null } = (await maps.load(floors.mapOf(id))) ?? {};
    found.push(
      ...(await groupsAmong(batches.byName(id), published ?? known)).slice(0, limit - found.length),
    );
  }
  const pace = pacing();
  const duplicates: Duplicates[] = [];
  for (const { members, likeness } of found) {
    const span = Math.max(...members.flatMap((a) => members.map((b) => distance(a, b))));
    duplicates.push({
      places: members.map(({ id }) => places.get(id)).sort(byWorth),
      reason: `${likeness}, ${span < 0.05 ? 'at the same spot' : `within ${span.toFixed(1)} m`}.`,
    });
    await pace();
  }
  return duplicates;
}

/** An operator's word first, then what has been proved by a visit, then the fullest, then the oldest. */
const WORTH: ((place: Place) => boolean | number)[] = [
  ({ doubt }) => doubt === null,
  ({ origin }) => origin === 'operator',
  ({ visitedAt }) => visitedAt !== null,
  ({ photos }) => photos.length,
  ({ description }) => description !== '',
];

const byWorth = (a: Place, b: Place): number =>
  WORTH.map((worth) => Number(worth(b)) - Number(worth(a))).find((order) => order !== 0) ?? 0;

/** In order of name, a place's likeliest partners are the latest groups in its tiles. */
async function groupsAmong(byName: Iterable<PlaceName>, map: Grid | null): Promise<Group[]> {
  const pace = pacing();
  const groups: Group[] = [];
  const byTile = new Map<string, Group[]>();
  const tileOf = ({ x, y }: Point, across = 0, up = 0): string =>
    `${Math.floor(x / REACH) + across} ${Math.floor(y / REACH) + up}`;

  for (const stored of byName) {
    await pace();
    const place = candidateOf(stored);
    const fits = (other: Candidate): boolean =>
      (place.x - other.x) ** 2 + (place.y - other.y) ** 2 <= REACH ** 2 &&
      likenessOf(place, other) !== undefined &&
      !(map && hasWallBetween(map, place, other));
    const isOpen = ({ members }: Group): boolean =>
      members.length < LARGEST_GROUP &&
      members.every((member, index) => index >= MOST_COMPARED || fits(member));
    let group: Group | undefined;
    for (const [across, up] of NEIGHBOURS)
      group ??= byTile
        .get(tileOf(place, across, up))
        ?.slice(-MOST_COMPARED * 4)
        .find(isOpen);
    if (group) {
      const likeness = likenessOf(place, group.members[0]!)!;
      group.likeness = [likeness, ''].includes(group.likeness) ? likeness : 'Like names';
      group.members.push(place);
    } else {
      const inTile = byTile.get(tileOf(place)) ?? [];
      groups.push({ members: [place], likeness: '' });
      inTile.push(groups.at(-1)!);
      byTile.set(tileOf(place), inTile);
    }
  }
  const age = ({ id }: Candidate): number => Number(id.slice(1));
  return groups
    .filter(({ members }) => members.length > 1)
    .map((group) => ({ ...group, members: group.members.sort((a, b) => age(a) - age(b)) }));
}

function candidateOf({ id, name, aliases, x, y }: PlaceName): Candidate {
  const literal = literalOf(name);
  const names = [name, ...aliases].map(nameOf);
  return { id, x, y, names, literal, joined: runTogether(literal.split(/[ -]/)) };
}

function nameOf(text: string): Name {
  const tellingWords = (part: string): string[] => {
    const all = keywordsOf(part).map((word) => synonymsOf(word)[0]!);
    const telling = all.filter((word) => !FILLER.has(word));
    return telling.length > 0 ? telling : all;
  };
  const words = tellingWords(text);
  const [thing = text] = text.split(/\s(?:at|behind|beside|by|in|near|next to|on|outside)\s/i);
  const told = words.length > 0 ? words : [literalOf(text)];
  return {
    words: told,
    bag: told.toSorted().join(' '),
    labels: (words.join(' ').match(/\d[\d.]*[a-z]?\b|\d+|\b[a-z]\b/g) ?? []).join(' '),
    head: (thing === text ? words : tellingWords(thing)).at(-1),
  };
}

function likenessOf(a: Candidate, b: Candidate): string | undefined {
  const [first, second] = [a.names[0]!, b.names[0]!];
  if (a.literal === b.literal) return 'The same name';
  if (first.labels !== second.labels && first.labels !== '' && second.labels !== '')
    return undefined;
  if (areSame(first, second) || a.joined === b.joined) return 'The same name in other words';
  if (a.names.some((mine) => b.names.some((theirs) => areSame(mine, theirs))))
    return 'One has the name of another as an alias';
  if (first.labels !== second.labels) return undefined;

  const onlyFirst = first.words.filter((word) => !second.words.includes(word));
  const onlySecond = second.words.filter((word) => !first.words.includes(word));
  if (onlyFirst.length === 1 && onlySecond.length === 1 && isSlip(onlyFirst[0]!, onlySecond[0]!))
    return 'Names one letter apart';
  const isWithin = onlyFirst.length === 0 || onlySecond.length === 0;
  return isWithin && first.head === second.head ? 'One name is part of another' : undefined;
}

const areSame = (a: Name, b: Name): boolean => a.labels === b.labels && a.bag === b.bag;

/** Short words are one letter from other true words, as "hall" is from "wall"; a swap seldom makes one. */
function isSlip(a: string, b: string): boolean {
  const lettersOf = (word: string): string => Array.from(word).sort().join('');
  const isTelling = Math.max(a.length, b.length) >= 5 || lettersOf(a) === lettersOf(b);
  return isTelling && !/\d/.test(a + b) && isTypoOf(a, b);
}

/** A place that was marked on the thing itself stands in an obstacle, which is no wall. */
function hasWallBetween(map: Grid, from: Point, to: Point): boolean {
  const steps = Math.ceil((2 * distance(from, to)) / map.resolution);
  const blocked = Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / Math.max(1, steps);
    const spot = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return isOccupied(map.cells[cellAt(map, spot)] ?? UNKNOWN);
  });
  return blocked.slice(blocked.indexOf(false), blocked.lastIndexOf(false)).includes(true);
}
