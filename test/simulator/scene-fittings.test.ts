import { describe, expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { headingTo } from '../../src-main/geometry/pose.ts';
import {
  ahead,
  build,
  camera,
  kindsSeen,
  largest,
  piece,
  pixelAt,
  pointCloud,
  sign,
  wall,
} from '../support/scenes.ts';

describe('signs', () => {
  const read = (scene, view) => scene.detect(view).map(({ text }) => text);

  test('are read from the front, when whole and large enough', async () => {
    const scene = await build({ signs: [sign('Room 12', 3)] });
    expect(read(scene, camera())).toEqual(['Room 12']);
    expect(read(scene, camera(6, 0, Math.PI))).toEqual([]);
    expect(read(scene, camera(0, 0, Math.PI / 4))).toEqual([]);
    expect(read(scene, camera(-5))).toEqual([]);
    expect(read(scene, camera(2.7, -3, Math.PI / 2))).toEqual([]);
  });

  test('are not read when half hidden', async () => {
    const scene = await build({ walls: [wall(2, 0.05, 5)], signs: [sign('Room 12', 3)] });
    expect(read(scene, camera())).toEqual([]);
  });

  test('are read in several frames by the front and side cameras of a robot passing 1 m away', async () => {
    const scene = await build({ walls: [wall(1)], signs: [sign('Meeting room', 1)] });
    const stops = Array.from({ length: 60 }, (_, frame) => -5 + (frame * BODY.maxSpeed) / 5);
    for (const yaw of [0, Math.PI / 2]) {
      const frames = stops.filter((y) => read(scene, camera(0, y, yaw)).length > 0);
      expect(frames.length).toBeGreaterThanOrEqual(3);
    }
  });

  test('are lettered from left to right in white on a dark plate', async () => {
    const scene = await build({ signs: [sign('HH . .', 1)] });
    const image = scene.colour(camera());
    const [{ box }] = scene.detect(camera());
    const ink = [0, 0];
    for (let u = 0; u < box.width; u++) {
      for (let v = 0; v < box.height; v++) {
        if (pixelAt(image, box.left + u, box.top + v)[0] > 200) ink[u < box.width / 2 ? 0 : 1]++;
      }
    }
    expect(ink[1]).toBeGreaterThan(20);
    expect(ink[0]).toBeGreaterThan(3 * ink[1]);
  });

  test.each([
    'Café Zoë',
    '电梯 6',
    'مصعد',
    '</text><a & "b">',
    'a\u0000\n\uffff\ud800b',
    '\u0301',
    '🤖',
  ])('can say %j', async (text) => {
    expect(read(await build({ signs: [sign(text, 3)] }), camera())).toEqual([text]);
  });
});

describe('a door', () => {
  const middle = { x: 2.05, y: 0 };
  const doorway = (open) =>
    build({
      walls: [wall(2, -5, -0.55), wall(2, 0.55, 5), wall(6)],
      doors: [
        {
          name: 'A',
          from: { x: 2.05, y: -0.5 },
          to: { x: 2.05, y: 0.5 },
          colour: 'brown',
          open,
          locked: false,
        },
      ],
      furniture: [piece('fridge', 5, 0)],
    });

  test('stops the robot and its sensors until it opens, and then leaves the whole gap', async () => {
    const scene = await doorway(false);
    expect(scene.clearance(middle, 1)).toBe(0);
    expect(ahead(scene, camera().pose)).toBeCloseTo(2.03, 2);
    expect(kindsSeen(scene, camera())).toEqual(['door']);
    scene.setDoor('A', 1);
    expect(scene.clearance(middle, 1)).toBeCloseTo(0.5, 2);
    expect(kindsSeen(scene, camera())).toEqual(['fridge']);
  });

  test('starts open if the world says so, and is detected once mostly shut', async () => {
    const scene = await doorway(true);
    expect(kindsSeen(scene, camera())).not.toContain('door');
    scene.setDoor('A', 0.6);
    expect(kindsSeen(scene, camera())).not.toContain('door');
    scene.setDoor('A', 0.1);
    expect(kindsSeen(scene, camera())).toContain('door');
  });

  test.each([
    [1.72, 0],
    [1.72, 0.4],
    [1, 3],
    [0, -2],
    [3, 2],
  ])('has a box that covers only its leaf, from %d, %d', async (x, y) => {
    const scene = await doorway(false);
    const view = camera(x, y, headingTo({ x, y }, middle));
    const { box } = scene.detect(view).find(({ kind }) => kind === 'door');
    const row = box.top + Math.floor(box.height / 2);
    const across = pointCloud(scene, view).filter(
      ({ u, v }) => v === row && u >= box.left && u < box.left + box.width,
    );
    expect(largest(across.map((point) => Math.abs(point.y)))).toBeLessThan(0.505);
    expect(largest(across.map((point) => Math.abs(point.x - middle.x)))).toBeLessThan(0.06);
  });
});

describe('a glass wall', () => {
  const beyond = { furniture: [piece('fridge', 4, 0)], signs: [sign('Office', 5, 1.2)] };
  const glazed = () => build({ ...beyond, walls: [wall(2, -2.4, 2.4, 'glass'), wall(5)] });

  test('is solid to the robot, and to sensors only below waist height', async () => {
    const scene = await glazed();
    expect(scene.clearance({ x: 1.5, y: 0 }, 1)).toBeCloseTo(0.5);
    expect(ahead(scene, camera().pose, 0.85)).toBeCloseTo(2);
    expect(ahead(scene, camera().pose, 0.95)).toBeGreaterThan(3.5);
    const depth = scene.depth(camera());
    expect(depth[300 * 640 + 320]).toBe(2000);
    expect(depth[200 * 640 + 320]).toBeGreaterThan(3500);
    expect(kindsSeen(scene, camera())).toEqual(['sign', 'fridge']);
  });

  test('tints what is behind it', async () => {
    const bare = await build({ ...beyond, walls: [wall(5)] });
    const [red, , blue] = pixelAt((await glazed()).colour(camera()), 320, 200);
    const [bareRed, , bareBlue] = pixelAt(bare.colour(camera()), 320, 200);
    expect(blue - red).toBeGreaterThan(bareBlue - bareRed + 8);
    expect(Math.abs(red - bareRed)).toBeLessThan(30);
  });
});
