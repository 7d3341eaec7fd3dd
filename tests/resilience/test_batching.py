"""Commands that share a connection do not share their faults."""

import asyncio

from redis.exceptions import DataError

from righto.store import Link, StoreDown
from tests.fakes.redis import RedisServer


async def test_a_bad_command_fails_alone_and_each_reply_reaches_its_caller():
    with RedisServer() as redis:
        link = Link(redis.url)
        commands = [("INCRBY", f"n{n}", n) for n in range(250)]
        bad = [("GET", None), ("HGET", "n0", "field")]
        *before, unsendable, refused, after = await asyncio.gather(
            *(link.call(*each) for each in [*commands, *bad, ("GET", "n7")]), return_exceptions=True
        )
        await link.close()

    assert (before, after) == (list(range(250)), "7")
    assert (type(unsendable), type(refused)) == (DataError, StoreDown)


async def test_closing_answers_whoever_still_waits():
    with RedisServer() as redis:
        link = Link(redis.url)
        waiting = asyncio.gather(link.call("BLPOP", "nothing", 0), return_exceptions=True)
        await asyncio.sleep(0.05)
        await link.close()
        assert [type(each) for each in await waiting] == [StoreDown]
