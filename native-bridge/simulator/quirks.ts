/** Faults of real bridges, stacks and bases that a simulated robot can be given. */
export const QUIRKS = [
  'blocking-goals',
  'slow-acceptance',
  'no-status',
  'humble',
  'loose-goals',
  'unlatched-map',
  'inertia',
] as const;

export type Quirk = (typeof QUIRKS)[number];
