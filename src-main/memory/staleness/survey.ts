import { distance, type Point } from '../../geometry/pose.ts';
import { isAlike, type Landmark } from '../../perception/landmarks.ts';
import type { Outline } from '../../perception/outline.ts';
import { hasWord, keywordsOf } from '../words.ts';

/** What was round a place, while the place was at `x, y`. */
export interface Survey extends Point {
  /** Nearest first. */
  landmarks: Landmark[];
  /** Null unless a robot with a laser has stood there. */
  outline: Outline | null;
  /** Whether its landmarks were seen from the spot itself, and not in passing. */
  isFromVisit: boolean;
}

/** A place that is moved further than this leaves its survey and its evidence behind. */
const SAME_SPOT = 1;

export const isSameSpot = (a: Point, b: Point): boolean => distance(a, b) <= SAME_SPOT;

/** What follows one of these in a name says where the place is, and not what. */
export const WHEREABOUTS =
  /\s(?:at|behind|beside|by|(?:closest|nearest)(?: to)?|in|near|next to|on|opposite|outside)\s/i;

const hasNumber = (word: string): boolean => /\d/.test(word);

/**
 * What a place of this name is about: the sofa of "red couch" or of "Sofa by the window", and the
 * sign of "Room 625". "Printer room" is a room, and "Kitchen" is about no one thing unless a sign says it.
 */
export function subjectAmong<Thing extends Pick<Landmark, 'kind' | 'text'>>(
  name: string,
  things: readonly Thing[],
): Thing | undefined {
  if (things.length === 0) return undefined;
  const words = keywordsOf(name.split(WHEREABOUTS)[0]!);
  const noun = words.findLast((word) => !hasNumber(word)) ?? '';
  const isNamed = ({ kind }: Thing): boolean => {
    const called = keywordsOf(kind);
    // Doors open and shut, and a detector knows only the shut ones.
    return kind !== 'door' && hasWord(called.slice(-1), noun);
  };
  const saysIt = (text: string): boolean => {
    const written = keywordsOf(text);
    const numbers = written.filter(hasNumber);
    return numbers.length > 0
      ? numbers.join() === words.filter(hasNumber).join() && words.length <= written.length + 1
      : written.length === words.length && written.every((word) => hasWord(words, word));
  };
  return (
    things.find((thing) => thing.text === null && isNamed(thing)) ??
    things.find(({ text }) => text !== null && saysIt(text))
  );
}

/**
 * A survey with what it lacked filled in from a newer one. What was seen only in passing gives way to
 * the first visit, since from afar a thing's box may hold what stands in front of it. No robot replaces
 * anything else, nor the thing that a place is about if that is `missed`.
 */
export function completed(name: string, old: Survey, fresh: Survey, missed: boolean): Survey {
  const base = old.isFromVisit || !fresh.isFromVisit ? old : fresh;
  const [was, is] = [subjectAmong(name, old.landmarks), subjectAmong(name, fresh.landmarks)];
  const subject = was && is && base === fresh && !missed && isAlike(was, is) ? is : (was ?? is);
  const outline = old.outline ?? fresh.outline;
  if (!subject || base.landmarks.includes(subject))
    return outline === base.outline ? base : { ...base, outline };
  const isAnother = (other: Landmark): boolean =>
    other.kind !== subject.kind || other.text !== subject.text;
  return { ...base, outline, landmarks: [subject, ...base.landmarks.filter(isAnother)] };
}
