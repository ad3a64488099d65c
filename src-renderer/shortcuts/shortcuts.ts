import { live } from '../client/live.svelte.ts';
import { goToCard, stepThroughCards } from '../help/focus.ts';
import { focusOn } from '../shared/focus.ts';
import { view } from '../shared/view.svelte.ts';

export interface Shortcut {
  keys: string[];
  does: string;
  /** Absent where the screen that it belongs to hears the key itself. */
  act?: (key: string) => unknown;
}

function stepThroughRobots(step: number): void {
  const index = live.robots.findIndex(({ id }) => id === view.robot?.id);
  const next = live.robots.at((index + step) % live.robots.length);
  if (next) view.chooseRobot(next.id);
}

function searchPlaces(): Promise<void> {
  view.memoryTab = 'Places';
  view.placeId = null;
  return focusOn('.memory input[type=search]');
}

/** Every key of the console, as the sheet lists them. */
export const SHORTCUTS: Record<string, Shortcut[]> = {
  Anywhere: [
    { keys: ['Shift+Esc'], does: 'Stop all robots, even while typing' },
    { keys: ['Q'], does: 'Go to the oldest question', act: () => goToCard() },
    {
      keys: ['J', 'K'],
      does: 'Next or previous question',
      act: (key) => stepThroughCards(key === 'j' ? 1 : -1),
    },
    {
      keys: ['[', ']'],
      does: 'Previous or next robot',
      act: (key) => stepThroughRobots(key === ']' ? 1 : -1),
    },
    {
      keys: ['T'],
      does: 'Give the robot a task',
      act: () => focusOn('.robots form :is(textarea, input:not([type=file]))'),
    },
    { keys: ['/'], does: 'Search the places', act: searchPlaces },
    { keys: ['I'], does: 'Insight', act: () => view.open('insight') },
    { keys: [','], does: 'Settings', act: () => view.open('settings') },
    { keys: ['?'], does: 'This sheet', act: () => view.open('shortcuts') },
    { keys: ['Esc'], does: 'Close a dialog, or leave a map tool' },
  ],
  'In a replay': [
    { keys: ['Space'], does: 'Play or pause' },
    { keys: ['←', '→'], does: 'Five seconds back or on' },
    { keys: [',', '.'], does: 'Previous or next decision' },
    { keys: ['<', '>'], does: 'Slower or faster' },
  ],
  'On a question': [
    { keys: ['Y', 'N'], does: 'Yes or no; opened or not' },
    { keys: ['1–9', '0'], does: 'Send it to C1 to C9, or C10' },
    { keys: ['U'], does: 'I don’t know' },
    { keys: ['O'], does: 'Open a door that has a motor' },
    { keys: ['E'], does: 'Use the earlier answer' },
    { keys: ['R'], does: 'Type a reply; Esc leaves the box' },
    { keys: ['M', 'P'], does: 'Point on the map, or on a photo' },
  ],
  Pointing: [
    { keys: ['Arrows'], does: 'Aim' },
    { keys: ['Enter'], does: 'Point there' },
    { keys: ['1–4'], does: 'Another photo' },
  ],
  'Driving by hand': [{ keys: ['Arrows', 'WASD'], does: 'Drive while held' }],
};
