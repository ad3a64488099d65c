import type { Candidate } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';

const KINDS: Record<Candidate['kind'], string> = {
  open: 'open floor',
  doorway: 'a doorway',
  frontier: 'the edge of what has been seen',
  upstairs: 'stairs up',
  downstairs: 'stairs down',
  pointed: 'where you pointed',
};

export const describeCandidate = ({ id, kind, state }: Candidate): string =>
  `${id}: ${KINDS[kind]}, ${state}`;

/** While a robot asks, its candidates are those that its card offers. */
export function candidatesOf(robotId: string): readonly Candidate[] {
  const request = live.help.find((request) => request.robotId === robotId);
  if (request) return request.kind === 'direction' ? request.candidates : [];
  return live.telemetry[robotId]?.candidates ?? [];
}
