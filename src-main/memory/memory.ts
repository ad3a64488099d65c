import type { Topic } from '../api/events.ts';
import type { PlaceDetail } from '../api/records.ts';
import { Database } from './database.ts';
import { DecisionLog } from './decision-log.ts';
import { Dialogue } from './dialogue.ts';
import { Doors } from './doors.ts';
import { Floors } from './floors.ts';
import { Photos } from './photos.ts';
import { Places } from './places.ts';
import { Roster } from './roster.ts';
import { Routes } from './routes.ts';
import { StoredSettings } from './settings.ts';
import { Spending } from './spending.ts';
import { TaskLog } from './task-log.ts';
import { Zones } from './zones.ts';

const ROUTES_PER_PLACE = 5;

/** Everything that the console remembers, in one SQLite file. */
export class Memory {
  readonly floors: Floors;
  readonly doors: Doors;
  readonly zones: Zones;
  readonly routes: Routes;
  readonly photos: Photos;
  readonly places: Places;
  readonly dialogue: Dialogue;
  readonly tasks: TaskLog;
  readonly decisions: DecisionLog;
  readonly spending: Spending;
  readonly settings: StoredSettings;
  readonly roster: Roster;
  readonly #database: Database;

  constructor(path: string, onChange: (topic: Topic) => void = () => undefined) {
    const database = new Database(path, onChange);
    this.#database = database;
    this.floors = new Floors(database);
    this.doors = new Doors(database);
    this.zones = new Zones(database);
    this.routes = new Routes(database);
    this.photos = new Photos(database);
    this.places = new Places(database, this.photos);
    this.dialogue = new Dialogue(database, this.photos);
    this.spending = new Spending(database);
    this.tasks = new TaskLog(database, this.photos, this.spending);
    this.decisions = new DecisionLog(database, this.photos);
    this.settings = new StoredSettings(database);
    this.roster = new Roster(database);
  }

  placeDetail(id: string): PlaceDetail {
    const place = this.places.get(id);
    const { floorId, mapVersion, crop } = this.places.mapContext(id);
    const routes = this.routes.touching(floorId, place, ROUTES_PER_PLACE);
    return { ...place, dialogue: this.dialogue.ofPlace(id), mapVersion, crop, routes };
  }

  changes(topic: Topic): number {
    return this.#database.changes(topic);
  }

  /** Makes several writes one: after a crash, all of them are there or none. */
  together<T>(work: () => T): T {
    return this.#database.write([], work);
  }

  close(): void {
    this.#database.close();
  }
}
