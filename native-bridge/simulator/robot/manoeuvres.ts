import { rateToCover, withinLimits } from './drive.ts';
import type { Step } from './pilot.ts';
import type { Simulation } from './simulation.ts';
import { TICK } from './time.ts';

/** A straight drive stops this far short of touching anything. */
const STOPPING_GAP = 0.01;
const EXACT = 1e-9;

type ManoeuvreEnding = 'done' | 'timeout' | 'collision' | 'invalid';

/** Drives `metres` along the heading, backwards if negative. Progress is the distance covered. */
export function* driveStraight(
  simulation: Simulation,
  metres: number,
  speed: number,
  allowance: number,
): Generator<Step<number>, ManoeuvreEnding, void> {
  if (metres !== 0 && Math.sign(metres) !== Math.sign(speed)) return 'invalid';
  const deadline = simulation.time + allowance;
  for (let covered = 0; Math.abs(metres) - covered > EXACT;) {
    if (simulation.time >= deadline) return 'timeout';
    const pace = Math.min(
      Math.abs(speed),
      rateToCover(Math.abs(metres) - covered, 1, simulation.acceleration.linear),
    );
    const velocity = withinLimits({ linear: Math.sign(metres) * pace, angular: 0 });
    if (!simulation.hasRoomFor(velocity, STOPPING_GAP)) return 'collision';
    yield { velocity, progress: covered };
    covered += Math.sign(metres) * simulation.velocity.linear * TICK;
  }
  return 'done';
}

/** Turns on the spot, to the left if positive. Progress is the angle turned. */
export function* spin(
  simulation: Simulation,
  angle: number,
  allowance: number,
): Generator<Step<number>, 'done' | 'timeout', void> {
  const deadline = simulation.time + allowance;
  for (let turned = 0; Math.abs(angle - turned) > EXACT;) {
    if (simulation.time >= deadline) return 'timeout';
    const angular = rateToCover(angle - turned, 1, simulation.acceleration.angular);
    yield { velocity: { linear: 0, angular }, progress: turned };
    turned += simulation.velocity.angular * TICK;
  }
  return 'done';
}
