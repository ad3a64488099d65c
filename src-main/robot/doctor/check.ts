import type { Check, Profile } from '../../api/profile.ts';

/** A check without its title. */
export type Outcome = Omit<Check, 'title'>;

export const passed = (finding: string): Outcome => ({ result: 'passed', finding, fix: null });

export const skipped = (finding: string, fix: string | null = null): Outcome => ({
  result: 'skipped',
  finding,
  fix,
});

export const warning = (finding: string, fix: string): Outcome => ({
  result: 'warning',
  finding,
  fix,
});

export const failed = (finding: string, fix: string): Outcome => ({
  result: 'failed',
  finding,
  fix,
});

/** What to type on the robot. */
export const COMMANDS = {
  1: {
    bridge: 'roslaunch rosbridge_server rosbridge_websocket.launch',
    rate: (topic: string) => `\`rostopic hz ${topic}\``,
    about: (topic: string) => `\`rostopic info ${topic}\``,
    echoTf: (from: string, to: string) => `\`rosrun tf tf_echo ${from} ${to}\``,
    mount: (from: string, to: string) =>
      `\`rosrun tf2_ros static_transform_publisher X Y Z YAW PITCH ROLL ${from} ${to}\``,
    compress: (topic: string) =>
      `\`rosrun image_transport republish raw in:=${topic} compressed out:=${topic}\``,
    calibrate: '`rosrun camera_calibration cameracalibrator.py`',
    serveMap: '`rosrun map_server map_server MAP.yaml`',
    localise: '`rosrun amcl amcl`',
  },
  2: {
    bridge: 'ros2 launch rosbridge_server rosbridge_websocket_launch.xml',
    rate: (topic: string) => `\`ros2 topic hz ${topic}\``,
    about: (topic: string) => `\`ros2 topic info -v ${topic}\``,
    echoTf: (from: string, to: string) => `\`ros2 run tf2_ros tf2_echo ${from} ${to}\``,
    mount: (from: string, to: string) =>
      `\`ros2 run tf2_ros static_transform_publisher --x X --y Y --z Z --frame-id ${from} --child-frame-id ${to}\``,
    compress: () => '`sudo apt install ros-$ROS_DISTRO-compressed-image-transport`',
    calibrate: '`ros2 run camera_calibration cameracalibrator`',
    serveMap: '`ros2 launch nav2_bringup localization_launch.py map:=MAP.yaml`',
    localise: '`ros2 launch nav2_bringup localization_launch.py map:=MAP.yaml`',
  },
} satisfies Record<Profile['ros'], object>;

export const START_BRIDGE = `On the robot, run \`${COMMANDS[2].bridge}\` or, on ROS 1, \`${COMMANDS[1].bridge}\`.`;

export const FASTER_LINK = 'Move nearer to the access point, or use 5 GHz Wi-Fi or a cable.';

/** In the largest unit that keeps it readable. */
export function duration(seconds: number): string {
  const size = Math.abs(seconds);
  if (size < 1) return `${Math.round(1000 * size)} ms`;
  if (size < 120) return `${size.toFixed(1)} s`;
  if (size < 7200) return `${Math.round(size / 60)} min`;
  return size < 172_800 ? `${Math.round(size / 3600)} h` : `${Math.round(size / 86_400)} days`;
}
