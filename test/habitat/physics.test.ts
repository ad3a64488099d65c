import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { sharedBridge } from './bridge.ts';
import { clientOf, near, redInJpeg } from './client.ts';

// What the Habitat bridge has and the embedded simulator has not.

const bridge = sharedBridge();
const SUCCEEDED = 4;
const UPSTAIRS = 2.72;

/** A navmesh lies up to one of its voxels above the floor. */
const onFloorAt = (height: number) => near(height + 0.1, 0.11);
const from = (x: number, y: number, yaw = 0, z = 0) => ({ start: { x, y, z, yaw } });
const ahead = (x: number) => ({ target: { x }, speed: 0.7 });

async function episode(context, request = {}) {
  const robot = await clientOf((await bridge(context)).url);
  const whole = { scene: 'flat', benchmark: 'r2r', ...from(2, 1.5), ...request };
  const { result, values } = await robot.call('/evolife/episode', whole);
  expect(result, values).toBe(true);
  return { ...robot, begun: values };
}

describe('the body', () => {
  test.for([
    ['r2r', 1.5, 0.1, 1.25, 15, true],
    ['rxr', 0.88, 0.18, 0.88, 30, false],
    ['hm3d', 1.41, 0.17, 1.31, 30, false],
    ['ovon', 1.41, 0.17, 1.31, 30, false],
    ['vlln', 1.5, 0.1, 1.25, 30, true],
    ['coin', 1.41, 0.17, 1.31, 30, true],
    ['lhpr', 1.5, 0.1, 1, 30, true],
    ['goat', 1.41, 0.17, 1.31, 30, false],
  ] as const)('is %s’s own', async ([benchmark, height, radius, eye, degrees, slides], context) => {
    const robot = await episode(context, { benchmark, ...from(1, 3, Math.PI / 3) });
    const stride = { metres: 0.25, degrees };
    const capabilities = await robot.ask('/evolife/capabilities');
    expect(capabilities).toMatchObject({ height, stride });
    expect(robot.begun.stride).toEqual(stride);
    expect((await robot.read('/tf_static')).transforms[0].transform.translation.z).toBe(eye);

    await robot.drive(0.5, 0, 6);
    const { x, y } = await robot.pose();
    expect(3.95 - y).toSatisfy((gap) => gap > radius - 0.001 && gap < capabilities.radius + 0.001);
    expect(x).toBeCloseTo(slides ? 2.5 : 1 + (y - 3) / Math.tan(Math.PI / 3), 1);
  });

  test('with no sliding, can leave a wall at any angle', async (context) => {
    for (const turn of [1.8, 2.4, Math.PI, -2.1]) {
      const robot = await episode(context, { benchmark: 'hm3d', ...from(2.013, 3.3, Math.PI / 2) });
      await robot.drive(0.5, 0, 2);
      await robot.perform('/spin', { target_yaw: turn });
      expect(await robot.perform('/drive_on_heading', ahead(0.5))).toMatchObject({
        status: SUCCEEDED,
      });
    }
  });

  test('turns by 15° and has no detector in the paper’s profile', async (context) => {
    const robot = await episode(context, { benchmark: 'hm3d', profile: 'paper' });
    expect(robot.begun.stride).toEqual({ metres: 0.25, degrees: 15 });
    expect(Object.keys(await robot.topics()).join()).not.toContain('detections');
  });

  test('moves no more once the benchmark’s steps are spent', async (context) => {
    const robot = await episode(context);
    await robot.perform('/drive_on_heading', ahead(1));
    robot.sendGoal('495 turns', '/spin', { target_yaw: (495 * Math.PI) / 12 });
    await robot.step(90);
    expect(await robot.referee('steps')).toEqual({ are_spent: false });
    const before = await robot.pose();
    await robot.drive(0.2, 0, 3);
    expect(await robot.referee('steps')).toEqual({ are_spent: true });
    const { x, y } = await robot.pose();
    expect(Math.hypot(x - before.x, y - before.y)).toEqual(near(0.25, 0.015));
  });
});

