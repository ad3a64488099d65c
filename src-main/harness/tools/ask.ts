import { z } from 'zod';
import {
  Candidate,
  QuestionKind,
  type Answer,
  type Feedback,
  type HelpRequest,
} from '../../api/records.ts';
import { distance } from '../../geometry/pose.ts';
import { candidateIn, isAboutTheWay, verdictOf, withPositions } from '../../help/replies.ts';
import { middleOf } from '../../perception/thresholds.ts';
import { LimitReached } from '../context.ts';
import { counted, inWords, relative } from '../wording.ts';
import { defineTool, type ToolContext } from './tool.ts';

/** A door further off than this is not the one being asked about, and cannot be checked. */
const DOOR_IN_SIGHT = 3;
/** Seconds that a door may take to open, and between looks at it. */
const DOOR_PATIENCE = 6;
const DOOR_GLANCE = 0.5;

/** What the answer to a question amounts to. */
export const Reply = z.object({
  kind: QuestionKind,
  answer: z.string(),
  /** Yes, no or neither. */
  verdict: z.boolean().nullable(),
  /** Whether the next observation has a `pointed` candidate, and how it was chosen. */
  pointed: z.enum(['map', 'candidate']).nullable(),
  door: z.enum(['open', 'closed', 'barred', 'unseen']).optional(),
});
export type Reply = z.infer<typeof Reply>;

const Question = z.object({
  kind: QuestionKind.describe(
    'direction: which way? landmark: is this what the instruction means? ' +
      'target: which one, or am I there? door: please open it. assist: other help, such as an obstacle',
  ),
  question: z.string().trim().min(1).max(500),
});

export const ask = defineTool({
  description:
    'Ask the operator, who sees your views and where you are, and wait for the answer. ' +
    'Questions are limited and cost people time: check the memory first.',
  input: Question,
  isOffered: ({ task }) => task.limits.questions > 0,

  summarise: ({ question }) => `Ask: ${question}`,

  async run(question, context) {
    const { memory, task, decision } = context;
    const answer = await put(question, context);
    const request = memory.dialogue.ofDecision(task.id, decision)!;
    const said =
      answer.text === '' ? [] : [`The operator says: "${withPositions(request, answer.text)}"`];
    const reply: Reply = {
      kind: request.kind,
      answer: answer.text,
      verdict: verdictOf(answer, request.kind),
      pointed: notePointing(request, answer, context),
    };
    const pointed = reply.pointed ? context.progress.pointed : answer.point;
    if (pointed) {
      said.push(`The spot pointed at is ${inWords(relative(context.robot.pose, pointed))}.`);
    }
    if (request.doorId) {
      reply.door = await checkDoor(request.doorId, reply.verdict, context);
      said.push(DOOR_REPORTS[reply.door]);
    }
    const message = said.join(' ') || `The operator says ${reply.verdict ? 'yes' : 'no'}.`;
    return { outcome: 'answered', message, ...reply } satisfies Feedback;
  },
});

const DOOR_REPORTS = {
  open: 'The sensors show that the door is open.',
  closed: 'The sensors show that the door is still closed.',
  barred: 'The door stays closed, and routes will avoid it.',
  unseen: 'The door cannot be seen from here.',
};

async function put(question: z.infer<typeof Question>, context: ToolContext): Promise<Answer> {
  const { memory, help, robot, task, decision, floorId, observation, progress, signal } = context;
  const interrupted = memory.dialogue.ofDecision(task.id, decision);
  if (interrupted) return help.askAgain(interrupted, signal);
  if (observation.questionsLeft <= 0) {
    throw new LimitReached(
      `The task reached its limit of ${counted(task.limits.questions, 'question')}.`,
    );
  }
  const views = await Promise.all(robot.cameras.map((camera) => robot.picture(camera)));
  const isAtDoor =
    question.kind === 'door' && progress.doorId && isInSight(progress.doorId, context);
  return help.ask(
    {
      ...question,
      taskId: task.id,
      decision,
      stage: observation.stage.index,
      floorId,
      pose: robot.pose,
      views,
      candidates: observation.candidates.map((candidate) => Candidate.parse(candidate)),
      doorId: isAtDoor ? progress.doorId : null,
    },
    signal,
  );
}

/** An answer may point at the map, or name a candidate as it stood on the question's card. */
function notePointing(
  request: HelpRequest,
  answer: Answer,
  { progress }: ToolContext,
): Reply['pointed'] {
  // The journey that is held up may be to the spot pointed at before, which must not be replaced.
  if (isAboutTheWay(request.kind) && progress.journey) return null;
  const spot = answer.point ?? candidateIn(request, answer.text);
  progress.pointed = spot ? { x: spot.x, y: spot.y } : null;
  if (!spot) return null;
  return answer.point ? 'map' : 'candidate';
}

/** Takes "I can't" on trust, and "I opened it" only from the sensors. */
async function checkDoor(id: string, opened: boolean | null, context: ToolContext) {
  const { robot, memory, surroundings, progress, signal } = context;
  if (opened === false) {
    progress.barredDoors.push(id);
    return 'barred';
  }
  const door = memory.doors.get(id);
  if (opened) await robot.standInForDoorOpener(middleOf(door));
  if (!isInSight(id, context)) return 'unseen';
  const deadline = robot.now + DOOR_PATIENCE;
  for (;;) {
    await surroundings.look();
    const state = surroundings.doors.stateOf(door);
    if (state === 'open' || robot.now >= deadline) return state;
    await robot.wait(DOOR_GLANCE, signal);
  }
}

const isInSight = (doorId: string, { robot, memory }: ToolContext): boolean =>
  distance(robot.pose, middleOf(memory.doors.get(doorId))) < DOOR_IN_SIGHT;
