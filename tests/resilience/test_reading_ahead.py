"""A job comes with its first reads, which stand in for trips to Redis while they are fresh."""

import asyncio

import pytest

from righto.store import Link, Queue, Queued, Reads, Store
from righto.worker import Worker
from righto_tools.kit import Edit
from tests.fakes.redis import RedisCluster, RedisServer


class Desk:
    """A worker whose jobs the test does by hand, for a person with one fact."""

    def __init__(self, store):
        self.store, self.taken = store, asyncio.Queue()
        self._fact = None

    async def hold(self, ticket, work):
        self.taken.put_nowait(work)
        await asyncio.Event().wait()

    async def admit(self, job):
        reads = [Reads(self.store.keys, "U1").records("fact")]
        await self.store.admit("U1", job, Queued(Queue.SAY, "U1", job, reads), limit=10)

    async def change(self, fact):
        tx = self.store.begin("U1")
        tx.edit([Edit("fact", "1", self._fact, fact)])
        await self.store.commit(tx)
        self._fact = fact


@pytest.fixture(params=[RedisServer, RedisCluster])
async def desk(request, monkeypatch):
    monkeypatch.setattr("righto.store.shelf.FRESH_FOR", 60)
    with request.param() as redis:
        desk = Desk(Store(Link(redis.url), "T1"))
        worker = Worker(desk.store, desk.hold, lease=60)
        await worker.queues.open(Queue.SAY)
        worker.start()
        await desk.change("tea")
        yield desk
        await worker.stop(grace=0)
        await desk.store.link.close()


async def test_what_was_read_ahead_serves_its_owner_once(desk):
    await desk.admit("first")
    work = await desk.taken.get()
    await desk.change("coffee")

    assert await work.shelf("U2").all("fact") == {}
    assert await work.shelf("U1").all("fact") == {"1": "tea"}
    assert await work.shelf("U1").all("fact") == {"1": "coffee"}


async def test_it_does_not_outlast_a_commit(desk):
    await desk.admit("first")
    work = await desk.taken.get()
    shelf, tx = work.shelf("U1"), desk.store.begin("U1")
    tx.edit([Edit("fact", "1", "tea", "coffee")])
    await work.commit(tx)

    assert await shelf.all("fact") == {"1": "coffee"}


async def test_it_goes_stale(desk, monkeypatch):
    monkeypatch.setattr("righto.store.shelf.FRESH_FOR", 0)
    await desk.admit("first")
    work = await desk.taken.get()
    await desk.change(None)

    assert await work.shelf("U1").all("fact") == {}


async def test_a_read_that_fails_does_not_strand_the_job(desk):
    await desk.store.link.call("SET", desk.store.keys.records("U1", "fact"), "not a hash")
    await desk.admit("first")

    assert (await desk.taken.get()).ticket.job == "first"


async def test_a_job_that_had_to_wait_sees_what_was_written_meanwhile(desk):
    await desk.admit("first")
    await desk.admit("second")
    first = await desk.taken.get()
    await desk.change("coffee")
    await first.commit(desk.store.begin("U1"), finish=True)
    second = await desk.taken.get()

    assert await second.shelf("U1").all("fact") == {"1": "coffee"}
