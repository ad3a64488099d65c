"""Nav2's `/drive_on_heading`, `/backup` and `/spin`, with Jazzy's fields and error codes."""

from __future__ import annotations

import math

from pydantic import StrictFloat

from ..robot import MAX_SPEED, TICK, Robot, Velocity
from ..rosbridge.graph import Graph, Struct
from ..rosbridge.outbox import Message
from ..scene import ROUNDING
from .actions import ActionServer, Behaviour, Failure, Pilot
from .messages import Time, Vector

TIMED_OUT = "The time allowance ran out."
IN_THE_WAY = "Something is in the way."


class StraightGoal(Struct):
    target: Vector = Vector()
    speed: StrictFloat = 0
    time_allowance: Time = Time()


class SpinGoal(Struct):
    target_yaw: StrictFloat = 0
    time_allowance: Time = Time()


def offer_manoeuvres(graph: Graph, pilot: Pilot) -> None:
    robot = pilot.robot

    def drive(message: Message) -> Behaviour:
        goal = StraightGoal.model_validate(message)
        return _drive(robot, goal, timeout=721, collision=723, invalid=724)

    def back_up(message: Message) -> Behaviour:
        goal = StraightGoal.model_validate(message)
        target = goal.target.model_copy(update={"x": -abs(goal.target.x)})
        goal = goal.model_copy(update={"target": target, "speed": -abs(goal.speed)})
        return _drive(robot, goal, timeout=711, collision=714, invalid=713)

    def spin(message: Message) -> Behaviour:
        return _spin(robot, SpinGoal.model_validate(message))

    ActionServer(graph, pilot, "/drive_on_heading", "nav2_msgs/action/DriveOnHeading", drive)
    ActionServer(graph, pilot, "/backup", "nav2_msgs/action/BackUp", back_up)
    ActionServer(graph, pilot, "/spin", "nav2_msgs/action/Spin", spin)


def _drive(
    robot: Robot, goal: StraightGoal, timeout: int, collision: int, invalid: int
) -> Behaviour:
    metres = goal.target.x
    if goal.target.y or goal.target.z or (metres and metres * goal.speed <= 0):
        raise Failure(invalid, "The target must lie along x, and the speed must have its sign.")
    deadline = _deadline(robot, goal.time_allowance)
    covered = 0.0
    while (left := abs(metres) - covered) > ROUNDING:
        if robot.time >= deadline:
            raise Failure(timeout, TIMED_OUT)
        speed = math.copysign(min(abs(goal.speed), MAX_SPEED, left / TICK), metres)
        if not robot.has_room_for(speed * TICK):
            raise Failure(collision, IN_THE_WAY)
        yield Velocity(linear=speed), {"distance_traveled": covered}
        covered += abs(robot.velocity.linear) * TICK


def _spin(robot: Robot, goal: SpinGoal) -> Behaviour:
    deadline = _deadline(robot, goal.time_allowance)
    turned = 0.0
    while not math.isclose(turned, goal.target_yaw, abs_tol=1e-9):
        if robot.time >= deadline:
            raise Failure(701, TIMED_OUT)
        rate = (goal.target_yaw - turned) / TICK
        yield Velocity(angular=rate), {"angular_distance_traveled": turned}
        turned += robot.velocity.angular * TICK


def _deadline(robot: Robot, allowance: Time) -> float:
    return robot.time + (allowance.seconds or math.inf)
