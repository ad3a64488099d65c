import type { HoldupCause, StuckSpot } from '../../../src-main/api/insight-methods.ts';
import { coordinates } from '../../shared/format.ts';

const CAUSES: Record<HoldupCause, string> = {
  door: 'Closed door',
  obstacle: 'Obstacle',
  robot: 'Another robot',
  stalled: 'No headway',
  stack: 'Its own navigation failed',
  noWay: 'No way on the map',
  manoeuvre: 'Move cut short',
};

export const nameOf = (spot: StuckSpot): string =>
  spot.near === null ? `At ${coordinates(spot)}` : `Near ${spot.near}`;

export const causesOf = ({ causes }: StuckSpot): string =>
  causes
    .map(({ cause, count }) => (causes.length > 1 ? `${CAUSES[cause]} ${count}` : CAUSES[cause]))
    .join(' · ');
