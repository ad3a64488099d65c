"""Frames on their way to one client, in order."""

from __future__ import annotations

import asyncio
import json
from base64 import b64encode
from contextlib import suppress
from typing import Any

import cbor2
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

Message = dict[str, Any]

MOST_UNREAD = 256 * 2**20


def encode(operation: Message, as_cbor: bool = False) -> str | bytes:
    if as_cbor:
        return cbor2.dumps(operation)
    return json.dumps(operation, default=lambda data: b64encode(data).decode())


class Outbox:
    def __init__(self, socket: ServerConnection) -> None:
        self.backlog = 0
        self._socket = socket
        self._frames: asyncio.Queue[str | bytes] = asyncio.Queue()

    def send(self, frame: str | bytes) -> None:
        self.backlog += len(frame)
        if self.backlog > MOST_UNREAD:
            self.cut()
        else:
            self._frames.put_nowait(frame)

    def cut(self) -> None:
        self._socket.transport.abort()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                frame = await self._frames.get()
                await self._socket.send(frame)
                self.backlog -= len(frame)
