"""The services by which clients discover a robot."""

from __future__ import annotations

from collections.abc import Callable

from ..rosbridge.graph import Graph, Struct
from ..rosbridge.outbox import Message
from . import messages as ros


class TopicName(Struct):
    topic: str = ""


def offer_rosapi(graph: Graph, now: Callable[[], float]) -> None:
    def topics(_: Struct) -> Message:
        listed = [topic for name, topic in graph.topics.items() if _is_listed(name)]
        return {"topics": [it.name for it in listed], "types": [it.type for it in listed]}

    def topic_type(request: TopicName) -> Message:
        topic = graph.topics.get(request.topic)
        return {"type": topic.type if topic else ""}

    def services(_: Struct) -> Message:
        return {"services": [name for name in graph.services if _is_listed(name)]}

    graph.add_service("/rosapi/topics", Struct, topics)
    graph.add_service("/rosapi/topic_type", TopicName, topic_type)
    graph.add_service("/rosapi/services", Struct, services)
    graph.add_service(
        "/rosapi/action_servers", Struct, lambda _: {"action_servers": [*graph.actions]}
    )
    graph.add_service("/rosapi/get_time", Struct, lambda _: {"time": ros.time(now())})
    graph.add_service(
        "/rosapi/get_ros_version", Struct, lambda _: {"version": 2, "distro": "jazzy"}
    )


def _is_listed(name: str) -> bool:
    """ROS 2 leaves names such as `/spin/_action/status` out of its lists."""
    return "/_" not in name
