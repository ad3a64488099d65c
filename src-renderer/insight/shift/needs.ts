import type { Component } from 'svelte';
import type { ShiftSummary } from '../../../src-main/api/insight-methods.ts';
import type { Robot } from '../../../src-main/api/records.ts';
import { live } from '../../client/live.svelte.ts';
import { query } from '../../client/query.svelte.ts';
import { robotName } from '../../dialogue/answers.ts';
import { openReplay } from '../../replay/opening.svelte.ts';
import { needsResume, STATUS } from '../../robots/tasks.ts';
import { counted, moment, namesOf } from '../../shared/format.ts';
import {
  BatteryLow,
  Disk,
  Locate,
  MapIcon,
  MapPin,
  Pause,
  Question,
  StopSign,
  Unplug,
  Warning,
} from '../../shared/icons.ts';
import { stopStateOf } from '../../shared/latch.ts';
import { Failure } from '../icons.ts';
import { view } from '../../shared/view.svelte.ts';
import { goToCard } from '../../help/focus.ts';
import { goToAlignment, goToMemory, goToRobot } from './go-to.ts';

/** As many as the review itself lists. */
const MOST_REVIEWED = 1000;
const PLACES_NAMED = 3;

interface Item {
  title: string;
  detail: string;
  /** What `go` does, as its button says it. */
  action: string;
  go: () => void;
}

/** One kind of thing that waits for the operator. */
export interface Need {
  /** Such as "2 paused tasks". */
  heading: string;
  icon: Component;
  items: Item[];
}

function robotsThat(
  state: string,
  icon: Component,
  detailOf: (robot: Robot) => string | false | null | undefined,
): Need {
  const items = live.robots.flatMap((robot) => {
    const detail = detailOf(robot);
    const go = () => goToRobot(robot.id);
    return detail ? { title: robot.name, detail, action: 'Show the robot', go } : [];
  });
  return { heading: `${counted(items.length, 'robot')} ${state}`, icon, items };
}

const questions = (): Need => ({
  heading: counted(live.help.length, 'open question'),
  icon: Question,
  items: live.help.map(({ id, question, robotId, askedAt }) => ({
    title: question,
    detail: `${robotName(robotId)}, since ${moment(askedAt)}`,
    action: 'Answer',
    go: () => void goToCard(id),
  })),
});

function haltedTasks(): Need {
  const tasks = live.tasks.filter(needsResume).reverse();
  return {
    heading: `${counted(tasks.length, 'task')} to resume`,
    icon: Pause,
    items: tasks.map(({ goal, robotId, status, reason }) => ({
      title: goal,
      detail: `${robotName(robotId)} · ${STATUS[status].name}. ${reason ?? ''}`,
      action: 'Show the task',
      go: () => goToRobot(robotId),
    })),
  };
}

function alignments(): Need {
  const pending = live.alignments.filter(({ status }) => status === 'pending');
  return {
    heading: `${counted(pending.length, 'map')} to align`,
    icon: MapIcon,
    items: pending.map(({ id, source, floor }) => ({
      title: `The map from ${source}`,
      detail: `It may be of ${floor}.`,
      action: 'Align',
      go: () => goToAlignment(id),
    })),
  };
}

const failures = ({ tasks, failures }: ShiftSummary): Need => ({
  heading: counted(tasks.tasks - tasks.succeeded, 'failed task'),
  icon: Failure,
  items: failures.map(({ taskId, robotId, goal, reason, endedAt }) => ({
    title: goal,
    detail: `${robotName(robotId)} · ${moment(endedAt)}. ${reason ?? ''}`,
    action: 'Replay',
    go: () => openReplay(taskId),
  })),
});

const toReview = { action: 'Review', go: () => goToMemory('Review') };

function placesInReview(places: { name: string }[]): Need {
  const others = places.length - PLACES_NAMED;
  const named = others > 0 ? [...places.slice(0, PLACES_NAMED), { name: 'others' }] : places;
  const item = { title: namesOf(named), detail: 'They may no longer be right.', ...toReview };
  return {
    heading: `${counted(places.length, 'place')} to review`,
    icon: MapPin,
    items: places.length > 0 ? [item] : [],
  };
}

/** What needs the operator now, most urgent first. Make it while a component starts. */
export class Needs {
  readonly #review = query(
    'review.list',
    () => ({ limit: MOST_REVIEWED }),
    () => [live.changes.review, live.changes.places, live.changes.dialogue],
  );
  readonly #storage = query(
    'storage.get',
    () => ({}),
    () => live.changes.storage,
  );

  /** Until then, an empty list does not mean that all is well. */
  get isLoaded(): boolean {
    return this.#review.value !== undefined && this.#storage.value !== undefined;
  }

  get error(): string | null {
    return this.#review.error ?? this.#storage.error;
  }

  list(summary: ShiftSummary | undefined): Need[] {
    return [
      robotsThat(
        'under Stop',
        StopSign,
        (robot) => robot.stopped && `${stopStateOf(robot) ?? ''}. It takes no task until Release.`,
      ),
      questions(),
      haltedTasks(),
      robotsThat(
        'offline',
        Unplug,
        ({ link, poseAt }) =>
          link !== 'online' &&
          (poseAt === null ? 'It does not answer.' : `Last seen ${moment(poseAt)}`),
      ),
      robotsThat(
        'low on battery',
        BatteryLow,
        ({ battery }) =>
          battery?.isLow &&
          `${Math.round(battery.percent)}%${battery.charging ? ', charging' : ''}`,
      ),
      robotsThat(
        'not localised',
        Locate,
        ({ link, localised, alignmentId, problem }) =>
          link === 'online' && !localised && alignmentId === null && problem,
      ),
      alignments(),
      this.#backups(),
      placesInReview(this.#review.value?.places.map(({ place }) => place) ?? []),
      this.#disputes(),
      ...(summary ? [failures(summary)] : []),
    ].filter(({ items }) => items.length > 0);
  }

  #backups(): Need {
    const detail = this.#storage.value?.problem;
    const title = 'The automatic backup or clean-up failed';
    return {
      heading: 'A storage problem',
      icon: Disk,
      items: detail
        ? [{ title, detail, action: 'Open Storage', go: () => view.openSettings('Storage') }]
        : [],
    };
  }

  #disputes(): Need {
    const contradictions = this.#review.value?.contradictions ?? [];
    return {
      heading: counted(contradictions.length, 'disputed answer'),
      icon: Warning,
      items: contradictions.map(({ later }) => ({
        title: later.question,
        detail: 'Robots keep asking until you decide.',
        ...toReview,
      })),
    };
  }
}
