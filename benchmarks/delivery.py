"""Reminders on their way out: a trickle, a burst, and a burst through a Slack with limits.

"As fast as Slack allows" is read as within twice a bare client's time where the fake Slack has no
limit, and within a tenth of what the limit allows where it has one. "Responsive" is 250 ms.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any, NamedTuple

import aiohttp
import uvloop

from benchmarks import rig, seeding
from benchmarks.table import Table, megabytes, ms, percentile, secs
from tests.fakes.slack.person import Person
from tests.office import Office

PATIENCE = 40
CONNECTIONS = 50
RESPONSIVE = 0.25


class Limits(NamedTuple):
    latency: float  # of each call
    rate: float  # posts a second, over the whole workspace


class Drain(NamedTuple):
    """With the waits of someone who asked meanwhile, and the workers' and the fakes' CPU."""

    seconds: float
    commands: list[float]
    messages: list[float]
    cpu: float
    fake_cpu: float


async def remind(office: Office, owners: list[Person], over: float) -> tuple[list[float], float]:
    """Gives each a reminder in a span of `over` seconds. Returns their times, and the first."""
    keys, start = rig.keys(office), time.time() + 3 + len(owners) / 2000
    times = [start + over * at / len(owners) for at in range(len(owners))]

    def store() -> None:
        written = (
            seeding.commands(keys, [seeding.reminder_at(due, "stand up", "999")], owner.id)
            for owner, due in zip(owners, times, strict=True)
        )
        seeding.send(office.redis.client, (command for each in written for command in each))

    await asyncio.to_thread(store)
    for owner in owners:
        owner.shown.clear()
    # The worker did not see these being written. Any reminder that it fires makes it look.
    await office.slack.person("Bob").command("/remindme in 1 second to look")
    assert time.time() + 1 < start, "the machine is too busy to store the reminders in time"
    await asyncio.sleep(start - time.time())
    return times, start


async def arrivals(owners: list[Person], deadline: float) -> list[float]:
    for owner in owners:
        while not owner.shown and time.time() < deadline:
            await asyncio.sleep(0.05)
    assert all(len(owner.shown) <= 1 for owner in owners), "a reminder was sent twice"
    return [owner.shown[0].at if owner.shown else math.inf for owner in owners]


async def trickle(office: Office, table: Table, owners: list[Person], seconds: float) -> None:
    times, _ = await remind(office, owners, seconds)
    arrived = await arrivals(owners, times[-1] + 5)
    late = [at - due for at, due in zip(arrived, times, strict=True)]
    worst = percentile(late, 99)
    table.row(f"lateness at {len(owners) / seconds:.0f} reminders a second, p50", ms(median(late)))
    table.row("  p99", ms(worst), target="≤ 250 ms", met=worst <= 0.25)


async def burst(office: Office, owners: list[Person], patience: float = PATIENCE) -> Drain:
    _, start = await remind(office, owners, 1)
    cpu, fake_cpu = sum(map(rig.cpu_seconds, office.workers)), time.process_time()
    draining = asyncio.create_task(arrivals(owners, start + patience))

    async def keep_asking(ask: Callable[[Person], Awaitable[object]], gap: float) -> list[float]:
        bystander, waits = office.slack.person("Cy"), []
        while not (waits and draining.done()):
            sent = time.time()
            await ask(bystander)
            waits.append(await rig.shown_at(bystander, rig.ANSWER, patience) - sent)
            await asyncio.sleep(gap)
        return waits

    commands, messages = await asyncio.gather(
        keep_asking(lambda person: person.command("/remindme list"), 0.1),
        keep_asking(lambda person: person.say("what are my reminders?"), 2),
    )
    cpu = sum(map(rig.cpu_seconds, office.workers)) - cpu
    seconds = max(draining.result()) - start
    return Drain(seconds, commands, messages, cpu, time.process_time() - fake_cpu)


def meanwhile(table: Table, drain: Drain, latency: float = 0) -> None:
    """A command's answer needs no post, but a message's shares Slack's limit with the burst."""
    worst = percentile(drain.commands, 99)
    table.row(f"  {len(drain.commands)} commands meanwhile, p50", ms(median(drain.commands)))
    target = "≤ 250 ms" + (" and Slack's latency" if latency else "")
    table.row("  p99", ms(worst), target=target, met=worst <= RESPONSIVE + latency)
    name = f"  {len(drain.messages)} messages meanwhile, p50 and slowest"
    table.row(name, ms(median(drain.messages)), ms(max(drain.messages)))


def flood(url: str, token: str, bodies: list[dict[str, Any]]) -> float:
    """The seconds that it takes to post these with nothing else to do."""

    async def post_all() -> float:
        async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"}) as http:

            async def keep_posting() -> None:
                while bodies:
                    async with http.post(f"{url}chat.postMessage", json=bodies.pop()) as response:
                        assert (await response.json())["ok"]

            began = time.monotonic()
            await asyncio.gather(*(keep_posting() for _ in range(CONNECTIONS)))
            return time.monotonic() - began

    return uvloop.run(post_all())


async def capacity(office: Office, owners: list[Person]) -> float:
    """Posts a delivered reminder to everyone again, from another process and with no echo."""
    slack, sent = office.slack, owners[0].shown[0]
    bodies = [{"channel": each.id, "text": sent.fallback, "blocks": sent.blocks} for each in owners]
    slack.echo = False
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds = await asyncio.wrap_future(
            pool.submit(flood, slack.api_url, slack.bot_token, bodies)
        )
    slack.echo = True
    return seconds


async def open_burst(office: Office, table: Table, owners: list[Person]) -> None:
    drain, count = await burst(office, owners), len(owners)
    name = f"{count:,} due in a second, workers: {len(office.workers)}"
    if math.isinf(drain.seconds):
        done = sum(bool(owner.shown) for owner in owners)
        return table.row(name, f"{done:,} sent", target=f"all in {PATIENCE} s")
    floor = await capacity(office, owners)
    met = drain.seconds <= 2 * max(floor, 1)
    table.row(name, secs(drain.seconds), f"Slack {secs(floor)}", target="Slack's pace", met=met)
    table.row("  CPU for each", ms(drain.cpu / count), f"Slack {ms(drain.fake_cpu / count)}")
    meanwhile(table, drain)
    table.row("  workers' memory", megabytes(sum(map(rig.resident_bytes, office.workers))))


async def limited_burst(office: Office, table: Table, owners: list[Person], limits: Limits) -> None:
    slack, count = office.slack, len(owners)
    refused = slack.faults.happened[429]
    slack.latency = limits.latency
    slack.limit("chat.postMessage", limits.rate)
    drain = await burst(office, owners, PATIENCE + 2 * count / limits.rate)
    slack.latency = 0
    slack.recover()
    # The first second's allowance is there at the start, and the last is due after a second.
    floor = max(count / limits.rate - 1, 1) + limits.latency
    name = f"{count:,} due, {ms(limits.latency)} a call, {limits.rate:g} posts a second"
    met = drain.seconds <= 1.1 * floor
    table.row(name, secs(drain.seconds), f"limit {secs(floor)}", target="Slack's pace", met=met)
    table.row("  answered with 429", f"{slack.faults.happened[429] - refused:,}")
    meanwhile(table, drain, limits.latency)
