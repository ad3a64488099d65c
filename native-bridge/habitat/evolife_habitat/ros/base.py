"""The clock, transforms, odometry and `/cmd_vel`."""

from __future__ import annotations

from ..axes import Point, heading, optical_heading
from ..robot import CAMERA_YAWS, Robot, Velocity
from ..rosbridge.graph import Graph, Topic
from ..rosbridge.outbox import Message
from . import messages as ros
from .cameras import frame_of

TF = "tf2_msgs/msg/TFMessage"


def offer_base(graph: Graph, robot: Robot) -> list[Topic]:
    """Returns the topics to publish at every tick."""

    def transforms() -> Message:
        in_map, in_odom = ros.header(robot.time, "map"), ros.header(robot.time, "odom")
        odom = ros.transform(in_map, "odom", Point(0, 0, 0), heading(0))
        base = ros.transform(in_odom, "base_link", robot.position, heading(robot.yaw))
        return {"transforms": [odom, base]}

    def drive(message: Message) -> None:
        twist = ros.Twist.model_validate(message)
        robot.command(Velocity(twist.linear.x, twist.angular.z))

    mast = Point(0, 0, robot.body.camera_height)
    mounts = [
        ros.transform(ros.header(0, "base_link"), frame_of(camera), mast, optical_heading(yaw))
        for camera, yaw in CAMERA_YAWS.items()
    ]
    graph.add_topic(Topic("/tf_static", TF, lambda: {"transforms": mounts}, is_latched=True))
    graph.add_topic(Topic("/cmd_vel", "geometry_msgs/msg/Twist", receive=drive))
    streams = [
        Topic("/clock", "rosgraph_msgs/msg/Clock", lambda: {"clock": ros.time(robot.time)}),
        Topic("/tf", TF, transforms),
        Topic("/odom", "nav_msgs/msg/Odometry", lambda: ros.odometry(robot)),
    ]
    return [graph.add_topic(topic) for topic in streams]
