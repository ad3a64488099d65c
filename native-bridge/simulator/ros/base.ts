import { BODY, LASER } from '../body.ts';
import type { RobotModel } from '../models.ts';
import { CAMERA_YAWS } from '../robot/cameras.ts';
import { ticksIn } from '../robot/time.ts';
import { parse, type Graph } from '../rosbridge/graph.ts';
import { STAMPS, struct, Twist } from './inputs.ts';
import { mapToOdom } from './localisation.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';
import { every, type Scheduled } from './schedule.ts';

/** The clock, transforms, odometry, laser, battery and `/cmd_vel`. */
export function offerBase(graph: Graph, robot: Robot, hasLaser: boolean): Scheduled[] {
  const { simulation, localiser, model, now } = robot;
  const { namespace, baseFrame } = model;
  const header = (frame: string) => ros.header(now(), frame);
  const started = now();
  const clock = graph.addTopic({
    name: '/clock',
    type: 'rosgraph_msgs/msg/Clock',
    read: () => ({ clock: ros.time(now()) }),
  });
  const tf = graph.addTopic({
    name: `${namespace}/tf`,
    type: 'tf2_msgs/msg/TFMessage',
    read: () => ({
      transforms: [
        ...mapToOdom(robot),
        ros.floorTransform(header('odom'), baseFrame, localiser.odometry),
      ],
    }),
  });
  graph.addTopic({
    name: `${namespace}/tf_static`,
    type: 'tf2_msgs/msg/TFMessage',
    delivery: 'latched',
    read: () => ({ transforms: sensorMounts(model, started) }),
  });
  const odometry = graph.addTopic({
    name: `${namespace}/odom`,
    type: 'nav_msgs/msg/Odometry',
    read: () => ros.odometry(header('odom'), baseFrame, localiser.odometry, simulation.velocity),
  });
  const battery = graph.addTopic({
    name: `${namespace}/battery_state`,
    type: 'sensor_msgs/msg/BatteryState',
    read: () => ros.batteryState(header(baseFrame), simulation.battery, simulation.charging),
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
  return [
    ...[clock, tf, odometry].map((topic) => every(1, topic)),
    ...(hasLaser ? [offerLaser(graph, robot)] : []),
    every(ticksIn(1), battery),
  ];
}

function offerLaser(graph: Graph, { simulation, model, now }: Robot): Scheduled {
  const scan = graph.addTopic({
    name: `${model.namespace}/scan`,
    type: 'sensor_msgs/msg/LaserScan',
    read() {
      const { scene, pose } = simulation;
      const ranges = scene.scan(pose, BODY.laserHeight, LASER.beams, LASER.range);
      return ros.laserScan(ros.header(now(), 'laser'), ranges, LASER);
    },
  });
  return every(ticksIn(LASER.period), scan);
}

function sensorMounts({ baseFrame, cameras }: RobotModel, stamp: number) {
  const base = ros.header(stamp, baseFrame);
  const mast = ros.vector(0, 0, BODY.cameraHeight);
  return [
    ros.transform(base, 'laser', ros.vector(0, 0, BODY.laserHeight)),
    ...cameras.map(({ name, frame }) =>
      ros.transform(base, frame, mast, ros.opticalHeading(CAMERA_YAWS[name])),
    ),
  ];
}
