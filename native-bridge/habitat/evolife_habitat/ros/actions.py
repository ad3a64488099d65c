"""ROS 2 actions. One goal runs at a time, whichever action it is of."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Optional, Union
from uuid import uuid4

from pydantic import Base64Bytes

from ..robot import Robot, Velocity
from ..rosbridge.graph import GoalClient, Graph, Struct, Topic
from ..rosbridge.outbox import Message
from . import messages as ros

EXECUTING, SUCCEEDED, CANCELLED, ABORTED = 2, 4, 5, 6
UNKNOWN_GOAL, GOAL_ENDED = 2, 3
GOALS_REMEMBERED = 20
FEEDBACK_TICKS = 2

# Yields a velocity and feedback for each tick, and may raise a `Failure`.
Behaviour = Iterator[tuple[Velocity, Message]]


class Failure(Exception):
    """Its arguments are Nav2's error code, and a message."""


class GoalId(Struct):
    uuid: Union[Base64Bytes, list[int]] = b""


class GoalInfo(Struct):
    goal_id: GoalId = GoalId()
    stamp: ros.Time = ros.Time()


class CancelRequest(Struct):
    goal_info: GoalInfo = GoalInfo()


@dataclass
class Goal:
    behaviour: Behaviour
    client: GoalClient
    accepted_at: float
    on_change: Callable[[], None]
    status: int = EXECUTING
    uuid: bytes = field(default_factory=lambda: uuid4().bytes)

    @property
    def info(self) -> Message:
        return {"goal_id": {"uuid": self.uuid}, "stamp": ros.time(self.accepted_at)}


class Pilot:
    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self.goal: Optional[Goal] = None

    def start(self, goal: Goal) -> None:
        self.end(ABORTED)
        self.goal = goal

    def end(self, status: int, code: int = 0, message: str = "") -> None:
        goal, self.goal = self.goal, None
        if not goal:
            return
        goal.status = status
        goal.on_change()
        self.robot.command(Velocity())
        elapsed = ros.time(self.robot.time - goal.accepted_at)
        result = {"total_elapsed_time": elapsed, "error_code": code, "error_msg": message}
        goal.client.finish(status, result)

    def steer(self) -> Optional[Velocity]:
        """The goal's velocity for the next tick, if there is a goal."""
        if not self.goal:
            return None
        try:
            velocity, feedback = next(self.goal.behaviour)
        except StopIteration:
            self.end(SUCCEEDED)
        except Failure as failure:
            self.end(ABORTED, *failure.args)
        else:
            if self.robot.ticks % FEEDBACK_TICKS == 0:
                self.goal.client.feedback(feedback)
            return velocity
        return None


class ActionServer:
    """Adds itself to the graph, with its status topic and its cancel service."""

    def __init__(
        self,
        graph: Graph,
        pilot: Pilot,
        name: str,
        kind: str,
        begin: Callable[[Message], Behaviour],
    ) -> None:
        self.type = kind
        self._pilot = pilot
        self._begin = begin
        self._goals: deque[Goal] = deque(maxlen=GOALS_REMEMBERED)
        status = Topic(
            f"{name}/_action/status",
            "action_msgs/msg/GoalStatusArray",
            self._statuses,
            is_latched=True,
        )
        self._announce: Callable[[], None] = lambda: graph.publish(status)
        graph.add_topic(status)
        graph.add_service(f"{name}/_action/cancel_goal", CancelRequest, self._cancel_by_service)
        graph.actions[name] = self

    def start(self, goal: Message, client: GoalClient) -> None:
        accepted = Goal(self._begin(goal), client, self._pilot.robot.time, self._announce)
        self._pilot.start(accepted)
        self._goals.append(accepted)
        self._announce()

    def cancel(self, request_id: object) -> None:
        if (goal := self._running()) and goal.client.id == request_id:
            self._pilot.end(CANCELLED)

    def _running(self) -> Optional[Goal]:
        return next((goal for goal in self._goals if goal.status == EXECUTING), None)

    def _statuses(self) -> Message:
        return {"status_list": [{"goal_info": it.info, "status": it.status} for it in self._goals]}

    def _cancel_by_service(self, request: CancelRequest) -> Message:
        """An id names one goal, a stamp all accepted by then, and neither means all."""
        uuid, stamp = bytes(request.goal_info.goal_id.uuid), request.goal_info.stamp.seconds
        goal = self._running()
        if goal and (goal.uuid == uuid or (goal.accepted_at <= stamp if stamp else not any(uuid))):
            self._pilot.end(CANCELLED)
            return {"return_code": 0, "goals_canceling": [goal.info]}
        missed = GOAL_ENDED if any(it.uuid == uuid for it in self._goals) else UNKNOWN_GOAL
        return {"return_code": missed if any(uuid) else 0, "goals_canceling": []}
