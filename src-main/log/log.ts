import { join } from 'node:path';
import { inspect } from 'node:util';
import { messageOf } from '../api/errors.ts';
import { redact } from './redaction.ts';
import { Repeats } from './repeats.ts';
import { RotatingFile, type Rotation } from './rotating-file.ts';

// A process owns one data directory, so it has one log. Until that is open, only stderr is written.

const ROTATION: Rotation = { bytesEach: 5 * 2 ** 20, files: 5 };
/** Of one kind, in a minute. */
const MOST = { sameEvent: 30, sameTrouble: 3 };

type Level = 'info' | 'warn' | 'error';
type Fields = Record<string, unknown>;

let file: RotatingFile | null = null;
let linesLost = 0;

const report = (of: string, times: number) => write('warn', 'log.repeated', { of, times });
// Apart, so that a storm of faults cannot crowd out a Stop.
const events = new Repeats(report);
const troubles = new Repeats(report);

function write(level: Level, event: string, fields: Fields): void {
  if (!file) return;
  const entry = { time: new Date(), level, event, ...fields, linesLost: linesLost || undefined };
  const line = JSON.stringify(entry, (_, value: unknown) =>
    typeof value === 'string' ? redact(value) : value,
  );
  linesLost = file.append(line) ? 0 : linesLost + 1;
}

/** Troubles that differ only in their numbers are one kind. */
const isNews = (message: string): boolean =>
  !file || troubles.admits(redact(message).slice(0, 200).replace(/\d+/g, 'N'), MOST.sameTrouble);

export const log = {
  get isOpen(): boolean {
    return file !== null;
  },

  /** Something that happened, for the file alone. */
  event(event: string, fields: Fields = {}): void {
    if (file && events.admits(`${event} ${JSON.stringify(fields)}`, MOST.sameEvent))
      write('info', event, fields);
  },

  /** Somebody was turned away, which is for the file alone too. */
  refusal(message: string, fields: Fields): void {
    if (isNews(message)) write('warn', 'access.refused', { message, ...fields });
  },

  /** Trouble with a known cause. */
  warning(message: string): void {
    if (!isNews(message)) return;
    console.error(redact(message));
    write('warn', 'warning', { message: message.replace(/^warning: /, '') });
  },

  /** What should never happen, with its stack and its causes. */
  fault(error: unknown, fields: Fields = {}): void {
    if (!isNews(messageOf(error))) return;
    const stack = inspect(error);
    // A terminal colours an error, but not its text.
    console.error(redact(stack) === stack ? error : redact(stack));
    write('error', 'fault', { message: messageOf(error), stack, ...fields });
  },
};

/** Node prints this one itself, as it ends the process. */
const noteCrash = (error: unknown): void =>
  write('error', 'console.crashed', { message: messageOf(error), stack: inspect(error) });

/** Returns what closes it. */
export function openLog(dataDirectory: string, rotation = ROTATION): () => void {
  file = new RotatingFile(join(dataDirectory, 'logs'), rotation);
  process.on('uncaughtExceptionMonitor', noteCrash);
  return () => {
    process.off('uncaughtExceptionMonitor', noteCrash);
    for (const repeats of [events, troubles]) repeats.endWindow();
    file = null;
  };
}
