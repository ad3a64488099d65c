import type { Door } from '../../../src-main/api/records.ts';

/** Each way of drawing a door: its class in lines.css, and its name in the legend. */
export const DOOR_LOOKS = {
  'door-open': 'Open door',
  'door-closed': 'Closed door',
  'door-unknown': 'Unseen door',
  'door-suggested': 'Possible door',
};

export const lookOf = ({ status, state }: Door): keyof typeof DOOR_LOOKS =>
  `door-${status === 'suggested' ? status : state}`;

export const nameOf = ({ name, rmfName, status }: Door): string =>
  name || (rmfName ?? (status === 'suggested' ? 'Possible door' : 'Door'));
