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
const usual = { linkIsFresh: true, now: 10, pose, radius: 0.2, hasLaser: true, scan: scanOf(5) };
const wanted = { forward: 0.4, turn: 0.3 };
const admit = (changes, velocity = wanted) =>
  new SafetyGate(false).admit(velocity, { ...usual, ...changes });

test('the gate passes a safe command, and holds any command to the limits', () => {
  expect(admit({})).toEqual(wanted);
  expect(admit({}, { forward: 9, turn: -9 })).toEqual({ forward: 0.5, turn: -1.2 });
  expect(admit({}, { forward: NaN, turn: 0 })).toEqual(STILL);
});

test.each([
  ['the link is silent', { linkIsFresh: false }],
  ['the scan is old', { now: 11.5 }],
  ['no scan has come', { scan: null }],
])('the gate passes nothing when %s', (_, changes) => {
  expect(admit(changes)).toBeNull();
});

test('the gate allows only a speed that stops short of what the laser sees, and always a turn', () => {
  expect(admit({ scan: scanOf(0.3) }).forward * 0.5).toBeLessThan(0.1);
  expect(admit({ scan: scanOf(0.21) })).toEqual({ forward: 0, turn: 0.3 });
  expect(admit({ scan: scanOf(0.21), pose: { ...pose, yaw: Math.PI } })).toEqual(wanted);
  expect(admit({ scan: scanOf(NaN) })).toEqual(wanted);
});

test('the gate passes nothing while Stop is latched', () => {
  expect(() => new SafetyGate(true).admit(wanted, usual)).toThrow('Stop is latched');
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
