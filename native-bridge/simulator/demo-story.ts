import type { Suggestion } from '../../src-main/api/records.ts';

/** Three tasks that show a newcomer round the demo lab, in this order. */
export const DEMO_STORY: Suggestion[] = [
  {
    goal: 'Go to the lift',
    note: 'The robot has never seen the lift, so it asks you the way and remembers what it passes.',
    hint: { x: 34.84, y: 10.4, label: 'The lift is here' },
  },
  {
    goal: 'Return to room 625',
    note: 'The door has swung shut since the robot left, so it asks you to have it opened.',
  },
  {
    goal: 'Go to the glass office',
    note: 'The robot saw this office on its way to the lift, so it asks nothing, even after a restart.',
  },
];
