import { distance, headingTo, wrapAngle, type Point, type Pose } from '../../geometry/pose.ts';

export interface Corner extends Point {
  landmark: string | null;
}

/** In eighths of a turn to the left. */
const TURNS = [
  'go straight on for',
  'bear left and go',
  'turn left and go',
  'turn sharp left and go',
  'turn around and go',
  'turn sharp right and go',
  'turn right and go',
  'bear right and go',
];
const EIGHTH = Math.PI / 4;

/** A way as a person tells it: in eight directions and whole metres, each turn from the last one told. */
export function legsInWords(start: Pose, corners: readonly Corner[]): string {
  let facing = start.yaw;
  const sentences = corners.map((corner, i) => {
    const from = corners[i - 1] ?? start;
    const eighths = Math.round(wrapAngle(headingTo(from, corner) - facing) / EIGHTH);
    facing += eighths * EIGHTH;
    const metres = Math.max(1, Math.round(distance(from, corner)));
    const leg = `${TURNS.at(eighths)!} ${metres} m${corner.landmark ? `, to the ${corner.landmark}` : ''}.`;
    return i === 0 ? leg[0]!.toUpperCase() + leg.slice(1) : `Then ${leg}`;
  });
  return sentences.join(' ');
}
