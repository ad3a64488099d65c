import type { MethodName, ValidInput } from '../../src-main/api/methods.ts';
import { operator } from '../shared/operator.svelte.ts';

type Authored = {
  [M in MethodName]: ValidInput<M> extends { author: string } ? M : never;
}[MethodName];

/** The compiler keeps this list whole. The methods' own schemas would bring zod into the page. */
const AUTHORED: Record<Authored, true> = {
  'alignments.accept': true,
  'alignments.newFloor': true,
  'alignments.rollBack': true,
  'answers.reconcile': true,
  'answers.retract': true,
  'doors.open': true,
  'floors.import': true,
  'floors.rename': true,
  'help.answer': true,
  'journal.undo': true,
  'photos.erase': true,
  'places.create': true,
  'places.edit': true,
  'places.import': true,
  'places.merge': true,
  'places.restore': true,
  'places.retire': true,
  'places.saveHere': true,
  'places.update': true,
  'review.keep': true,
  'review.update': true,
  'tasks.eraseViews': true,
};

/** Adds the operator's name to the input of a method that takes an author. */
export const signed = (method: MethodName, input: object): object =>
  method in AUTHORED ? { author: operator.name, ...input } : input;
