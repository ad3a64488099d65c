import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { DEMO_WORLD, loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { degrees, distance, headingTo, wrapAngle } from '../../src-main/geometry/pose.ts';
import { captureFrame, pointIn } from '../../src-main/perception/frame.ts';
import { RosbridgeRobot } from '../../src-main/robot/rosbridge/rosbridge-robot.ts';
import { SafetyGate } from '../../src-main/robot/safety-gate.ts';
import { NORTH_GAP, openLab, room, scripted, twoRooms } from '../support/lab.ts';
import { floorAt, VIEWS } from '../support/truth.ts';

const hall = { start: { at: [4, 4], facing: 20 }, walls: [room(0, 0, 8, 8)] };
const pixel = fc.noBias(fc.tuple(fc.nat(639), fc.integer({ min: 255, max: 479 })));
const view = fc.constantFrom(...VIEWS);
const results = async (lab) => (await lab.run('anything')).steps.map(({ feedback }) => feedback);

test('a floor pixel projects to within 0.05 m of the truth, by the pose at capture time', async () => {
  const { world } = await loadWorld(DEMO_WORLD);
  const { url, simulation, close } = await startSimulator({
    world,
    port: 0,
    lockstep: true,
    start: { x: 7, y: 6.1, yaw: 0 },
  });
  const life = new AbortController();
  onTestFinished(() => (life.abort(), close()));
  const ignore = () => undefined;
  const robot = await RosbridgeRobot.connect(
    {
      url,
      corrections: {},
      gate: new SafetyGate(false, () => []),
      ledger: { hasGoal: false, note: ignore },
      onPose: ignore,
      onBattery: ignore,
      onDoor: ignore,
    },
    life.signal,
  );
  await Promise.all([robot.openCameras(), robot.whereabouts.reach(-Infinity)]);
  const motion = robot.startMotion();
  let checked = 0;

  const projects = async (name, pixels) => {
    const frame = await captureFrame(robot, name);
    const truths = pixels.map((point) => floorAt(simulation, name, point));
    motion.read();
    motion.drive({ forward: 0.3, turn: 0.9 });
    await robot.wait(0.5, life.signal);
    pixels.forEach(([column, row], i) => {
      if (!truths[i]) return;
      expect(distance(pointIn(frame, { column, row }), truths[i])).toBeLessThan(0.05);
      checked++;
    });
  };
  await fc.assert(
    fc.asyncProperty(view, fc.array(pixel, { minLength: 15, maxLength: 15 }), projects),
    { seed: 1, numRuns: 30 },
  );
  expect(checked).toBeGreaterThan(100);
});

test.each([
  ['in lockstep', {}],
  ['running freely at 20 times real time', { speed: 20 }],
])(
  'the robot ends within 0.05 m and 5° of a pixel goal, %s',
  { tags: ['long'] },
  async (_, options) => {
    const navigator = scripted();
    const lab = await openLab(hall, { navigator, ...options });
    const { simulation } = lab;
    const arrives = async (name, point) => {
      const [from, goal] = [simulation.pose, floorAt(simulation, name, point)];
      fc.pre(goal !== null && simulation.scene.clearance(goal, 1) > 0.3);
      navigator.calls.push(['navigate_pixel', { view: name, point }]);
      expect((await results(lab))[0].outcome).toBe('arrived');
      expect(lab.awayFrom(goal)).toBeLessThan(0.05);
      expect(
        Math.abs(degrees(wrapAngle(simulation.pose.yaw - headingTo(from, goal)))),
      ).toBeLessThan(5);
    };
    await fc.assert(fc.asyncProperty(view, pixel, arrives), {
      seed: 2,
      numRuns: 12,
      endOnFailure: true,
    });
  },
);

test('a pixel on a wall means the floor before it', async () => {
  const navigator = scripted(['navigate_pixel', { view: 'Front', point: [320, 150] }]);
  const lab = await openLab({ ...hall, start: { at: [4, 4], facing: 0 } }, { navigator });
  expect((await results(lab))[0].outcome).toBe('arrived');
  expect(lab.awayFrom({ x: 7.5, y: 4 })).toBeLessThan(0.15);
});

test.each([
  ['navigate_pixel', { view: 'front', point: [320, 239] }, /no depth at that pixel/],
  [
    'navigate_pixel',
    { view: 'front', point: [900, 300] },
    /outside the front view, which is 640 × 480/,
  ],
  ['navigate_pixel', { view: 'map', point: [1, 1] }, /views are: front, left, back, right/],
  ['navigate_object', { view: 'front', box: [300, 400, 340, 440] }, /nothing there but floor/],
  ['navigate_object', { detection: 'D9' }, /no detection D9/],
  ['navigate_object', { description: 'chair' }, /a detection, or a view with a box or a point/],
  ['look_around', {}, /no tool "look_around" here/],
])('%s with %j is refused, saying why', async (tool, input, message) => {
  // The far wall is beyond the depth camera's range.
  const corridor = { start: { at: [1, 1.5], facing: 0 }, walls: [room(0, 0, 90, 3)] };
  const lab = await openLab(corridor, { navigator: scripted([tool, input]) });
  const [feedback] = await results(lab);
  expect(feedback.outcome).toBe('refused');
  expect(feedback.message).toMatch(message);
  expect(lab.awayFrom({ x: 1, y: 1.5 })).toBe(0);
});

test('a point marks a thing that no detector knows', async () => {
  const crate = { kind: 'box', at: [7, 4], size: { depth: 0.6, width: 0.6, height: 0.8 } };
  const navigator = scripted([
    'navigate_object',
    { description: 'a crate', view: 'front', point: [320, 300] },
  ]);
  const lab = await openLab(
    { ...hall, start: { at: [4, 4], facing: 0 }, furniture: [crate] },
    { navigator },
  );
  const [feedback] = await results(lab);
  expect(navigator.seen[0].detections).toEqual([]);
  expect(feedback).toMatchObject({ outcome: 'arrived', verified: true });
  expect(feedback.objectDistance).toBeCloseTo(lab.awayFrom({ x: 6.7, y: 4 }), 1);
  expect(feedback.objectDistance).toBeLessThan(1);
});

test.each([[{ detection: 'D1' }], [{ view: 'front', point: [320, 240] }]])(
  'something that has gone by the time the robot arrives is not verified: %j',
  async (input) => {
    const plan = twoRooms({
      start: { at: [1.5, 4], facing: 0 },
      doors: [{ name: 'door', from: [6, 3.5], to: [6, 4.5], open: false }],
    });
    const vanish = async ({ pictures }) => {
      await pictures();
      lab.simulation.setDoorOpen('door', true);
      return ['navigate_object', input];
    };
    const lab = await openLab(plan, { navigator: scripted(vanish) });
    expect((await results(lab))[0]).toMatchObject({ outcome: 'arrived', verified: false });
  },
);

test('a robot with one camera looks around, and can then go to a pixel behind it', async () => {
  const shown = [];
  const noting =
    (call) =>
    async ({ pictures }) => (shown.push((await pictures()).map(({ label }) => label)), call);
  const navigator = scripted(
    noting(['look_around', {}]),
    noting(['navigate_pixel', { view: 'back', point: [320, 400] }]),
    noting(['search_memory', {}]),
  );
  const lab = await openLab(hall, { navigator, cameras: ['front'] });
  const behind = floorAt(lab.simulation, 'back', [320, 400]);
  await results(lab);
  expect(shown).toEqual([
    ['front', 'map'],
    ['front', 'left', 'back', 'right', 'map'],
    ['front', 'map'],
  ]);
  expect(navigator.seen[1].pose.yaw).toBeCloseTo(navigator.seen[0].pose.yaw, 1);
  expect(lab.awayFrom(behind)).toBeLessThan(0.08);
});

test('a robot with no camera is offered no tool that needs one', async () => {
  const navigator = scripted();
  await results(await openLab(hall, { navigator, cameras: [] }));
  expect(navigator.seen[0].tools.filter((tool) => /pixel|object|look/.test(tool))).toEqual([]);
});

test('candidates lie far along a corridor and through its doorways, and are marked once visited', async () => {
  const corridor = {
    start: { at: [1, 1], facing: 0 },
    walls: [
      room(0, 0, 16, 6),
      {
        through: [
          [0, 2],
          [16, 2],
        ],
      },
    ],
    openings: [{ from: [4, 2], to: [5, 2] }],
  };
  const farthest = ({ candidates }) => candidates.toSorted((a, b) => b.distance - a.distance)[0];
  const navigator = scripted((now) => ['navigate_waypoint', { candidate: farthest(now).id }]);
  await results(await openLab(corridor, { navigator }));
  const [before, after] = navigator.seen;

  expect(farthest(before).x).toBeGreaterThan(12);
  const doorways = before.candidates.filter(({ kind }) => kind === 'doorway');
  expect(doorways).toMatchObject([{ state: 'unexplored' }]);
  expect(distance(doorways[0], { x: 4.5, y: 3 })).toBeLessThan(0.3);
  expect(farthest(after).state).toBe('visited');
});

test('a candidate is drawn where it lies, in the view that shows it and on the map', async () => {
  let pictures;
  const navigator = scripted(
    ['ask', { kind: 'direction', question: 'Where?' }],
    async (now) => ((pictures = await now.pictures()), ['search_memory', {}]),
  );
  const lab = await openLab(twoRooms({ openings: [NORTH_GAP] }), { navigator });
  await lab.run('anything', [{ point: { x: 2.5, y: 4.5 } }]);

  const pinkIn = async (label) => {
    const rgb = await sharp(pictures.find((picture) => picture.label === label).jpeg)
      .raw()
      .toBuffer();
    const isPink = (i) =>
      Math.hypot(rgb[3 * i] - 255, rgb[3 * i + 1] - 138, rgb[3 * i + 2] - 216) < 20;
    const pink = Array.from({ length: rgb.length / 3 }, (_, i) => i).filter(isPink);
    const mean = (of) => pink.reduce((sum, i) => sum + of(i), 0) / pink.length;
    return pink.length > 50
      ? { x: mean((i) => i % 640), y: mean((i) => Math.floor(i / 640)) }
      : null;
  };
  // The spot is 1 m ahead and 3 m to the left.
  expect(distance(await pinkIn('left'), { x: 319.5 + 320 / 3, y: 239.5 + 320 / 3 })).toBeLessThan(
    4,
  );
  expect(
    distance(await pinkIn('map'), { x: 320 - (3 * 640) / 26, y: 320 - 640 / 26 }),
  ).toBeLessThan(4);
  expect(await pinkIn('front')).toBeNull();
});
