import type { Topic } from '../rosbridge/topic.ts';

/** Publishes whatever is due at a tick. */
export type Scheduled = (tick: number) => void;

export const every =
  (ticks: number, topic: Topic): Scheduled =>
  (tick) => {
    if (tick % ticks === 0) topic.publish();
  };
