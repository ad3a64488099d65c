import type { Grid } from '../../../src-main/geometry/grid.ts';
import { BODY } from '../body.ts';
import type { RobotModel } from '../models.ts';
import { CAMERA_YAWS } from '../robot/cameras.ts';
import type { Simulation } from '../robot/simulation.ts';
import { ticksIn } from '../robot/time.ts';
import { parse, type Graph } from '../rosbridge/graph.ts';
import { STAMPS, struct, Twist } from './inputs.ts';
import * as ros from './messages.ts';
import { every, type Scheduled } from './schedule.ts';

const LASER = { beams: 720, range: 12, period: 0.1 };

/** The clock, transforms, odometry, laser and `/cmd_vel`. */
export function offerBase(graph: Graph, simulation: Simulation, model: RobotModel): Scheduled[] {
  const { namespace, baseFrame } = model;
  const now = (frame: string) => ros.header(simulation.time, frame);
  const clock = graph.addTopic({
    name: '/clock',
    type: 'rosgraph_msgs/msg/Clock',
    read: () => ({ clock: ros.time(simulation.time) }),
  });
  const tf = graph.addTopic({
    name: `${namespace}/tf`,
    type: 'tf2_msgs/msg/TFMessage',
    read() {
      const { position, orientation } = ros.pose(simulation.pose);
      const base = ros.transform(now('odom'), baseFrame, position, orientation);
      return { transforms: [ros.transform(now('map'), 'odom'), base] };
    },
  });
  graph.addTopic({
    name: `${namespace}/tf_static`,
    type: 'tf2_msgs/msg/TFMessage',
    delivery: 'latched',
    read: () => ({ transforms: sensorMounts(model) }),
  });
  const odometry = graph.addTopic({
    name: `${namespace}/odom`,
    type: 'nav_msgs/msg/Odometry',
    read: () => ros.odometry(now('odom'), baseFrame, simulation.pose, simulation.velocity),
  });
  const scan = graph.addTopic({
    name: `${namespace}/scan`,
    type: 'sensor_msgs/msg/LaserScan',
    read() {
      const { scene, pose } = simulation;
      const ranges = scene.scan(pose, BODY.laserHeight, LASER.beams, LASER.range);
      return ros.laserScan(now('laser'), ranges, LASER);
    },
  });
  const TwistStamped = struct({ header: STAMPS[model.ros].Header, twist: Twist });
  const Command = model.velocity === 'Twist' ? Twist : TwistStamped.transform(({ twist }) => twist);
  graph.addTopic({
    name: `${namespace}/cmd_vel`,
    type: `geometry_msgs/msg/${model.velocity}`,
    receive(message) {
      const { linear, angular } = parse(Command, message);
      simulation.drive({ linear: linear.x, angular: angular.z });
    },
  });
  return [every(1, clock), every(1, tf), every(1, odometry), every(ticksIn(LASER.period), scan)];
}

export function offerMap(graph: Graph, map: Grid, { namespace }: RobotModel): void {
  graph.addTopic({
    name: `${namespace}/map`,
    type: 'nav_msgs/msg/OccupancyGrid',
    delivery: 'latched',
    read: () => ros.occupancyGrid(ros.header(0, 'map'), map),
  });
}

function sensorMounts({ baseFrame, cameras }: RobotModel) {
  const base = ros.header(0, baseFrame);
  const mast = ros.vector(0, 0, BODY.cameraHeight);
  return [
    ros.transform(base, 'laser', ros.vector(0, 0, BODY.laserHeight)),
    ...cameras.map(({ name, frame }) =>
      ros.transform(base, frame, mast, ros.opticalHeading(CAMERA_YAWS[name])),
    ),
  ];
}
