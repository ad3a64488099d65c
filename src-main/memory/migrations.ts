import { DIALOGUE } from './format-1/dialogue.ts';
import { FLOORS } from './format-1/floors.ts';
import { INSIGHT } from './format-1/insight.ts';
import { JOURNAL } from './format-1/journal.ts';
import { PLACES } from './format-1/places.ts';
import { RECORDINGS } from './format-1/recordings.ts';
import { ROBOTS } from './format-1/robots.ts';
import { ROUTES } from './format-1/routes.ts';
import { SEARCH } from './format-1/search.ts';
import { STALENESS } from './format-1/staleness.ts';
import { TASKS } from './format-1/tasks.ts';

/** "EvoL", in the file's header. */
export const APPLICATION_ID = 0x45766f4c;
const MARK = `PRAGMA application_id = ${APPLICATION_ID};`;

/**
 * Migration N takes the database from version N - 1 to N. Append only: a released one never changes.
 * AUTOINCREMENT keeps ids from being used twice. Times are milliseconds since 1970.
 */
export const MIGRATIONS: readonly string[] = [
  [
    MARK,
    FLOORS,
    ROBOTS,
    PLACES,
    SEARCH,
    TASKS,
    DIALOGUE,
    ROUTES,
    JOURNAL,
    STALENESS,
    RECORDINGS,
    INSIGHT,
  ].join(''),
];
