import { expect, test } from 'vitest';
import { yawOf } from '../../src-main/geometry/transform.ts';
import { SafetyGate, STILL } from '../../src-main/robot/safety-gate.ts';
import { TransformTree } from '../../src-main/robot/transform-tree.ts';

const pose = { x: 0, y: 0, yaw: 0 };
const scanOf = (range) => ({
  stamp: 10,
  pose: { ...pose, z: 0.2 },
  firstAngle: 0,
  angleStep: 1,
  ranges: Float32Array.of(range),
});
const body = { radius: 0.2, height: 1, maxSpeed: 0.5, maxTurnRate: 1.2 };
const usual = {
  linkIsPrompt: true,
  goalIsEnding: false,
  now: 10,
  pose,
  body,
  hasLaser: true,
  scan: scanOf(5),
};
const wanted = { forward: 0.4, turn: 0.3 };
const judge = (changes, velocity = wanted, zones = []) =>
  new SafetyGate(false, () => zones).admit(velocity, { ...usual, ...changes });
const admit = (...given) => judge(...given).velocity;
const zoneFrom = (x) => [
  { x, y: -1 },
  { x: x + 2, y: -1 },
  { x: x + 2, y: 1 },
  { x, y: 1 },
];

test('the gate passes a safe command, and holds any command to the limits', () => {
  expect(judge({})).toEqual({ velocity: wanted, heldBy: null });
  expect(admit({}, { forward: 9, turn: -9 })).toEqual({ forward: 0.5, turn: -1.2 });
  expect(admit({}, { forward: -9, turn: 0 })).toEqual({ forward: -0.15, turn: 0 });
  expect(admit({}, { forward: NaN, turn: 0 })).toEqual(STILL);
});

test.each([
  ['the link is silent or slow', { linkIsPrompt: false }, 'link'],
  ['a cancelled goal has not ended', { goalIsEnding: true }, 'goal'],
  ['the scan is old', { now: 11.5 }, 'laser'],
  ['no scan has come', { scan: null }, 'laser'],
])('the gate passes nothing when %s', (_, changes, heldBy) => {
  expect(judge(changes)).toEqual({ velocity: null, heldBy });
  expect(new SafetyGate(false, () => []).admitGoal({ x: 2, y: 0 }, { ...usual, ...changes })).toBe(
    false,
  );
});

test('the gate allows only a speed that stops short of what the laser sees, and always a turn', () => {
  expect(admit({ scan: scanOf(0.3) }).forward * 0.5).toBeLessThan(0.1);
  expect(judge({ scan: scanOf(0.21) })).toEqual({
    velocity: { forward: 0, turn: 0.3 },
    heldBy: 'obstacle',
  });
  const turnedAway = { scan: scanOf(0.21), pose: { ...pose, yaw: Math.PI } };
  expect(admit(turnedAway)).toEqual(wanted);
  expect(admit(turnedAway, { forward: -0.1, turn: 0 }).forward).toBeCloseTo(0);
  expect(admit({ scan: scanOf(NaN) })).toEqual(wanted);
  expect(judge({ scan: { ...scanOf(NaN), isBlind: true } })).toMatchObject({
    velocity: { forward: 0.15 },
    heldBy: 'laser',
  });
});

test('the gate keeps a robot out of a zone, and lets one that is inside or astride it leave', () => {
  expect(judge({}, wanted, [zoneFrom(0.21)])).toEqual({
    velocity: { forward: 0, turn: 0.3 },
    heldBy: 'zone',
  });
  expect(admit({}, wanted, [zoneFrom(0.3)]).forward * 0.5).toBeLessThan(0.1);
  expect(admit({}, wanted, [zoneFrom(-1)])).toEqual(wanted);
  expect(admit({}, wanted, [zoneFrom(-2.1)])).toEqual(wanted);
  expect(new SafetyGate(false, () => [zoneFrom(1)]).admitGoal({ x: 2, y: 0 }, usual)).toBe(false);
});

test('the gate passes nothing while Stop is latched', () => {
  const gate = new SafetyGate(true, () => []);
  expect(() => gate.admit(wanted, usual)).toThrow('Stop is latched');
  expect(() => gate.admitGoal(pose, usual)).toThrow('Stop is latched');
});

test("TF gives a sensor's pose at its own stamp, the short way round", () => {
  const sample = (stamp, x, yaw) => ({
    stamp,
    transform: {
      translation: { x, y: 0, z: 0 },
      rotation: { x: 0, y: 0, z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) },
    },
  });
  const tree = new TransformTree();
  tree.add('base', 'camera', sample(0, 1, 0), true);
  tree.add('map', 'base', sample(10, 0, 3.1), false);
  tree.add('map', 'base', sample(12, 4, -3.1), false);
  const { translation, rotation } = tree.lookup('camera', 'map', 11);
  expect(translation.x).toBeCloseTo(1);
  expect(Math.abs(yawOf(rotation))).toBeCloseTo(Math.PI);
  expect(tree.newestStamp('camera', 'map')).toBe(12);

  tree.add('camera', 'map', sample(0, 0, 0), true);
  expect(tree.lookup('camera', 'elsewhere', 11)).toBeNull();
});