describe('a house of two storeys', () => {
  test.for(['r2r', 'hm3d'])(
    'has stairs that %s’s robot goes up and down',
    async (benchmark, context) => {
      const robot = await episode(context, { scene: 'house', benchmark, ...from(2, 4.3) });
      robot.subscribe('/odom');
      expect(await robot.perform('/drive_on_heading', ahead(6.5))).toMatchObject({
        status: SUCCEEDED,
      });
      const heights = robot.heard('/odom').map(({ pose }) => pose.pose.position.z);
      const rises = heights.slice(1).map((height, i) => Math.abs(height - heights[i]));
      expect(Math.max(...rises)).toBeLessThan(0.21);
      await robot.drain();
      const top = await robot.pose();
      expect(top).toMatchObject({ x: near(8.5, 0.01), z: onFloorAt(UPSTAIRS) });
      expect((await robot.read('/tf')).transforms[1].transform.translation.z).toBe(top.z);
      // Well clear of them, since a navmesh's polygons slope for a metre or more before the foot.
      expect(await robot.perform('/backup', ahead(8))).toMatchObject({ status: SUCCEEDED });
      expect(await robot.pose()).toMatchObject({ x: near(0.5, 0.01), z: onFloorAt(0) });
    },
  );

  test.for([
    { z: 0, thing: 'sofa', isWalled: false },
    { z: UPSTAIRS, thing: 'bed', isWalled: true },
  ])('shows only the storey at $z m', async ({ z, thing, isWalled }, context) => {
    const robot = await episode(context, { scene: 'house', ...from(4.5, 1, 0, z) });
    expect(robot.begun.start.z).toEqual(onFloorAt(z));
    expect(Object.keys(await robot.detected('back'))).toEqual([thing]);
    expect((await robot.depth('front'))(320, 240)).toBeCloseTo(isWalled ? 0.45 : 5.45, 2);
    expect((await robot.plan())(5, 1)).toBe(isWalled ? 100 : 0);
    await robot.drive(0.5, 0, 2);
    expect((await robot.pose()).x < 5).toBe(isWalled);
  });

  test('measures to a goal overhead by the stairs, and tells the way as far as their top', async (context) => {
    const robot = await episode(context, { scene: 'house', ...from(1.5, 2) });
    await robot.referee('goal', { spot: { x: 1.5, y: 2, z: UPSTAIRS } });
    const record = await robot.referee('record');
    expect(record.shortest).toEqual(near(14.2, 0.4));
    expect(record.shortest_path_heights.at(-1)).toEqual(onFloorAt(UPSTAIRS));
    const { corners, goes_on } = await robot.referee('evidence');
    expect(corners[0]).toEqual({ x: near(3, 0.5), y: near(3.8, 0.5), landmark: 'stairs' });
    expect(corners.at(-1).landmark).toBe('top of the stairs');
    expect(goes_on).toBe(true);
  });
});

describe('a data set’s goal', () => {
  const target = (label: string, ...spots: number[][]) => {
    const view_points = spots.map(([x, y]) => ({ x, y, z: 0.1 }));
    return { label, position: view_points[0], view_points };
  };

  test('is reached at the view point that is nearest on foot', async (context) => {
    const robot = await episode(context, from(3.5, 1.5));
    const targets = [target('behind the wall', [4.5, 1.5]), target('near', [1, 3], [1.5, 1.5])];
    await robot.referee('goal', { targets });
    expect(await robot.referee('evidence')).toMatchObject({
      distance: near(2, 0.02),
      target: { label: 'near' },
    });
  });

  test('is refused if no floor leads to it', async (context) => {
    const robot = await episode(context);
    for (const targets of [
      [],
      [target('far away', [50, 50])],
      [target('far', [50, 50], [60, 60])],
    ]) {
      expect(await robot.referee('goal', { targets })).toMatchObject({ success: false });
    }
  });

  test('is as near as its view point is, whatever the height of that', async (context) => {
    const robot = await episode(context, from(2, 2));
    const spot = { x: 2, y: 2, z: -0.1 };
    await robot.referee('goal', {
      targets: [{ label: null, position: spot, view_points: [spot] }],
    });
    expect((await robot.referee('evidence')).distance).toEqual(near(0, 0.001));
  });

  test('is beside a bed, and not on it', async (context) => {
    const robot = await episode(context, { scene: 'house', ...from(2, 3, 0, UPSTAIRS) });
    await robot.referee('goal', { annotation: { category: 'bed', region: '2' } });
    expect((await robot.referee('evidence')).distance).toEqual(near(1.65, 0.15));
  });

  test('may be a kind of thing in a region', async (context) => {
    const robot = await episode(context);
    const sofaIn = (region) => robot.referee('goal', { annotation: { category: 'sofa', region } });
    expect(await sofaIn('1')).toEqual({ success: false, targets: [] });
    expect(await sofaIn('2')).toEqual({
      success: true,
      targets: [{ x: near(7.45, 0.01), y: near(1.1, 0.01) }],
    });
  });

  test.for([
    { hfov: 60, width: 512, height: 512, pitch: 0 },
    { hfov: 90, width: 640, height: 360, pitch: 0.3 },
    { hfov: 120, width: 512, height: 512, pitch: 0.3 },
  ])('is pictured by its own camera of $hfov°', async ({ pitch, ...lens }, context) => {
    const robot = await episode(context);
    // Lower than the sofa, so that only its front shows. A positive pitch looks down.
    const position = { x: 4.55, y: 1.4, z: 0.5 };
    const rotation = { x: 0, y: Math.sin(pitch / 2), z: 0, w: Math.cos(pitch / 2) };
    const camera = { position, rotation, ...lens };
    await robot.referee('goal', { targets: [target('sofa', [6.5, 1])], camera });

    const focal = lens.width / 2 / Math.tan((lens.hfov * Math.PI) / 360);
    const row = (z) => lens.height / 2 - focal * Math.tan(Math.atan2(z - position.z, 2.5) + pitch);
    const depthOfTop = 2.5 * Math.cos(pitch) - (0.85 - position.z) * Math.sin(pitch);
    const column = (y) => lens.width / 2 - (focal * (y - position.y)) / depthOfTop;
    expect(await redInJpeg((await robot.referee('picture')).jpeg)).toMatchObject({
      width: lens.width,
      height: lens.height,
      left: near(column(2.05), 3),
      right: near(column(0.15), 3),
      top: near(row(0.85), 3),
      bottom: near(row(0), 3),
    });
  });
});

