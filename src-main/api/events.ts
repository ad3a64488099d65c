import type { Alignment } from './curation.ts';
import type {
  Candidate,
  Door,
  Floor,
  HelpRequest,
  Point,
  Pose,
  Robot,
  Task,
  Zone,
} from './records.ts';

/** The short lists that every client keeps whole. */
export interface LiveState {
  robots: Robot[];
  /** As `tasks.list` gives them. */
  tasks: Task[];
  /** Open and interrupted requests, oldest first. */
  help: HelpRequest[];
  floors: Floor[];
  doors: Door[];
  zones: Zone[];
  /** As `alignments.list` gives them. */
  alignments: Alignment[];
}

/** What can change: a part of the live state, or a long list that clients fetch again. */
export type Topic =
  | keyof LiveState
  | 'places'
  | 'journal'
  | 'review'
  | 'dialogue'
  | 'decisions'
  | 'exports'
  | 'phones'
  | 'settings'
  | 'storage';

export interface Telemetry {
  robotId: string;
  pose: Pose | null;
  /** Seconds since the robot confirmed that pose, as of this event. */
  poseAge: number | null;
  /** Where the robot has been during its present or last task. */
  trail: readonly Point[];
  /** What is left of the path that it is following. */
  path: readonly Point[];
  candidates: readonly Candidate[];
}

/**
 * `GET /api/events` sends these as server-sent events: a snapshot, then changes numbered without
 * gaps. A slow client gets fewer events, each with the newest values, and never a backlog. After a
 * restore it begins again, with a snapshot.
 */
export type ConsoleEvent =
  | { type: 'snapshot'; number: number; state: LiveState }
  | { type: 'changed'; number: number; topics: Topic[]; state: Partial<LiveState> }
  | { type: 'telemetry'; robots: Telemetry[] };
