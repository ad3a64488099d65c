"""One client's conversation with the bridge, in rosbridge v2."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, Literal, Optional, Union

from pydantic import AfterValidator, BaseModel, NonNegativeFloat, ValidationError

from ..errors import Refusal
from .graph import Action, GoalClient, Graph, Subscription, check_type
from .outbox import Message, Outbox, encode

MOST_SUBSCRIPTIONS = 100

Name = Annotated[str, AfterValidator(lambda name: "/" + name.removeprefix("/"))]


class Addressed(BaseModel):
    """As much of an operation as an error needs in order to find its way back."""

    id: Union[str, int, float, None] = None


class Operation(Addressed):
    """The fields of all the operations. Clients write one that they do not use as null."""

    op: str
    topic: Name = ""
    type: Optional[str] = None
    throttle_rate: Optional[NonNegativeFloat] = None
    compression: Literal["none", "png", "cbor", None] = None
    msg: Message = {}
    service: Name = ""
    args: Union[Message, tuple[()], None] = None
    action: Name = ""
    action_type: Optional[str] = None
    feedback: Optional[bool] = None
    level: str = ""


class Session:
    def __init__(self, present_graph: Callable[[], Graph], outbox: Outbox) -> None:
        self.outbox = outbox
        self._graph = present_graph
        self._wants_errors = True
        self._handlers: dict[str, Callable[[Operation], Any]] = {
            "subscribe": self._subscribe,
            "unsubscribe": lambda it: self._unsubscribe(it.topic, it.id),
            "advertise": lambda it: self._graph().topic(it.topic, it.type),
            "unadvertise": lambda _: None,
            "publish": self._publish,
            "call_service": self._call_service,
            "send_action_goal": self._send_goal,
            "cancel_action_goal": lambda it: self._action(it.action).cancel(it.id),
            "set_level": self._set_level,
        }

    def receive(self, frame: Union[str, bytes]) -> None:
        try:
            operation = Operation.model_validate_json(frame)
            if operation.op not in self._handlers:
                raise Refusal(f'There is no operation "{operation.op}".')
            self._handlers[operation.op](operation)
        except Exception as error:
            if self._wants_errors:
                self._reply(_address_of(frame), op="status", level="error", msg=_message_of(error))

    def end(self) -> None:
        """Goals run on, as they do on a real robot."""
        for name in self._graph().topics:
            self._unsubscribe(name, None)

    def _subscribe(self, operation: Operation) -> None:
        topic = self._graph().topic(operation.topic, operation.type)
        subscriber = topic.subscribers.get(self.outbox)
        if subscriber and len(subscriber.subscriptions) >= MOST_SUBSCRIPTIONS:
            raise Refusal(f"This socket has {MOST_SUBSCRIPTIONS} subscriptions to {topic.name}.")
        terms = Subscription(operation.throttle_rate or 0, operation.compression == "cbor")
        self._graph().subscribe(topic, self.outbox, operation.id, terms)

    def _unsubscribe(self, name: str, key: object) -> None:
        topic = self._graph().topics.get(name)
        if not topic or self.outbox not in topic.subscribers:
            return
        subscriptions = topic.subscribers[self.outbox].subscriptions
        subscriptions.pop(key, None)
        if key is None or not subscriptions:
            del topic.subscribers[self.outbox]

    def _publish(self, operation: Operation) -> None:
        topic = self._graph().topic(operation.topic)
        if not topic.receive:
            raise Refusal(f"Only the robot publishes on {topic.name}.")
        topic.receive(operation.msg)

    def _call_service(self, operation: Operation) -> None:
        reply = {"op": "service_response", "service": operation.service}
        try:
            answer = self._graph().services.get(operation.service)
            if not answer:
                raise Refusal(f"Service {operation.service} does not exist")
            self._reply(operation, **reply, result=True, values=answer(operation.args or {}))
        except Exception as error:
            self._reply(operation, **reply, result=False, values=_message_of(error))

    def _send_goal(self, operation: Operation) -> None:
        name = operation.action

        def give_feedback(values: Message) -> None:
            if operation.feedback:
                self._reply(operation, op="action_feedback", action=name, values=values)

        # `result` says that the goal was carried to an end, and `status` how it ended.
        def finish(status: int, values: Union[Message, str], result: bool = True) -> None:
            outcome = {"status": status, "values": values, "result": result}
            self._reply(operation, op="action_result", action=name, **outcome)

        try:
            action = self._action(name)
            check_type(name, action.type, operation.action_type)
            action.start(operation.args or {}, GoalClient(operation.id, give_feedback, finish))
        except Exception as error:
            finish(0, _message_of(error), result=False)

    def _set_level(self, operation: Operation) -> None:
        self._wants_errors = operation.level != "none"

    def _action(self, name: str) -> Action:
        if name not in self._graph().actions:
            raise Refusal(f"Action {name} does not exist.")
        return self._graph().actions[name]

    def _reply(self, request: Addressed, **fields: Any) -> None:
        if request.id is not None:
            fields["id"] = request.id
        self.outbox.send(encode(fields))


def _address_of(frame: Union[str, bytes]) -> Addressed:
    try:
        return Addressed.model_validate_json(frame)
    except ValidationError:
        return Addressed()


def _message_of(error: Exception) -> str:
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        return f"{'.'.join(map(str, fault['loc'])) or 'The frame'}: {fault['msg']}"
    if not isinstance(error, Refusal):
        logging.error("An operation failed", exc_info=error)
    return str(error)
