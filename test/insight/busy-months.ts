import type { Past } from './past.ts';

const DAY = 86_400_000;
const ROOMS = ['kitchen', 'lift', 'print room', 'café', '六楼电梯口', 'lounge', 'robot lab'];
const TROUBLE = [
  { x: 4, y: 3.4, cause: 'obstacle', detail: 'The way was blocked.' },
  { x: 8, y: 4.6, cause: 'door', detail: 'A closed door was in the way.' },
  { x: 8, y: 4.4, cause: 'robot', detail: 'Courier is parked in my way.' },
  { x: 10.5, y: 1.5, cause: 'stalled', detail: 'Something that no sensor saw held the robot.' },
];

/** Made-up days of work up to `now`, the same every time, in which goals recur more and more. */
export function busyMonths(past: Past, { robotIds, days, tasksADay, now = Date.now(), progress }) {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const goals = [];
  const answers = [];

  for (let day = days - 1; day >= 0; day--) {
    if (day % 7 === 5) continue;
    const count = Math.round(tasksADay * (0.7 + random() * 0.94));
    for (let turn = 0; turn < count; turn++) {
      const ended = Math.round(now - day * DAY - ((count - turn) / count) * (DAY / 12));
      const isNew = goals.length === 0 || random() < 0.1 + (0.5 * day) / days;
      const goal = isNew ? `Go to the ${pick(ROOMS)} by room ${goals.length}` : pick(goals);
      if (isNew) goals.push(goal);
      const status = random() < (isNew ? 0.18 : 0.03) ? 'failed' : 'succeeded';
      const decisions = Math.ceil((isNew ? 22 : 4) * (1 + random()));
      const taskId = past.task({
        ...{ ended, goal, decisions, progress, robotId: pick(robotIds) },
        status: random() < 0.02 ? 'cancelled' : status,
        reason: status === 'failed' ? 'Nobody answered its question.' : 'Arrived.',
        seconds: decisions * (6 + random() * 4),
        calls: Array(decisions).fill(0.004),
      });
      for (let asks = Math.floor(random() * (isNew ? 7 : 1.4)); asks > 0; asks--) {
        const wait = random() < 0.02 ? null : Math.round(5 + random() ** 2 * 120);
        const words = {
          question: `Which way is the ${pick(ROOMS)}?`,
          text: `Past the ${pick(ROOMS)}`,
        };
        const spot = { x: random() * 12, y: random() * 8 };
        answers.push(past.question(taskId, { asked: ended - 30_000, wait, ...words, ...spot }));
      }
      if (!isNew && answers.length > 0 && random() < 0.7)
        past.reuse(pick(answers), taskId, 'place');
      if (random() < 0.25) {
        const anywhere = { x: 0.5 + random() * 11, y: 0.5 + random() * 7 };
        const { x, y, ...why } = random() < 0.95 ? pick(TROUBLE) : anywhere;
        past.holdup(taskId, { held: ended - 20_000, x: x + random() * 0.4, y, ...why });
      }
    }
  }
}
