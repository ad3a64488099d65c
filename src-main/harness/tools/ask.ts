import { z } from 'zod';
import {
  Candidate,
  QuestionKind,
  type Answer,
  type Feedback,
  type HelpRequest,
} from '../../api/records.ts';
import { degrees, distance, wrapAngle } from '../../geometry/pose.ts';
import { candidateIn, isAboutTheWay, verdictOf, withPositions } from '../../help/replies.ts';
import { settledAnswer } from '../../help/settled.ts';
import { middleOf } from '../../perception/thresholds.ts';
import { LimitReached } from '../context.ts';
import { noteTrouble } from '../motion/experience.ts';
import { questionViews } from '../question-views.ts';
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
  /** For an answer from the memory: degrees to the left that the robot it was given to was facing. */
  facing: z.number().optional(),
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
    const { memory, task, decision, progress, robot } = context;
    const settled = recall(question, context);
    const answer = settled?.answer ?? (await put(question, context));
    const request = settled ?? memory.dialogue.ofDecision(task.id, decision)!;
    progress.answerIds.push(request.id);
    const facing = settled && Math.round(degrees(wrapAngle(settled.pose.yaw - robot.pose.yaw)));
    const said = settled
      ? [`Nobody was asked: ${JSON.stringify(answer.author)} answered this before (${settled.id}).`]
      : [];
    if (answer.text !== '')
      said.push(`The operator says: "${withPositions(request, answer.text)}"`);
    if (facing && Math.abs(facing) > 10 && answer.text !== '') {
      said.push(
        `That was said to a robot facing ${Math.abs(facing)}° further ${facing > 0 ? 'left' : 'right'}.`,
      );
    }
    const reply: Reply = {
      kind: request.kind,
      answer: answer.text,
      verdict: verdictOf(answer, request.kind),
      pointed: notePointing(request, answer, context),
      ...(settled && { facing, reused: settled.id }),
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

/** A repeat of a settled question is answered from the memory, and never reaches the queue. */
function recall(question: z.infer<typeof Question>, context: ToolContext): HelpRequest | undefined {
  const { memory, task, decision, floorId, robot, observation } = context;
  if (context.profile === 'paper' || memory.dialogue.ofDecision(task.id, decision))
    return undefined;
  const { goal, photo: goalPhoto } = observation.stage.all[observation.stage.index]!;
  const settled = settledAnswer(memory, floorId, task.id, {
    ...question,
    goal,
    goalPhoto,
    pose: robot.pose,
  });
  if (settled) memory.answers.noteReuse(settled, task.id, 'repeat');
  return settled;
}

async function put(question: z.infer<typeof Question>, context: ToolContext): Promise<Answer> {
  const { memory, help, robot, task, decision, floorId, observation, progress, signal } = context;
  const interrupted = memory.dialogue.ofDecision(task.id, decision);
  if (interrupted) return help.askAgain(interrupted, signal);
  if (observation.questionsLeft <= 0) {
    throw new LimitReached(
      `The task reached its limit of ${counted(task.limits.questions, 'question')}.`,
    );
  }
  const views = await questionViews(robot, await context.frames());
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
  { progress, profile }: ToolContext,
): Reply['pointed'] {
  if (profile === 'paper') return null;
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
    noteTrouble(context, middleOf(memory.doors.get(id)), 'Nobody could open the door.');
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
