import { expect, onTestFinished, test } from 'vitest';
import { evolife, startSim } from '../support/processes.ts';
import { socketTo } from '../support/simulated-robot.ts';

test('evolife sim prints an address for each robot, and sets them all up alike', async () => {
  const sim = await startSim(
    '--robots 2 --start=8,3,0 --battery 20 --clock 1e9 --slam --map-frame=-1,0,0 --quirks Humble,no_status --undeclared'.split(
      ' ',
    ),
  );
  onTestFinished(() => sim.kill());
  const urls = (await sim.printed('stdout', /.+\n.+(?=\n)/)).split('\n');
  const [first, second] = await Promise.all(urls.map(socketTo));
  expect((await first.read('/odom')).pose.pose.position).toMatchObject({ x: 8, y: 3 });
  const battery = await second.read('/battery_state');
  expect(battery.percentage).toBe(0.2);
  expect(battery.header.stamp.sec).toBeGreaterThanOrEqual(1e9);
  expect((await second.read('/tf')).transforms[0].transform.translation.x).toBe(1);
  expect((await second.ask('/rosapi/get_ros_version')).distro).toBe('humble');
  const { services } = await second.ask('/rosapi/services');
  expect(services).toContain('/slam_toolbox/dynamic_map');
  expect(services).not.toContain('/evolife/capabilities');
});

test.each([
  ['--robots 1 --start=4,2,0 --start=8,3,0', '2 starts, but --robots is 1'],
  ['--robots 1.5', 'from 1 to 16 robots'],
  ['--battery low', '--battery takes a number'],
  ['--localisation gps', 'one of true, amcl, odometry'],
])('evolife sim %s is refused', async (args, cause) => {
  expect(await evolife(['sim', '--port', '0', ...args.split(' ')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});
