import type { Topic } from '../rosbridge/topic.ts';

/** A topic, and the ticks at which the robot publishes on it. */
export interface Scheduled {
  topic: Topic;
  isDue(tick: number): boolean;
}

export const every = (ticks: number, topic: Topic): Scheduled => ({
  topic,
  isDue: (tick) => tick % ticks === 0,
});
