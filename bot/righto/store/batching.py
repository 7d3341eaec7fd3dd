"""Commands that are asked for together go to Redis together, on one connection.

That costs a fraction of taking a pooled connection for each, and less the busier the worker is.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

import hiredis
from redis.asyncio import Redis
from redis.asyncio.connection import Connection
from redis.exceptions import DataError, ResponseError

LARGEST = 100
NO_ANSWER = "It gave no usable answer in time"


class Waiting(NamedTuple):
    name: str
    packed: bytes
    reply: asyncio.Future[Any]


class Batches:
    def __init__(self, client: Redis, timeout: float) -> None:
        self._client = client
        self._timeout = timeout
        self._waiting: deque[Waiting] = deque()
        self._connection: Connection | None = None
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        """A command that cannot be encoded fails here, and so fails no other."""
        name, *arguments = command
        try:
            packed = hiredis.pack_command((*name.split(), *arguments))
        except TypeError as error:
            raise DataError(error) from None
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(Waiting(name, packed, reply))
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._drain())
        return reply

    async def close(self) -> None:
        if self._sender and self._sender.cancel():
            with suppress(asyncio.CancelledError):
                await self._sender
        if self._connection:
            await self._connection.disconnect(nowait=True)

    async def _drain(self) -> None:
        batch: list[Waiting] = []
        try:
            while self._waiting:
                taken = (self._waiting.popleft() for _ in range(min(LARGEST, len(self._waiting))))
                batch = [each for each in taken if not each.reply.done()]
                try:
                    async with asyncio.timeout(self._timeout):
                        await self._send(batch)
                except Exception as error:
                    garbled = isinstance(error, TimeoutError | UnicodeError)
                    self._fail(batch, ConnectionError(NO_ANSWER) if garbled else error)
                    if self._connection:
                        await self._connection.disconnect(nowait=True)
        finally:
            self._fail(batch, ConnectionError("The connection was closed."))

    def _fail(self, batch: list[Waiting], error: Exception) -> None:
        """Those behind it fail too: they would only wait out the same trouble in turn."""
        for each in (*batch, *self._waiting):
            if not each.reply.done():
                each.reply.set_exception(error)
        self._waiting.clear()

    async def _send(self, batch: list[Waiting]) -> None:
        pool = self._client.connection_pool
        if connection := self._connection:
            await pool.ensure_connection(connection)
        else:
            connection = self._connection = await pool.get_connection()  # type: ignore[no-untyped-call]
            connection.socket_timeout = None  # The batch has one timer for all its commands.
        packed = b"".join([each.packed for each in batch])
        await connection.send_packed_command(packed, check_health=False)
        for name, _, reply in batch:
            try:
                result = await self._client.parse_response(connection, name)
            except ResponseError as error:
                if not reply.done():
                    reply.set_exception(error)
            else:
                if not reply.done():
                    reply.set_result(result)
