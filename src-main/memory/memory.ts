import type { Topic } from '../api/events.ts';
import type { PlaceDetail } from '../api/records.ts';
import { Alignments, type StoredAlignment } from './alignments.ts';
import { Answers } from './answers.ts';
import { Curation } from './curation.ts';
import { Database } from './database.ts';
import { DecisionLog } from './decision-log.ts';
import { Dialogue } from './dialogue.ts';
import { Doors } from './doors.ts';
import { erasePhoto } from './erasure.ts';
import { Floors } from './floors.ts';
import { DialogueHistory } from './history.ts';
import { Journal } from './journal.ts';
import { Maps } from './maps.ts';
import { Photos } from './photos.ts';
import { PlaceBatches } from './place-batches.ts';
import { PlaceOverview } from './place-overview.ts';
import { Places } from './places.ts';
import { Recordings } from './recordings.ts';
import { Roster } from './roster.ts';
import { Routes } from './routes.ts';
import { PlaceSearch } from './search/search.ts';
import { StoredSettings } from './settings.ts';
import { Spending } from './spending.ts';
import { Beliefs } from './staleness/beliefs.ts';
import { Review } from './staleness/review.ts';
import { Surveys } from './staleness/surveys.ts';
import { Statistics } from './statistics.ts';
import { TaskLog } from './task-log.ts';
import { TaskPictures } from './task-pictures.ts';
import { Things } from './things.ts';
import { Zones } from './zones.ts';

const ROUTES_PER_PLACE = 5;

/** Everything that the console remembers, in one SQLite file. */
export class Memory {
  readonly journal: Journal;
  readonly floors: Floors;
  readonly maps: Maps;
  readonly alignments: Alignments;
  readonly doors: Doors;
  readonly things: Things;
  readonly zones: Zones;
  readonly routes: Routes;
  readonly photos: Photos;
  readonly places: Places;
  readonly overview: PlaceOverview;
  readonly surveys: Surveys;
  readonly beliefs: Beliefs;
  readonly review: Review;
  readonly batches: PlaceBatches;
  readonly curation: Curation;
  readonly dialogue: Dialogue;
  readonly history: DialogueHistory;
  readonly answers: Answers;
  readonly tasks: TaskLog;
  readonly taskPictures: TaskPictures;
  readonly decisions: DecisionLog;
  readonly recordings: Recordings;
  readonly statistics: Statistics;
  readonly spending: Spending;
  readonly settings: StoredSettings;
  readonly roster: Roster;
  readonly #database: Database;

  constructor(path: string, onChange: (topic: Topic) => void = () => undefined) {
    const database = new Database(path, onChange);
    const journal = new Journal(database);
    const photos = new Photos(database);
    this.#database = database;
    this.journal = journal;
    this.photos = photos;
    this.floors = new Floors(database, journal);
    this.maps = new Maps(database);
    this.alignments = new Alignments(database, journal, (was) => this.#doubtPlacesMadeUnder(was));
    this.doors = new Doors(database);
    this.things = new Things(database);
    this.zones = new Zones(database);
    this.routes = new Routes(database);
    const search = new PlaceSearch(database);
    this.surveys = new Surveys(database);
    this.beliefs = new Beliefs(database);
    this.places = new Places(database, {
      photos,
      journal,
      search,
      surveys: this.surveys,
      beliefs: this.beliefs,
    });
    this.overview = new PlaceOverview(database);
    this.review = new Review(database, this);
    this.batches = new PlaceBatches(database, journal, search);
    this.curation = new Curation(this.places, this.floors, journal);
    this.dialogue = new Dialogue(database, photos);
    this.history = new DialogueHistory(database, this.dialogue);
    this.spending = new Spending(database);
    this.tasks = new TaskLog(database, photos, this.spending);
    this.taskPictures = new TaskPictures(database, photos);
    this.answers = new Answers(database, this);
    this.decisions = new DecisionLog(database, photos);
    this.recordings = new Recordings(database, photos);
    this.statistics = new Statistics(database);
    this.settings = new StoredSettings(database);
    this.roster = new Roster(database);
  }

  placeDetail(id: string): PlaceDetail {
    const place = this.places.get(id);
    const { floorId, mapVersion, crop } = this.places.mapContext(id);
    const routes = this.routes.touching(floorId, place, ROUTES_PER_PLACE);
    return { ...place, dialogue: this.dialogue.ofPlace(id), mapVersion, crop, routes };
  }

  erasePhoto(hash: string, author: string): void {
    erasePhoto(this.#database, this.photos, this.journal, hash, author);
  }

  bytes(): number {
    return this.#database.bytes();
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

  #doubtPlacesMadeUnder({ floorId, mapVersion, createdAt }: StoredAlignment): void {
    for (const place of this.places.madeOn(floorId, mapVersion ?? 0)) {
      if (place.createdAt < createdAt) continue;
      this.places.change(place.id, {
        flag: 'It was made under an alignment that has been rolled back.',
      });
    }
  }
}
