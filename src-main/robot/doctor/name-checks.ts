import type { Profile } from '../../api/profile.ts';
import type { Discovery } from '../rosbridge/discovery.ts';
import { ofType, typeOf } from '../rosbridge/discovery/listing.ts';
import { absolute } from '../rosbridge/names.ts';
import { failed, type Outcome } from './check.ts';

const IMAGE = ['sensor_msgs/Image', 'sensor_msgs/CompressedImage'];
const INFO = ['sensor_msgs/CameraInfo'];
const MOST_CHOICES = 5;

const ROBOT_TOPICS = {
  velocity: ['geometry_msgs/Twist', 'geometry_msgs/TwistStamped'],
  tf: ['tf2_msgs/TFMessage'],
  tfStatic: ['tf2_msgs/TFMessage'],
  odometry: ['nav_msgs/Odometry'],
  map: ['nav_msgs/OccupancyGrid'],
  initialPose: ['geometry_msgs/PoseWithCovarianceStamped'],
  scan: ['sensor_msgs/LaserScan'],
  battery: ['sensor_msgs/BatteryState'],
  doorStates: ['rmf_door_msgs/DoorState'],
  doorRequests: ['rmf_door_msgs/DoorRequest'],
};
const CAMERA_TOPICS = {
  colour: IMAGE,
  colourInfo: INFO,
  depth: IMAGE,
  depthInfo: INFO,
  smallDepth: IMAGE,
  smallDepthInfo: INFO,
  detections: ['vision_msgs/Detection2DArray'],
};

interface Named {
  field: string;
  topic: string;
  types: string[];
}

function topicsOf(profile: Profile): Named[] {
  const among = <Field extends string>(
    fields: Record<Field, string[]>,
    names: Record<NoInfer<Field>, string | null>,
    owner: string,
  ): Named[] =>
    (Object.keys(fields) as Field[]).flatMap((field) => {
      const name = names[field];
      if (name === null) return [];
      return { field: `${owner}${field}`, topic: absolute(profile, name), types: fields[field] };
    });
  return [
    ...among(ROBOT_TOPICS, profile, ''),
    ...profile.cameras.flatMap((camera) =>
      among(CAMERA_TOPICS, camera, `${camera.name} camera's `),
    ),
  ];
}

/** rosbridge ignores a wrong name or type in silence, so each that the operator gave is looked up. */
export function nameFaults({ profile, found, offered, hasRosapi }: Discovery): Outcome[] {
  if (!hasRosapi) return [];
  const key = ({ topic, types }: Named): string => `${topic} ${types[0]}`;
  const discovered = new Set(topicsOf(found).map(key));
  return topicsOf(profile).flatMap((named) => {
    const { field, topic, types } = named;
    const type = typeOf(offered, topic);
    if (discovered.has(key(named)) || type === '' || (type && types.includes(type))) return [];
    const choices = types.flatMap((wanted) => ofType(offered, wanted)).slice(0, MOST_CHOICES);
    const fault = type ? `is a ${type}, not a ${types.join(' or ')}` : 'the bridge does not list';
    return failed(
      `The profile's ${field} is ${topic}, which ${fault}.`,
      choices.length > 0
        ? `Start its node, or name one of: ${choices.join(', ')}.`
        : 'Start its node, or set it to null. The bridge lists nothing of that type.',
    );
  });
}
