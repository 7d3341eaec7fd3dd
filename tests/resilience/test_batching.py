"""Commands that share a connection do not share their faults."""

import asyncio

import pytest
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


async def test_a_caller_that_gives_up_does_not_shift_the_replies_of_others():
    with RedisServer() as redis:
        link = Link(redis.url)
        await link.call("MSET", "a", "first", "b", "é" * 500_000)
        slow = asyncio.create_task(link.call("BLPOP", "nothing", 0.2))
        await asyncio.sleep(0.05)
        slow.cancel()
        replies = await asyncio.gather(link.call("GET", "b"), link.call("GET", "a"))
        await link.close()

    assert replies == ["é" * 500_000, "first"]


@pytest.mark.parametrize(
    "trouble",
    [("BLPOP", "nothing", 0), ("GET", "bytes"), ("EVAL", "return {err='READONLY replica'}", 0)],
    ids=["silence", "no text", "demoted"],
)
async def test_trouble_with_the_server_leads_to_a_new_connection(trouble):
    with RedisServer() as redis:
        redis.client.set("bytes", b"\xff")
        link = Link(redis.url, timeout=1)
        before = await link.call("CLIENT ID")
        with pytest.raises(StoreDown):
            await link.call(*trouble)
        after = await link.call("CLIENT ID")
        await link.close()

    assert after != before


async def test_a_connection_that_redis_closed_while_idle_fails_nobody():
    with RedisServer() as redis:
        link = Link(redis.url)
        redis.client.client_kill_filter(_id=await link.call("CLIENT ID"))
        await asyncio.sleep(0.1)

        assert await link.call("INCR", "n") == 1
        await link.close()
