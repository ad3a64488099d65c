import { z } from 'zod';
import type { Point } from '../../../src-main/geometry/pose.ts';
import type { RobotModel } from '../models.ts';
import type { Simulation } from '../robot/simulation.ts';
import { ticksIn } from '../robot/time.ts';
import { parse, type Graph } from '../rosbridge/graph.ts';
import { STAMPS, string, struct } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';
import type { Scheduled } from './schedule.ts';

const DOOR_MODE = { closed: 0, moving: 1, open: 2 } as const;
const HEARTBEAT_TICKS = ticksIn(1);
const PERSONS_REACH = 2;

const doorRequestIn = (version: RobotModel['ros']) =>
  struct({
    request_time: STAMPS[version].Time,
    requester_id: string,
    door_name: string,
    requested_mode: struct({
      value: z.literal([DOOR_MODE.closed, DOOR_MODE.open]).default(DOOR_MODE.closed),
    }),
  });

/** Open-RMF's door topics. */
export function offerDoors(graph: Graph, { simulation, model, now }: Robot): Scheduled {
  const DoorRequest = doorRequestIn(model.ros);
  graph.addTopic({
    name: '/adapter_door_requests',
    type: 'rmf_door_msgs/msg/DoorRequest',
    receive(message) {
      const { door_name, requested_mode } = parse(DoorRequest, message);
      simulation.doorNamed(door_name).request(requested_mode.value === DOOR_MODE.open);
    },
  });
  const topic = graph.addTopic({
    name: '/door_states',
    type: 'rmf_door_msgs/msg/DoorState',
    read: () =>
      simulation.doors.map(({ door, state }) => ({
        door_time: ros.time(now()),
        door_name: door.name,
        current_mode: { value: DOOR_MODE[state] },
      })),
  });

  let states = simulation.doors.map(({ state }) => state);
  return (tick) => {
    const before = states;
    states = simulation.doors.map(({ state }) => state);
    const changed = states.some((state, i) => state !== before[i]);
    if (changed || tick % HEARTBEAT_TICKS === 0) topic.publish();
  };
}

/** Plays a person who opens a door when asked. */
export function offerDoorOpener(graph: Graph, simulation: Simulation): void {
  graph.addService(
    '/evolife/open_door',
    z.strictObject({ x: z.number(), y: z.number() }),
    (point) => openDoorNear(simulation, point),
  );
}

function openDoorNear(simulation: Simulation, point: Point) {
  const nearby = simulation.doors
    .filter((door) => door.distanceTo(point) <= PERSONS_REACH)
    .sort((a, b) => a.distanceTo(point) - b.distanceTo(point));
  // Somebody asked to open a door takes it to mean a shut one, even if an open one is nearer.
  const meant = nearby.find(({ state }) => state !== 'open') ?? nearby[0];
  if (!meant) return { success: false, message: `There is no door within ${PERSONS_REACH} m.` };
  const name = `Door "${meant.door.name}"`;
  if (meant.state === 'open') return { success: true, message: `${name} is already open.` };
  const success = meant.request(true);
  return { success, message: success ? `${name} is opening.` : `${name} is locked.` };
}