describe('an episode', () => {
  test('finds scenes by any of the names that data sets give them', async (context) => {
    const { url, folder, isReal } = await bridge(context);
    const known = [
      'flat',
      '00800-flat',
      'data/scene_datasets/hm3d/val/00800-house/house.basis.glb',
    ];
    const missing = ['mp3d/other/other.glb', 'flat.semantic.glb', '../..', ''];
    const scenes = [...known, ...missing];
    expect(await (await clientOf(url)).ask('/evolife/scenes', { scenes })).toEqual({
      folder,
      missing,
      habitat: isReal ? expect.stringMatching(/^\d+\.\d+/) : 'stand-in',
    });
  });

  test('begins afresh, and cuts off the clients of the last', async (context) => {
    const earlier = await episode(context);
    await earlier.referee('goal', { spot: { x: 1, y: 1 } });
    await earlier.drive(0.5, 0, 1);
    const { frame_id } = await earlier.ask('/evolife/capabilities');
    const closed = once(earlier.socket, 'close');
    const robot = await episode(context, { scene: 'house', ...from(8, 2, 1) });
    await closed;
    const start = { x: near(8, 0.001), y: near(2, 0.001), z: onFloorAt(0), yaw: near(1, 1e-9) };
    expect([robot.begun.start, await robot.pose()]).toEqual([start, start]);
    expect(await robot.ask('/rosapi/get_time')).toEqual({ time: { sec: 0, nanosec: 0 } });
    expect(await robot.referee('record')).toMatch(/There is no goal/);
    expect((await robot.ask('/evolife/capabilities')).frame_id).not.toBe(frame_id);
  });

  test('with no start, begins indoors where its seed says', async (context) => {
    const starts = [];
    for (const seed of [1, 2, 1]) {
      starts.push((await episode(context, { start: null, seed })).begun.start);
    }
    expect(starts[2]).toEqual(starts[0]);
    expect(starts[1]).not.toEqual(starts[0]);
    expect(starts[1]).toMatchObject({ x: near(4, 3.9), y: near(2, 1.9), z: onFloorAt(0) });
  });

  test('misses the same share of detections for the same seed', async (context) => {
    const sightings = async (seed: number) => {
      const robot = await episode(context, { ...from(5, 1.5), miss_rate: 0.3, seed });
      robot.subscribe('/camera/front/detections');
      await robot.step(40);
      return robot.heard('/camera/front/detections').map(({ detections }) => detections.length);
    };
    const first = await sightings(1);
    expect(first.filter(Boolean).length / first.length).toEqual(near(0.7, 0.1));
    expect(await sightings(1)).toEqual(first);
    expect(await sightings(2)).not.toEqual(first);
  });

  test('has no detector without labels, and no depth where there is nothing', async (context) => {
    const robot = await episode(context, { scene: 'bare', ...from(1, 1.5) });
    expect(Object.keys(await robot.topics()).join()).not.toContain('detections');
    const depth = await robot.depth('front');
    expect([depth(320, 0), depth(320, 240)]).toEqual([0, near(2.95, 0.003)]);
    await robot.referee('goal', { spot: { x: 6, y: 1 } });
    expect((await robot.referee('evidence')).corners.at(-1)).toMatchObject({ landmark: null });
  });

  test.for([
    [{ scene: 'castle' }, /There is no scene castle under/],
    [{ benchmark: 'chess' }, /must be one of r2r, rxr/],
    [{ profile: 'half' }, /^profile: /],
    [{ miss_rate: 2 }, /^miss_rate: /],
    [from(50, 50), /flat has no floor near the start/],
  ])('is refused for %j, and the next one begins', async ([fault, reason], context) => {
    const robot = await episode(context);
    const request = { scene: 'flat', benchmark: 'r2r' };
    expect(await robot.ask('/evolife/episode', { ...request, ...fault })).toMatch(reason);
    expect(await robot.call('/evolife/episode', request)).toMatchObject({ result: true });
  });
});
