"""Answers each caller straight from the socket, which is cheaper than redis-py's own reading.

redis-py finds the server and logs in, and hiredis parses the replies.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, cast

import hiredis
from redis.asyncio.connection import Connection, DefaultParser
from redis.exceptions import InvalidResponse, ReadOnlyError, ResponseError

NO_ANSWER = "It gave no usable answer in time"
CLOSED = "The connection was closed."


class Waiting(NamedTuple):
    name: str
    packed: bytes
    reply: asyncio.Future[Any]


class Line(asyncio.Protocol):
    """Takes over an open connection, and drops it if Redis owes a reply for `timeout` seconds.

    `shapes` turn the replies to some commands into dicts and the like.
    """

    def __init__(
        self, connection: Connection, shapes: Mapping[Any, Callable[..., Any]], timeout: float
    ) -> None:
        self._shapes = shapes
        self._timeout = timeout
        self._reader = hiredis.Reader(InvalidResponse, DefaultParser.parse_error, "utf-8")
        self._sent: deque[Waiting] = deque()
        self._silent_since = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._transport = cast(asyncio.StreamWriter, connection._writer).transport
        self._transport.set_protocol(self)

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    def send(self, batch: list[Waiting]) -> None:
        if not self._sent:
            self._silent_since = time.monotonic()
        self._sent += batch
        if not self._timer:
            self._watch()
        self._transport.write(b"".join([each.packed for each in batch]))

    def drop(self, error: Exception) -> None:
        self._transport.abort()
        fail(self._sent, error)
        self._sent.clear()

    def data_received(self, data: bytes) -> None:
        self._silent_since = time.monotonic()
        self._reader.feed(data)
        try:
            while (result := self._reader.gets()) is not False:
                self._answer(self._sent[0], result)
                self._sent.popleft()
        except UnicodeError:
            self.drop(ConnectionError(NO_ANSWER))
        except Exception as error:
            self.drop(error)

    def connection_lost(self, exc: Exception | None) -> None:
        self.drop(ConnectionError(CLOSED))

    def _answer(self, asked: Waiting, result: Any) -> None:
        if not isinstance(result, Exception):
            shape = self._shapes.get(asked.name)
            if not asked.reply.done():
                asked.reply.set_result(shape(result) if shape else result)
        elif isinstance(result, ResponseError) and not isinstance(result, ReadOnlyError):
            fail([asked], result)
        else:
            raise result  # The fault is the server's, and a new connection may find another.

    def _watch(self) -> None:
        """One timer serves many commands, since each timer costs CPU."""
        self._timer = None
        if not self._sent:
            return
        if (left := self._silent_since + self._timeout - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._watch)
        else:
            self.drop(ConnectionError(NO_ANSWER))


def fail(waiting: Iterable[Waiting], error: Exception) -> None:
    for each in waiting:
        if not each.reply.done():
            each.reply.set_exception(error)
