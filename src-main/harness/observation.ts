import type { Decision, Message, Place, Stage } from '../api/records.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Stride } from '../robot/robot.ts';
import type { Proposal } from '../perception/candidates.ts';
import type { Sighting } from '../perception/sightings.ts';
import type { Relative } from './wording.ts';

/** `paper` switches off all that we have added to the paper's method, for benchmarks. */
export type Profile = 'full' | 'paper';

/** A place as a Navigator is told of it. One on another floor has no distance. */
export type PlaceNote = Pick<
  Place,
  'id' | 'name' | 'aliases' | 'description' | 'floor' | 'objects' | 'confidence' | 'doubt'
> &
  Partial<Relative> & {
    /** Whether it is on the robot's floor, or a remembered route leads to its own. */
    isReachable: boolean;
  };

export interface DetectionNote extends Pick<Sighting, 'id' | 'kind' | 'colour' | 'text'>, Relative {
  label: string;
  /** False for something seen earlier in the task. */
  inView: boolean;
  /** Whether it showed in a frame or two and not since, as one that was misplaced does. */
  wasGlimpsed: boolean;
  /** Whether it could mark a place that the memory does not have yet. */
  isNewLandmark: boolean;
  /** Whether a place elsewhere on the floor has the name that it would get. */
  hasNamesake: boolean;
  /** Whether its kind or its words share a word with the goal. */
  mayBeGoal: boolean;
  /** Only for something that an earlier task saw. */
  seenAt?: number;
}

/** How an earlier task with the very same goal ended. */
export interface LastTime {
  arrived: boolean;
  summary: string;
  /** Where it began. `facing` is its heading then, in degrees to the robot's left. */
  start: Relative & { facing: number };
  /** What it remembered of the goal. */
  placeIds: string[];
}

/** Its position is where the question was asked. */
export interface AnswerNote extends Relative {
  goal: string;
  question: string;
  answer: string;
  placeIds: string[];
  /** Whether another standing answer says otherwise. */
  isDisputed: boolean;
}

/** A JPEG for a Navigator to look at. Pixels in tool calls refer to those of the kind `view`. */
export interface Illustration {
  kind: 'view' | 'map' | 'recalled';
  /** A view's name, such as "front"; "map"; or a stored photo's place and camera. */
  label: string;
  jpeg: Buffer;
  width: number;
  height: number;
}

/** All that a Navigator knows when it decides. Bearings are degrees to the robot's left. */
export interface Observation {
  /** Of the stage under way. */
  goal: string;
  goalPhoto: Buffer | null;
  /** The place that the operator chose as the goal, if they chose one. */
  goalPlaceId: string | null;
  stage: { index: number; firstDecision: number; all: Stage[] };
  floor: string;
  pose: Pose;
  /** Between floors, where `floor` is the one that the robot was last on. */
  isOnStairs: boolean;
  stride: Stride;
  candidates: (Proposal & Relative)[];
  detections: DetectionNote[];
  /** What earlier tasks saw of the goal's kind, and this one has not. */
  things: DetectionNote[];
  lastTime: LastTime | null;
  /** Those that share words with the goal, best first. */
  matchingPlaces: PlaceNote[];
  nearbyPlaces: PlaceNote[];
  /** From earlier tasks with a like goal, or given near here. */
  answers: AnswerNote[];
  history: Decision[];
  /** All that the operator has sent this task. */
  messages: Message[];
  /** How many of them were in an earlier observation. */
  messagesRead: number;
  /** Where `resume_navigation` would go. */
  unfinishedJourney: string | null;
  /** Set when the Navigator is going round in circles. */
  warning: string | null;
  decisionsLeft: number;
  questionsLeft: number;
  /** The names of the tools on offer. */
  tools: string[];
  profile: Profile;
  /** The marked views, the map, and any photos that the last call recalled. Made when first asked for. */
  pictures(): Promise<Illustration[]>;
}

/** What a landmark's place is called. */
export const landmarkName = ({ text, kind }: Pick<Sighting, 'text' | 'kind'>): string =>
  text ?? kind;
