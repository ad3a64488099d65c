import { Refusal } from '../../api/errors.ts';
import type { Robot } from '../../api/records.ts';
import { writeProfile } from '../../robot/profile-file.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { printResult, table, warn, type OutputOptions } from './output.ts';
import { correctionsFrom, type ProfileOptions } from './profile-files.ts';

export interface RobotsOptions extends DataOptions, OutputOptions, ProfileOptions {}

async function robotCalled(wanted: string, options: DataOptions): Promise<Robot> {
  const robots = await callMemory(options, 'robots.list', {});
  const named = robots.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const robot = robots.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : null);
  if (robot) return robot;
  const problem = named.length > 0 ? 'Several robots are called' : 'No robot is called';
  const choices = robots.map(({ id, name }) => `${name} (${id})`).join(', ') || 'none';
  throw new Refusal('not_found', `${problem} "${wanted}". The robots: ${choices}.`);
}

const oneOrAll = async (name: string | undefined, options: DataOptions) =>
  name === undefined ? {} : { robotId: (await robotCalled(name, options)).id };

const namesOf = (robots: Robot[]): string => robots.map(({ name }) => name).join(', ');

function stateOf({ stopped, stopping, link, problem }: Robot): string {
  if (stopped) return stopping && link !== 'offline' ? 'Stopping' : 'Stop is latched';
  return problem ?? 'Ready';
}

export async function list(options: RobotsOptions): Promise<void> {
  const robots = await callMemory(options, 'robots.list', {});
  const rows = robots.map((robot) => [
    robot.id,
    robot.name,
    new URL(robot.url).origin,
    robot.link,
    robot.floor ?? '-',
    robot.battery ? `${robot.battery.percent}%` : '-',
    stateOf(robot),
  ]);
  const lines = table([['ID', 'NAME', 'ADDRESS', 'LINK', 'FLOOR', 'BATTERY', 'STATE'], ...rows]);
  printResult(options, robots, robots.length > 0 ? lines : ['There are no robots.']);
}

export async function add(name: string, url: string, options: RobotsOptions): Promise<void> {
  const corrections = await correctionsFrom(options);
  const before = await callMemory(options, 'robots.list', {});
  const robot = await callMemory(options, 'robots.add', { name, url, corrections });
  const isKnown = before.some(({ id }) => id === robot.id);
  printResult(options, robot, [
    isKnown
      ? `${robot.name} (${robot.id}) has that address already. Nothing was changed.`
      : `Added ${robot.name} (${robot.id}).`,
  ]);
}

export async function remove(name: string, options: RobotsOptions): Promise<void> {
  const robot = await robotCalled(name, options);
  const result = await callMemory(options, 'robots.remove', { id: robot.id });
  printResult(options, result, [`Removed ${robot.name}. What it learnt stays.`]);
}

export async function profile(name: string, options: RobotsOptions): Promise<void> {
  const robot = await robotCalled(name, options);
  const { profile, corrections } = await callMemory(options, 'robots.profile', { id: robot.id });
  if (!profile) warn([`${robot.name} has never connected, so only its corrections are known.`]);
  const whole = { ...profile, ...corrections };
  printResult(options, whole, writeProfile(whole).trimEnd().split('\n'));
}

export async function stop(name: string | undefined, options: RobotsOptions): Promise<void> {
  const robots = await callMemory(options, 'robots.stop', await oneOrAll(name, options));
  const unreached = robots.filter(({ link }) => link !== 'online');
  if (unreached.length > 0)
    warn([`Stop has not reached ${namesOf(unreached)}. It is sent once a console connects.`]);
  printResult(options, robots, [
    robots.length > 0 ? `Stop is latched for ${namesOf(robots)}.` : 'There are no robots.',
  ]);
}

export async function release(name: string | undefined, options: RobotsOptions): Promise<void> {
  const robots = await callMemory(options, 'robots.release', await oneOrAll(name, options));
  printResult(options, robots, [
    robots.length > 0
      ? `Released ${namesOf(robots)}. Paused tasks stay paused.`
      : 'There are no robots.',
  ]);
}
