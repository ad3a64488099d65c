"""The robot starts facing +y with a long clear run, and each test takes it a little further."""

from math import dist, sqrt
from queue import SimpleQueue
from time import monotonic

import pytest
import roslibpy
from conftest import PATIENCE
from roslibpy.ros1 import actionlib

NEAR, FAR = 0.5, 8


def pose(x, y):
    facing_y = {"z": sqrt(0.5), "w": sqrt(0.5)}
    return {
        "header": {"frame_id": "map"},
        "pose": {"position": {"x": x, "y": y}, "orientation": facing_y},
    }


class Nav2Goal:
    SUCCEEDED, CANCELLED = roslibpy.GoalStatus.SUCCEEDED, roslibpy.GoalStatus.CANCELED

    def __init__(self, ros, target):
        self.feedback, self.results, self.errors = SimpleQueue(), SimpleQueue(), []
        self.client = roslibpy.ActionClient(
            ros, "/navigate_to_pose", "nav2_msgs/action/NavigateToPose"
        )
        self.id = self.client.send_goal(
            roslibpy.Goal({"pose": pose(*target)}),
            self.results.put,
            lambda feedback: self.feedback.put(feedback["current_pose"]),
            self.errors.append,
        )

    def cancel(self):
        self.client.cancel_goal(self.id)

    def outcome(self):
        self.client.wait_goal(self.id, PATIENCE)
        assert self.errors == []
        return self.results.get(timeout=PATIENCE)["status"]


class MoveBaseGoal:
    SUCCEEDED, CANCELLED = actionlib.GoalStatus.SUCCEEDED, actionlib.GoalStatus.PREEMPTED
    UNDER_WAY = (
        actionlib.GoalStatus.PENDING,
        actionlib.GoalStatus.ACTIVE,
        actionlib.GoalStatus.PREEMPTING,
    )

    def __init__(self, ros, target):
        self.feedback, self.statuses = SimpleQueue(), SimpleQueue()
        self.client = actionlib.ActionClient(ros, "/move_base", "move_base_msgs/MoveBaseAction")
        self.goal = actionlib.Goal(self.client, roslibpy.Message({"target_pose": pose(*target)}))
        self.goal.on("feedback", lambda feedback: self.feedback.put(feedback["base_position"]))
        self.goal.on("status", lambda status: self.statuses.put(status["status"]))
        self.goal.send()

    def cancel(self):
        self.goal.cancel()

    def outcome(self):
        self.goal.wait(PATIENCE)
        # roslibpy stops waiting at a result, which actionlib sends ahead of the last status.
        deadline = monotonic() + PATIENCE
        while (status := self.statuses.get(timeout=PATIENCE)) in self.UNDER_WAY:
            assert monotonic() < deadline, "The goal's status never followed its result"
        self.client.dispose()
        return status


def send_goal(robot, target):
    has_move_base = "/move_base/goal" in robot.ros.get_topics()
    return (MoveBaseGoal if has_move_base else Nav2Goal)(robot.ros, target)


def test_odometry_follows_cmd_vel_until_it_lapses(robot):
    x, y = robot.position()
    cmd_vel = robot.topic("/cmd_vel")

    def drive_on(odometry):
        cmd_vel.publish(roslibpy.Message({"linear": {"x": 0.3}}))
        return odometry["pose"]["pose"]["position"]["y"] > y + 0.3

    robot.read("/odom", drive_on)
    end_x, end_y = robot.position_at_rest()
    assert end_x == pytest.approx(x, abs=0.05)
    assert end_y > y + 0.3


def test_a_goal_succeeds_at_its_target(robot):
    x, y = robot.position()
    target = x, y + NEAR
    goal = send_goal(robot, target)
    assert goal.outcome() == goal.SUCCEEDED
    assert dist(robot.position_at_rest(), target) < 0.25


def test_a_cancelled_goal_stops_short(robot):
    x, y = robot.position()
    target = x, y + FAR
    goal = send_goal(robot, target)
    while goal.feedback.get(timeout=PATIENCE)["pose"]["position"]["y"] < y + 0.1:
        pass
    goal.cancel()
    assert goal.outcome() == goal.CANCELLED
    assert dist(robot.position_at_rest(), target) > 1
