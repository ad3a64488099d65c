import { BODY } from '../../native-bridge/simulator/body.ts';
import { Scene } from '../../native-bridge/simulator/scene/scene.ts';
import { FURNITURE } from '../../native-bridge/simulator/worlds/catalogue.ts';
import { fromFrame } from '../../src-main/geometry/pose.ts';

export const build = (contents) =>
  Scene.build({
    name: 'Test',
    ceilingHeight: 2.7,
    walls: [],
    doors: [],
    furniture: [],
    signs: [],
    rooms: [],
    ...contents,
  });

/** Runs north to south, with its west face at `x`. */
export const wall = (x, from = -40, to = 40, material = 'plaster') => ({
  from: { x: x + 0.05, y: from },
  to: { x: x + 0.05, y: to },
  thickness: 0.1,
  material,
  colour: 'white',
});

export const piece = (kind, x, y, yaw = Math.PI) => ({
  kind,
  x,
  y,
  yaw,
  size: FURNITURE[kind].size,
  colour: FURNITURE[kind].colours[0],
});

export const sign = (text, x, y = 0) => ({ text, x, y, z: 1.5, yaw: Math.PI, height: 0.22 });

export const camera = (x = 0, y = 0, yaw = 0, width = 640) => ({
  pose: { x, y, yaw },
  z: BODY.cameraHeight,
  width,
  height: width * 0.75,
  focal: width / 2,
});

/** Where each depth pixel is in the world, worked out as a ROS client would. */
export function pointCloud(scene, view) {
  const { pose, z, width, height, focal } = view;
  return [...scene.depth(view)].flatMap((millimetres, pixel) => {
    const x = millimetres / 1000;
    const u = pixel % width;
    const v = Math.floor(pixel / width);
    const onFloor = fromFrame(pose, { x, y: (((width - 1) / 2 - u) * x) / focal });
    return x > 0 ? [{ ...onFloor, z: z + (((height - 1) / 2 - v) * x) / focal, u, v }] : [];
  });
}

export const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const ahead = (scene, pose, z = BODY.laserHeight) => scene.scan(pose, z, 4, 12)[2];
export const kindsSeen = (scene, view) => scene.detect(view).map(({ kind }) => kind);
export const pixelAt = (image, u, v) => [
  ...image.subarray((v * 640 + u) * 3, (v * 640 + u + 1) * 3),
];
