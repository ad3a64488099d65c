"""A robot's topics, services and actions, and who listens to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

from ..errors import Refusal
from .outbox import Message, Outbox, encode

# Outside lockstep, a client with more bytes than this unread misses images until it has caught up.
BACKLOG_LIMIT = 2**20


class Struct(BaseModel):
    """As in ROS 2, a field that is not known is refused."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


Request = TypeVar("Request", bound=Struct)


class Subscription(NamedTuple):
    throttle_ms: float
    wants_cbor: bool


@dataclass
class Subscriber:
    subscriptions: dict[object, Subscription] = field(default_factory=dict)
    sent_at: int = 0


@dataclass
class Topic:
    name: str
    type: str
    # What the robot has to say now. It is asked only when a subscriber is due a message.
    read: Callable[[], Message] | None = None
    receive: Callable[[Message], None] | None = None
    is_bulky: bool = False
    is_latched: bool = False
    subscribers: dict[Outbox, Subscriber] = field(default_factory=dict)


class GoalClient(NamedTuple):
    id: object
    feedback: Callable[[Message], None]
    finish: Callable[[int, Message], None]


class Action(Protocol):
    type: str

    def start(self, goal: Message, client: GoalClient) -> None: ...

    def cancel(self, request_id: object) -> None: ...


class Graph:
    def __init__(self, milliseconds: Callable[[], int], is_lossless: bool) -> None:
        self.topics: dict[str, Topic] = {}
        self.services: dict[str, Callable[[Any], Message]] = {}
        self.actions: dict[str, Action] = {}
        self._milliseconds = milliseconds
        self._is_lossless = is_lossless

    def add_topic(self, topic: Topic) -> Topic:
        self.topics[topic.name] = topic
        return topic

    def add_service(
        self, name: str, request: type[Request], answer: Callable[[Request], Message]
    ) -> None:
        self.services[name] = lambda args: answer(request.model_validate(args))

    def topic(self, name: str, claimed_type: str | None = None) -> Topic:
        if name not in self.topics:
            raise Refusal(f"There is no topic {name}.")
        check_type(name, self.topics[name].type, claimed_type)
        return self.topics[name]

    def subscribe(self, topic: Topic, outbox: Outbox, key: object, terms: Subscription) -> None:
        topic.subscribers.setdefault(outbox, Subscriber()).subscriptions[key] = terms
        self._send(topic, [outbox])

    def publish(self, topic: Topic) -> None:
        self._send(topic, [outbox for outbox in topic.subscribers if self._is_due(topic, outbox)])

    def _is_due(self, topic: Topic, outbox: Outbox) -> bool:
        if topic.is_bulky and not self._is_lossless and outbox.backlog > BACKLOG_LIMIT:
            return False
        subscriber = topic.subscribers[outbox]
        waited = self._milliseconds() - subscriber.sent_at
        terms = subscriber.subscriptions.values()
        return topic.is_latched or any(waited >= each.throttle_ms for each in terms)

    def _send(self, topic: Topic, outboxes: list[Outbox]) -> None:
        if not outboxes or not topic.read:
            return
        operation = {"op": "publish", "topic": topic.name, "msg": topic.read()}
        for outbox in outboxes:
            subscriber = topic.subscribers[outbox]
            subscriber.sent_at = self._milliseconds()
            as_cbor = any(each.wants_cbor for each in subscriber.subscriptions.values())
            outbox.send(encode(operation, as_cbor))


def check_type(name: str, real: str, claimed: str | None) -> None:
    """`pkg/Type` and `pkg/msg/Type` are the same."""
    package, _, kind = real.split("/")
    if claimed and claimed not in (real, f"{package}/{kind}"):
        raise Refusal(f"{name} has the type {real}, not {claimed}.")
