import { Refusal } from '../api/errors.ts';
import type { Fleet } from '../harness/fleet/fleet.ts';
import type { Member } from '../harness/fleet/member.ts';
import { stagesOf } from '../harness/stages.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function agentHandlers({
  info,
  agents,
  fleet,
  tasks,
}: Parts): Handlers<'agent.start' | 'agent.observe' | 'agent.call'> {
  return {
    'agent.start': async ({ robot, limits, waitSeconds, ...errand }) => {
      const stages = await stagesOf(errand);
      const { id: robotId, name } = robotCalled(
        fleet,
        robot ?? (info().demo ? fleet.all()[0]?.id : undefined),
      );
      // An agent may replace what a restart cut short, but not what an operator has paused.
      const old = agents.taskOn(robotId);
      if (old?.status === 'interrupted') tasks.cancel(old.id);
      const held = agents.taskOn(robotId);
      const isRepeat =
        held?.decisions === 0 && held.goal === stages.map(({ goal }) => goal).join(' → ');
      if (held && !isRepeat) {
        throw new Refusal(
          'conflict',
          `${name} already has the agent's task ${held.id}, "${held.goal}". ${held.status === 'paused' ? 'It is paused: ask the operator to resume or cancel it' : 'End it with stop first'}.`,
        );
      }
      const task = held ?? tasks.create({ robotId, stages, limits, isForAgent: true });
      return agents.observe({ taskId: task.id, waitSeconds });
    },
    'agent.observe': (input) => agents.observe(input),
    'agent.call': (input) => agents.call(input),
  };
}

function robotCalled(fleet: Fleet, wanted: string | undefined): Member {
  const all = fleet.all();
  const [member, ...others] = all.filter(
    ({ id, name }) =>
      wanted === undefined || id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (member && others.length === 0) return member;
  const names = all.map(({ id, name }) => `${name} (${id})`).join(', ');
  throw new Refusal(
    'not_found',
    all.length === 0 ? 'The console has no robots.' : `Name one of the robots: ${names}.`,
  );
}
