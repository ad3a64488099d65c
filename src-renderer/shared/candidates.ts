import type { Candidate, HelpRequest } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { view } from './view.svelte.ts';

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

/** Every robot has a C1, so the map shows those of one question: the one in hand, or else the oldest. */
function questionOnMap(): HelpRequest | undefined {
  const { tool, floor, attendedId } = view;
  const here = live.help.filter(
    (request) => request.kind === 'direction' && request.floor === floor?.name,
  );
  const wantedId = tool?.kind === 'answer' ? tool.requestId : attendedId;
  return here.find(({ id }) => id === wantedId) ?? here[0];
}

/** Those to draw. While the way is asked, they are the ones that a card offers. */
export function candidatesOf(robotId: string): readonly Candidate[] {
  const question = questionOnMap();
  if (question) return question.robotId === robotId ? question.candidates : [];
  const isAsking = live.help.some((request) => request.robotId === robotId);
  return isAsking ? [] : (live.telemetry[robotId]?.candidates ?? []);
}
