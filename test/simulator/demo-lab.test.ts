import { expect, test } from 'vitest';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { DEMO_STORY } from '../../native-bridge/simulator/demo-story.ts';
import { Battery } from '../../native-bridge/simulator/robot/battery.ts';
import { Scene } from '../../native-bridge/simulator/scene/scene.ts';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import {
  furnitureFootprint,
  overlap,
  wallFootprint,
} from '../../native-bridge/simulator/worlds/footprint.ts';
import { DEMO_WORLD, loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { Suggestion } from '../../src-main/api/records.ts';
import { CostMap } from '../../src-main/geometry/cost-map.ts';
import { samplePath } from '../../src-main/geometry/path.ts';
import { planPath } from '../../src-main/geometry/planner.ts';
import {
  advance,
  between,
  distance,
  distanceToSegment,
  headingTo,
  wrapAngle,
} from '../../src-main/geometry/pose.ts';

const { world, warnings } = await loadWorld(DEMO_WORLD);
const { start } = world;
const scene = await Scene.build(world);
const map = CostMap.ofFreeSpace(publishedMap(world));
const door = world.doors.find(({ name }) => name === '625');
const doorway = between(door.from, door.to, 0.5);
const lift = world.furniture.find(({ kind }) => kind === 'lift');
const [{ hint }] = DEMO_STORY;
const wayToLift = await planPath(map, start, hint, BODY.radius);

const roomNamed = (wanted) => world.rooms.find(({ name }) => name === wanted);
const isIn = ({ outline: [low, , high] }, { x, y }) =>
  x > low.x && x < high.x && y > low.y && y < high.y;
const signsSaying = (words) => world.signs.filter(({ text }) => text === words);

const look = (pose) =>
  scene.detect({ pose, z: BODY.cameraHeight, width: 640, height: 480, focal: 320 });
const lookAround = (pose) =>
  [0, 1, 2, 3].flatMap((quarter) => look({ ...pose, yaw: pose.yaw + (quarter * Math.PI) / 2 }));
const namesOf = (seen) => seen.map(({ kind, text }) => text ?? kind);

/** The names of what the robot detects in each frame, as it drives along a path at full speed. */
const framesAlong = (path) =>
  [...samplePath(path, BODY.maxSpeed / 5)].flatMap((point, i, points) =>
    i === 0 ? [] : [namesOf(lookAround({ ...point, yaw: headingTo(points[i - 1], point) }))],
  );

test('the lab loads cleanly, with a dozen rooms or more and every door open and 1 m wide', () => {
  expect(warnings).toEqual([]);
  expect(world.rooms.length).toBeGreaterThanOrEqual(12);
  for (const { from, to, open, locked } of world.doors) {
    expect({ open, locked }).toEqual({ open: true, locked: false });
    expect(distance(from, to)).toBeCloseTo(1);
  }
});

test('no furniture stands in a wall or in other furniture', () => {
  const walls = world.walls.map(wallFootprint);
  const pieces = world.furniture.map(furnitureFootprint);
  const clashes = world.furniture.filter((piece, i) => {
    const inner = { ...pieces[i], length: piece.size.depth - 0.001 };
    return [...walls, ...pieces.slice(0, i)].some((other) => overlap(inner, other));
  });
  expect(clashes).toEqual([]);
});

test('both sides of every door, and the front of every sign, are reached by a passage 0.9 m wide', async () => {
  const goals = [
    ...world.doors.flatMap(({ from, to }) =>
      [1, -1].map((side) =>
        advance(between(from, to, 0.5), headingTo(from, to) + Math.PI / 2, side),
      ),
    ),
    ...world.signs.map((sign) => advance(sign, sign.yaw, 1)),
    hint,
  ];
  for (const goal of goals) {
    const path = await planPath(map, start, goal, 0.45);
    expect(distance(path.at(-1), goal), JSON.stringify(goal)).toBeLessThan(0.1);
  }
});

test('the robot starts in room 625, facing its only door', () => {
  const room = roomNamed('Room 625');
  expect(isIn(room, start)).toBe(true);
  expect(wrapAngle(headingTo(start, doorway) - start.yaw)).toBeCloseTo(0);
  scene.setDoor('625', 0);
  const farthest = Math.max(...scene.scan(start, 1.9, 720, 50));
  scene.setDoor('625', 1);
  expect(farthest).toBeLessThanOrEqual(
    Math.max(...room.outline.map((corner) => distance(start, corner))),
  );
});

test('only the door of 625 closes: after the robot leaves, and never while it is inside', () => {
  expect(world.doors.filter(({ closesBeyond }) => closesBeyond)).toEqual([door]);
  for (const corner of roomNamed('Room 625').outline) {
    expect(distance(doorway, corner)).toBeLessThan(door.closesBeyond);
  }
  expect(distance(doorway, hint)).toBeGreaterThan(door.closesBeyond);
});

test('from the start the robot reads only the sign inside 625, which is well away from the door', () => {
  const [inside, outside] = signsSaying('Room 625');
  expect(lookAround(start).flatMap(({ text }) => text ?? [])).toEqual(['Room 625']);
  expect(isIn(roomNamed('Room 625'), advance(inside, inside.yaw, 0.5))).toBe(true);
  expect(distanceToSegment(inside, door.from, door.to)).toBeGreaterThan(2);
  expect(isIn(roomNamed('Room 625'), advance(outside, outside.yaw, 0.5))).toBe(false);
  expect(distance(outside, doorway)).toBeLessThan(1.5);
  expect(Math.cos(headingTo(outside, start) - outside.yaw)).toBeLessThan(0);
});

test('the lift is far off, out of sight, against a wall, and the only thing that says lift', () => {
  expect(distance(start, lift)).toBeGreaterThan(25);
  expect(namesOf(lookAround(start))).not.toContain('lift');
  expect(isIn(roomNamed('Lobby'), lift)).toBe(true);
  expect(scene.clearance(advance(lift, lift.yaw, -lift.size.depth / 2 - 0.01), 1)).toBe(0);
  expect(world.furniture.filter(({ kind }) => kind === 'lift')).toEqual([lift]);
  expect(world.signs.filter(({ text }) => /lift|elevator/i.test(text))).toEqual([]);
});

test('the story points 0.9 m before the lift, where the robot sees it', () => {
  expect(DEMO_STORY.map((step) => Suggestion.parse(step).goal)).toEqual([
    'Go to the lift',
    'Return to room 625',
    'Go to the glass office',
  ]);
  expect(distance(hint, advance(lift, lift.yaw, lift.size.depth / 2 + 0.9))).toBeCloseTo(0);
  expect(namesOf(look({ ...hint, yaw: headingTo(hint, lift) }))).toContain('lift');
});

test.each([
  ['the shortest way', wayToLift],
  [
    'the north corridor',
    [
      { x: 7, y: 12.6 },
      { x: 28, y: 12.6 },
    ],
  ],
])('the glass office is read through its glass, frame after frame, along %s', (_, path) => {
  expect(signsSaying('Glass office')).toHaveLength(1);
  expect(isIn(roomNamed('Glass office'), signsSaying('Glass office')[0])).toBe(true);
  scene.setDoor('Glass office', 0);
  const frames = framesAlong(path).filter((names) => names.includes('Glass office'));
  scene.setDoor('Glass office', 1);
  expect(frames.length).toBeGreaterThanOrEqual(10);
});

test('the rooms on the way to the lift are read in passing', () => {
  expect(framesAlong(wayToLift).flat()).toEqual(
    expect.arrayContaining(['Room 624', 'Room 623', 'Meeting room', 'Kitchen', 'Print room']),
  );
});

test('the second robot starts at the dock, well off the story, with a way to the lift', async () => {
  const [courier] = world.otherStarts;
  const dock = world.furniture.find(({ kind }) => kind === 'charging dock');
  expect(new Battery(world).stateAt(courier)).toBe('full');
  expect(namesOf(look({ ...advance(dock, dock.yaw, 2), yaw: dock.yaw + Math.PI }))).toContain(
    'charging dock',
  );
  expect(samplePath(wayToLift, 0.1).every((point) => distance(point, courier) > 3)).toBe(true);
  expect(distance(courier, doorway)).toBeGreaterThan(door.closesBeyond);
  expect(distance((await planPath(map, courier, hint, 0.45)).at(-1), hint)).toBeLessThan(0.1);
});

test('two bookshelves that look alike stand 3 m apart, and can be seen together', () => {
  const shelves = world.furniture.filter(({ kind }) => kind === 'bookshelf');
  const [one, other] = shelves;
  expect(shelves).toEqual([one, { ...one, x: other.x, y: other.y }]);
  expect(distance(one, other)).toBeCloseTo(3);
  const spot = advance(between(one, other, 0.5), one.yaw, 3);
  expect(scene.clearance(spot, 1)).toBeGreaterThan(0.45);
  const seen = namesOf(look({ ...spot, yaw: one.yaw + Math.PI }));
  expect(seen.filter((name) => name === 'bookshelf')).toHaveLength(2);
});
