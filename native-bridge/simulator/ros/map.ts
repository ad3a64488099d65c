import type { Grid } from '../../../src-main/geometry/grid.ts';
import { gridIn } from '../robot/map-frame.ts';
import { Mapper } from '../robot/mapper.ts';
import { ticksIn } from '../robot/time.ts';
import type { Message } from '../rosbridge/encoding.ts';
import type { Graph } from '../rosbridge/graph.ts';
import type { Topic } from '../rosbridge/topic.ts';
import { Empty } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';
import type { Scheduled } from './schedule.ts';

const MAP_SERVICE = { 1: '/static_map', 2: '/map_server/map' };
const SCAN_TICKS = ticksIn(0.5);
const REVISION_TICKS = ticksIn(2);

function serveMap(graph: Graph, { model, quirks }: Robot, present: () => Message): Topic {
  graph.addService(model.namespace + MAP_SERVICE[model.ros], Empty, () => ({ map: present() }));
  return graph.addTopic({
    name: `${model.namespace}/map`,
    type: 'nav_msgs/msg/OccupancyGrid',
    delivery: 'latched',
    read: quirks.has('unlatched-map') ? () => [] : present,
  });
}

/** The whole world's map, as from a map server. */
export function offerSavedMap(graph: Graph, robot: Robot, worldMap: Grid): void {
  const { usesWorldFrame, mapFrame } = robot.localiser;
  const grid = usesWorldFrame ? worldMap : gridIn(mapFrame, worldMap);
  const message = ros.occupancyGrid(ros.header(robot.now(), 'map'), grid);
  serveMap(graph, robot, () => message);
}

/** A map that grows as the robot drives, under the names of slam_toolbox or gmapping. */
export function offerSlam(graph: Graph, robot: Robot, worldMap: Grid): Scheduled {
  const { simulation, localiser, model, now } = robot;
  const { namespace } = model;
  const mapper = new Mapper(simulation, localiser.mapFrame, worldMap);
  let header = ros.header(now(), 'map');
  const present = () => ros.occupancyGrid(header, mapper.map);

  const whole = serveMap(graph, robot, present);
  const updates = graph.addTopic({
    name: `${namespace}/map_updates`,
    type: 'map_msgs/msg/OccupancyGridUpdate',
    // None is kept for later subscribers, but one that was dropped would leave a map wrong.
    delivery: 'latched',
    read: () => [],
  });
  if (model.ros === 2) {
    graph.addService(`${namespace}/slam_toolbox/dynamic_map`, Empty, () => ({ map: present() }));
  } else {
    // The uncertainty of a pose that is known exactly.
    const read = () => ({ data: 0 });
    graph.addTopic({ name: `${namespace}/slam_gmapping/entropy`, type: 'std_msgs/Float64', read });
  }

  return (tick) => {
    if (tick % SCAN_TICKS === 0) mapper.scan();
    const change = tick % REVISION_TICKS === 0 && mapper.revise();
    if (!change) return;
    header = ros.header(now(), 'map');
    if (change === 'grown') whole.announce(present());
    else updates.announce({ header, ...change });
  };
}
