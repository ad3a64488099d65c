import { BODY } from '../../native-bridge/simulator/body.ts';
import { CAMERA_YAWS, cameraOn, FULL_LENS } from '../../native-bridge/simulator/robot/cameras.ts';
import { distanceTo, furnitureFootprint } from '../../native-bridge/simulator/worlds/footprint.ts';
import { advance, fromFrame, headingTo, intoFrame } from '../../src-main/geometry/pose.ts';

// What only the simulator knows, worked out without any of the harness's code for seeing.

const { width, height, focal } = FULL_LENS;
const [CX, CY] = [(width - 1) / 2, (height - 1) / 2];

export const VIEWS = Object.keys(CAMERA_YAWS);
const cameraOf = (pose, view) => cameraOn(pose, CAMERA_YAWS[view], FULL_LENS);

/** The floor that a pixel shows, or null where something is in front of it. */
export function floorAt({ scene, pose }, view, [column, row]) {
  const camera = cameraOf(pose, view);
  const ahead = (camera.z * focal) / (row - CY);
  const seen = scene.depth(camera)[row * width + column] / 1000;
  if (Math.abs(seen - ahead) > 0.002) return null;
  return fromFrame(camera.pose, { x: ahead, y: ((CX - column) * ahead) / focal });
}

function isInBox(camera, piece, { left, width: across }) {
  const { x, y } = intoFrame(camera.pose, piece);
  const column = CX - (focal * y) / x;
  return x > 0 && column >= left && column <= left + across;
}

/** Whether any pixel in a box shows a piece, and not only another of its kind in line with it. */
function showsPiece(camera, depth, piece, box) {
  const footprint = furnitureFootprint(piece);
  for (let row = Math.ceil(box.top); row < box.top + box.height; row += 2) {
    for (let column = Math.ceil(box.left); column < box.left + box.width; column += 2) {
      const ahead = depth[row * width + column] / 1000;
      const spot = fromFrame(camera.pose, { x: ahead, y: ((CX - column) * ahead) / focal });
      if (distanceTo(footprint, spot) < 0.01) return true;
    }
  }
  return false;
}

/** The furniture in view whose box can be no other piece's, as a model might mark it. */
export function piecesInView({ scene, pose }, world) {
  return VIEWS.flatMap((view) => {
    const camera = cameraOf(pose, view);
    const depth = scene.depth(camera);
    return scene.detect(camera).flatMap(({ kind, box }) => {
      const pieces = world.furniture.filter(
        (piece) => piece.kind === kind && showsPiece(camera, depth, piece, box),
      );
      const edges = [box.left, box.top, box.left + box.width, box.top + box.height];
      return pieces.length === 1 ? [{ piece: pieces[0], view, box: edges }] : [];
    });
  });
}

/** A valid standing spot has room for the robot, is within 1 m of the piece, and sees it. */
function isStandingSpot(scene, piece, spot) {
  if (scene.clearance(spot, 1) < BODY.radius || distanceTo(furnitureFootprint(piece), spot) > 1)
    return false;
  const camera = cameraOf({ ...spot, yaw: headingTo(spot, piece) }, 'front');
  return scene
    .detect(camera)
    .some(({ kind, box }) => kind === piece.kind && isInBox(camera, piece, box));
}

export function isNearStandingSpot({ scene, pose }, piece, within) {
  const ring = Array.from({ length: 24 }, (_, i) =>
    advance(pose, (i * Math.PI) / 6, i < 12 ? within / 2 : within),
  );
  return [pose, ...ring].some(({ x, y }) => isStandingSpot(scene, piece, { x, y }));
}
