"""One way to talk to a single Redis, a Sentinel set or a Cluster."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha1
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    DataError,
    NoScriptError,
    OutOfMemoryError,
    RedisClusterException,
    RedisError,
)

from righto.store.batching import Batches

TIMEOUT = 5
AT_ONCE = 8  # connections, where commands are not batched
FAILURES = (RedisError, RedisClusterException, OSError)


class StoreDown(Exception):
    """Redis could not be reached, or refused. A write may or may not have happened."""

    def __init__(self, cause: BaseException) -> None:
        full = isinstance(cause, OutOfMemoryError) or "OOM" in str(cause)
        super().__init__("Redis is full" if full else f"{type(cause).__name__}: {cause}")


class Link:
    """A client that never resends by itself: only a caller knows whether that is safe."""

    def __init__(self, url: str, timeout: float = TIMEOUT, *, blocking: bool = False) -> None:
        self.url = url
        self._client = _client(url, timeout)
        self._turns = asyncio.Semaphore(AT_ONCE)
        alone = blocking or isinstance(self._client, RedisCluster)
        self._batches = None if alone else Batches(cast(Redis, self._client), timeout)

    async def call(self, *command: Any, at: str = "") -> Any:
        """Redis's own reply to a command. `at` is a key that picks the node of a Cluster."""
        client = self._client
        try:
            if self._batches:
                return await self._batches.call(command)
            async with self._turns:
                if isinstance(client, RedisCluster) and at:
                    await client.initialize()
                    node = client.get_node_from_key(at)
                    return await client.execute_command(*command, target_nodes=node)
                return await client.execute_command(*command)
        except NoScriptError, DataError:
            raise
        except FAILURES as error:
            raise StoreDown(error) from error

    async def script(self, source: str, key: str, *arguments: str | bytes | float) -> Any:
        try:
            return await self.call("EVALSHA", _script_name(source), 1, key, *arguments)
        except NoScriptError:
            return await self.call("EVAL", source, 1, key, *arguments)

    async def scan(self, prefix: str) -> AsyncIterator[Sequence[str]]:
        """The keys that start with a prefix, in batches. A key may come twice."""
        cursor = None
        while cursor != 0:
            cursor, keys = await self.call(
                "SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 5000, at=prefix
            )
            if isinstance(cursor, dict):
                (cursor,) = cursor.values()
            if keys:
                yield keys

    async def scan_everywhere(self, pattern: str) -> AsyncIterator[str]:
        """The keys that match, on every node of a Cluster. A key may come twice."""
        try:
            async for key in self._client.scan_iter(match=pattern, count=5000):
                yield key
        except FAILURES as error:
            raise StoreDown(error) from error

    async def close(self) -> None:
        if self._batches:
            await self._batches.close()
        with suppress(*FAILURES):  # A connection that closes badly is closed all the same.
            await self._client.aclose()


def digest(text: str) -> str:
    """As Redis works it out."""
    return sha1(text.encode(), usedforsecurity=False).hexdigest()


_script_name = cache(digest)


def _client(url: str, timeout: float) -> Redis | RedisCluster:
    options: dict[str, Any] = {
        "decode_responses": True,
        "protocol": 2,
        "socket_timeout": timeout,
        "socket_connect_timeout": TIMEOUT,
        "retry": Retry(NoBackoff(), 0),
    }
    scheme, _, rest = url.partition("://")
    plain, _, topology = scheme.partition("+")
    if topology == "cluster":
        return RedisCluster.from_url(f"{plain}://{rest}", **options)
    if topology == "sentinel":
        return _master(plain, rest, options)
    return Redis.from_url(url, **options)


def _master(scheme: str, rest: str, options: dict[str, Any]) -> Redis:
    """For redis+sentinel://[user:password@]host:port[,host:port]/service[/db][?options]."""
    parts = urlsplit(f"//{rest}")
    login, at, hosts = parts.netloc.rpartition("@")
    service, _, db = parts.path.strip("/").partition("/")
    given: dict[str, Any] = dict(parse_url(f"{scheme}://{login}{at}master/{db}?{parts.query}"))
    del given["host"]
    given["ssl"] = bool(given.pop("connection_class", None))
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    asking = {key: value for key, value in given.items() if key.startswith("ssl")}
    sentinel = Sentinel(
        [(each.hostname or "", each.port or 26379) for each in addresses],
        sentinel_kwargs={**options, **asking, "password": given.pop("sentinel_password", None)},
    )
    master: Redis = sentinel.master_for(unquote(service), **options, **given)
    return master
