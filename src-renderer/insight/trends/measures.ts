import type { Figures, TaskFigures } from '../../../src-main/api/insight-methods.ts';
import { amount, compact, counted, duration } from '../../shared/format.ts';
import { evenStep, timeStep } from './axis.ts';

/** Which tasks a line or a set of bars is of. */
export interface Group {
  key: 'all' | 'firstVisits' | 'revisits';
  name: string;
}

export const ALL: Group = { key: 'all', name: 'All tasks' };
export const VISITS: Group[] = [
  { key: 'firstVisits', name: 'First visits' },
  { key: 'revisits', name: 'Revisits' },
];

interface Unit {
  /** A value in words, and as an axis has it. */
  format: (value: number) => string;
  tick: (value: number) => string;
  /** The round step between an axis's three lines. */
  step: (half: number) => number;
}

export interface Measure {
  name: string;
  meaning: string;
  unit: Unit;
  /** Counts are bars. */
  shape: 'bars' | 'line';
  hue: 'blue' | 'green' | 'amber';
  /** Whether first visits and revisits have one each. */
  isOfTasks: boolean;
  /** Null is a gap. */
  of: (figures: Figures, group: Group) => number | null;
  /** What a gap is called. */
  gap: (figures: Figures, group: Group) => string;
  note: (figures: Figures) => string;
  /** Whether a day gets a cross, for something that its value leaves out. */
  isCrossed?: (figures: Figures) => boolean;
}

const number = (value: number, maximumFractionDigits = 0): string =>
  value.toLocaleString('en-GB', { maximumFractionDigits });

/** Never 100% while a task has failed, nor 0% while one has succeeded. */
function share(value: number): string {
  const percent = Math.round(value * 100);
  return `${value > 0 && value < 1 ? Math.min(99, Math.max(1, percent)) : percent}%`;
}

function timeTick(seconds: number): string {
  if (seconds < 60) return `${number(seconds)} s`;
  return seconds < 3600 ? `${number(seconds / 60, 1)} min` : `${number(seconds / 3600, 1)} h`;
}

export const time = (seconds: number): string =>
  seconds < 9.95 ? `${number(seconds, 1)} s` : duration(Math.round(seconds));

const COUNT: Unit = { format: number, tick: compact, step: (half) => Math.ceil(evenStep(half)) };
const MEAN: Unit = {
  format: (mean) => mean.toFixed(mean < 1 ? 2 : 1),
  tick: compact,
  step: evenStep,
};
const SHARE: Unit = { format: share, tick: share, step: () => 0.5 };
const TIME: Unit = { format: time, tick: timeTick, step: timeStep };
const COST: Unit = { format: amount, tick: compact, step: evenStep };

const ofTasks = (field: keyof TaskFigures) =>
  ({
    shape: 'line',
    hue: 'blue',
    isOfTasks: true,
    of: (figures, { key }) => (figures[key].tasks > 0 ? figures[key][field] : null),
    gap: (figures, { key }) => (figures[key].tasks > 0 ? 'Unknown' : 'No tasks'),
  }) satisfies Partial<Measure>;

const whenAny = (words: string) => (figures: Figures) => (figures.all.tasks > 0 ? words : '');

export const MEASURES: Measure[] = [
  {
    ...ofTasks('tasks'),
    name: 'Tasks',
    meaning:
      'Those that succeeded or failed, on the day that they ended. Review checks are left out',
    unit: COUNT,
    shape: 'bars',
    note: ({ cancelled }) => (cancelled > 0 ? `and ${number(cancelled)} cancelled` : ''),
  },
  {
    ...ofTasks('successRate'),
    name: 'Success',
    meaning: 'The share of tasks whose Navigator said that it reached every goal',
    unit: SHARE,
    note: ({ all }) => (all.tasks > 0 ? `${number(all.tasks - all.succeeded)} failed` : ''),
  },
  {
    ...ofTasks('questionsPerTask'),
    name: 'Questions per task',
    meaning: 'Those put to a person. One that the memory answered does not count',
    unit: MEAN,
    note: whenAny('mean'),
  },
  {
    ...ofTasks('decisionsPerTask'),
    name: 'Decisions per task',
    meaning: 'The Navigator’s calls to its tools',
    unit: MEAN,
    note: whenAny('mean'),
  },
  {
    ...ofTasks('medianSeconds'),
    name: 'Time per task',
    meaning: 'From leaving the queue to the end, with waits and pauses',
    unit: TIME,
    note: whenAny('median'),
  },
  {
    ...ofTasks('costPerTask'),
    name: 'Cost per task',
    meaning: 'Of the tasks that called a model which had prices in the settings',
    unit: COST,
    note: ({ all: { tasks, pricedTasks } }) => {
      if (tasks === 0) return '';
      if (pricedTasks === 0) return 'no model with prices';
      return pricedTasks < tasks ? `mean of ${counted(pricedTasks, 'priced task')}` : 'mean';
    },
  },
  {
    ...ofTasks('answersReused'),
    name: 'Answers reused',
    meaning: 'Earlier answers that settled a task’s question, or whose place it went to',
    unit: COUNT,
    shape: 'bars',
    hue: 'green',
    note: () => '',
  },
  {
    name: 'Wait for an answer',
    meaning:
      'How long robots waited for an operator. Questions that nobody answered are counted apart',
    unit: TIME,
    shape: 'line',
    hue: 'amber',
    isOfTasks: false,
    of: ({ waiting }) => waiting.medianSeconds,
    gap: () => 'No answers',
    isCrossed: ({ waiting }) => waiting.unanswered > 0,
    note: ({ waiting: { answered, unanswered } }) =>
      [answered > 0 && 'median', unanswered > 0 && `${number(unanswered)} unanswered (×)`]
        .filter(Boolean)
        .join(' · '),
  },
];

export function inWords(measure: Measure, figures: Figures, group: Group): string {
  const value = measure.of(figures, group);
  return value === null ? measure.gap(figures, group) : measure.unit.format(value);
}
