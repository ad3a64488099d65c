import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Menu, Tray } from 'electron';
import type { LiveState } from '../../api/events.ts';
import { count, printable } from '../cli/output.ts';
import { activityOf, openQuestions, robotsUnderWay, type Activity } from '../desktop/activity.ts';
import { ICON_FOLDER } from '../package-files.ts';
import type { Commands } from './commands.ts';
import { SEPARATOR } from './menu.ts';

const LONGEST_LABEL = 70;

const ACTIVITIES: Record<Activity, string> = {
  offline: 'offline',
  stopping: 'stopping…',
  stopped: 'stopped',
  'by hand': 'driven by hand',
  moving: 'on a task',
  waiting: 'waiting',
  idle: 'idle',
};

interface Summary {
  look: 'calm' | 'asking' | 'offline';
  headline: string;
  robots: string[];
  questions: string[];
}

const OFFLINE: Summary = {
  look: 'offline',
  headline: 'The console is not answering',
  robots: [],
  questions: [],
};

function summarise(state: LiveState): Summary {
  const questions = openQuestions(state).map(({ asker, question }) => `${asker} asks: ${question}`);
  const underWay = robotsUnderWay(state).length;
  const robots = underWay > 0 ? `${count(underWay, 'robot')} under way` : 'No robot under way';
  const isAsking = questions.length > 0;
  return {
    look: isAsking ? 'asking' : 'calm',
    headline: isAsking ? `${robots}, ${count(questions.length, 'question')}` : robots,
    robots: state.robots.map((robot) => `${robot.name}: ${ACTIVITIES[activityOf(robot, state)]}`),
    questions,
  };
}

/** One short line. In a menu, a lone ampersand would mark an access key. */
function labelOf(text: string): string {
  const letters = Array.from(printable(text));
  const cut = letters.length > LONGEST_LABEL ? '…' : '';
  return letters.slice(0, LONGEST_LABEL).join('').replaceAll('&', '&&') + cut;
}

/** macOS colours an image to suit its menu bar if its name ends in Template. */
const iconOf = ({ look }: Summary): string =>
  join(ICON_FOLDER, `tray-${look}${process.platform === 'darwin' ? 'Template' : ''}.png`);

export class StatusTray {
  readonly #tray = new Tray(iconOf(OFFLINE));
  readonly #name: string;
  readonly #commands: Commands;
  #shown: Summary | undefined;

  constructor(name: string, commands: Commands) {
    this.#name = name;
    this.#commands = commands;
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', () => commands.show());
    this.update(undefined);
  }

  update(state: LiveState | undefined): void {
    const summary = state ? summarise(state) : OFFLINE;
    // A new menu closes the one that the operator has open.
    if (isDeepStrictEqual(summary, this.#shown)) return;
    this.#shown = summary;

    const { show, stopAll, startConsole, quit } = this.#commands;
    const { headline, robots, questions } = summary;
    this.#tray.setImage(iconOf(summary));
    this.#tray.setToolTip(`${this.#name}\n${headline}`);
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Stop all', click: stopAll },
        { label: `Show ${this.#name}`, click: () => show() },
        SEPARATOR,
        ...[headline, ...robots].map((line) => ({ label: labelOf(line), enabled: false })),
        ...questions.map((line) => ({ label: labelOf(line), click: () => show('help') })),
        ...(state ? [] : [{ label: 'Start the console', click: startConsole }]),
        SEPARATOR,
        { label: 'Quit', click: quit },
      ]),
    );
  }
}
