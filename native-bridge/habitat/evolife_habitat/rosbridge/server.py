"""The socket. rosbridge has no log-in, so it is on loopback, and closed to pages from elsewhere."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ..errors import Refusal
from .graph import Graph
from .outbox import Outbox
from .session import Session

HOST = "127.0.0.1"
# A goal may have tens of thousands of view points.
MOST_FRAME_BYTES = 16 * 2**20
LOCAL_ORIGIN = re.compile(r"\w+://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?")


class Rosbridge:
    def __init__(self, present_graph: Callable[[], Graph]) -> None:
        self._graph = present_graph
        self._sessions: set[Session] = set()
        self._speaker: Session | None = None

    async def listen(self, port: int) -> Server:
        try:
            return await serve(
                self._converse,
                HOST,
                port,
                process_request=_refuse_strangers,
                max_size=MOST_FRAME_BYTES,
                compression=None,
                ping_interval=None,
            )
        except OSError as error:
            raise Refusal(f"Cannot listen on port {port}: {error.strerror}") from error

    def cut_the_others(self) -> None:
        """Every client but the one whose operation is being carried out."""
        for session in self._sessions - {self._speaker}:
            self._sessions.remove(session)
            session.outbox.cut()

    async def _converse(self, socket: ServerConnection) -> None:
        session = Session(self._graph, Outbox(socket))
        self._sessions.add(session)
        delivery = asyncio.create_task(session.outbox.deliver())
        try:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    if session not in self._sessions:
                        break
                    self._speaker = session
                    session.receive(frame)
                    # Or a burst of requests would hold up their replies, and every ping.
                    await asyncio.sleep(0)
        finally:
            delivery.cancel()
            self._sessions.discard(session)
            session.end()


def _refuse_strangers(socket: ServerConnection, request: Request) -> Response | None:
    if all(map(LOCAL_ORIGIN.fullmatch, request.headers.get_all("Origin"))):
        return None
    return socket.respond(HTTPStatus.FORBIDDEN, "Only pages from this machine may connect.\n")
