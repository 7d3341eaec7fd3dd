"""A worker on default settings, with 100,000 people and a million reminders in its Redis.

"As on an empty store" is read as within a quarter, "as fast as Slack allows" as within twice the
time that the fake Slack needs for as many posts from a bare client, and "responsive" as 250 ms.
"""

import argparse
import asyncio
import math
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any

import aiohttp
import uvloop

from benchmarks import rig, seeding
from benchmarks.catalogue import NAMED
from benchmarks.table import Table, megabytes, ms, percentile, secs
from benchmarks.ways import Desk
from tests.fakes.slack.person import Person
from tests.office import Office

PEOPLE = 100_000
REMINDERS_EACH = 10
BURST = 10_000
TRICKLE, TRICKLE_SECONDS = 500, 10
IDLE_SECONDS = 60
SAMPLES = 31
PATIENCE = 40
CONNECTIONS = 50


async def fill(office: Office, table: Table, people: int, active: int) -> list[Person]:
    """Only the `active` people, who will get a reminder, also exist in the fake Slack."""
    redis, owners = office.redis.client, [office.slack.person("Ann") for _ in range(active)]
    ids = [each.id for each in owners] + [office.slack.new_id("U") for _ in range(people - active)]
    records = seeding.commands(rig.keys(office), await seeding.belongings(0, REMINDERS_EACH))
    before = redis.info("memory")["used_memory"]
    redis.config_set("appendonly", "no")
    await asyncio.to_thread(seeding.give, redis, records, ids)
    redis.config_set("appendonly", "yes")
    while any(map(redis.info().get, ("aof_rewrite_in_progress", "aof_rewrite_scheduled"))):
        await asyncio.sleep(0.1)
    used = redis.info("memory")["used_memory"] - before
    stored = redis.zcard(rig.keys(office).due)
    table.row(f"Redis, {people:,} people, {stored:,} reminders", megabytes(used))
    table.row("  per person", f"{used / people:,.0f} B")
    return owners


async def idle(office: Office, table: Table, seconds: float) -> None:
    """Counts as Redis does, so each command inside a script is one too."""

    def commands() -> Counter[str]:
        stats = office.redis.client.info("commandstats")
        return Counter({name: each["calls"] for name, each in stats.items() if "info" not in name})

    before, asked = commands(), len(office.model.requests)
    await asyncio.sleep(seconds)
    rate = (commands() - before).total() * 60 / seconds
    calls = len(office.model.requests) - asked
    name = f"idle for {seconds:.0f} s: Redis commands a minute"
    table.row(name, f"{rate:.0f}", target="≤ 60", met=rate <= 60)
    table.row("  model calls", str(calls), target="0", met=not calls)


async def everyday(full: Office, table: Table) -> None:
    """The same person's requests here and on an empty store, in turns so that noise hits both."""
    belongings = await seeding.belongings(REMINDERS_EACH, REMINDERS_EACH)
    async with rig.default_office() as empty:
        desks = [Desk(office, belongings) for office in (full, empty)]
        rows = {
            f"{way}: {name}": [desk.ways(NAMED[name])[way] for desk in desks]
            for way, name in (
                ("command", "set_reminder"),
                ("command", "list_reminders"),
                ("button", "skip_reminder"),
            )
        }
        for name, samples in (rows | {"open Home": [desk.open_home for desk in desks]}).items():
            pairs = [[await sample() for sample in samples] for _ in range(SAMPLES)]
            here, there = map(median, zip(*pairs, strict=True))
            met = here <= 1.25 * there
            table.row(name, ms(here), f"empty {ms(there)}", target="as on empty", met=met)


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


async def burst(office: Office, owners: list[Person]) -> tuple[float, list[float], float, float]:
    """The time to drain, the waits for commands meanwhile, and the workers' and the fakes' CPU."""
    _, start = await remind(office, owners, 1)
    cpu, fake_cpu = sum(map(rig.cpu_seconds, office.workers)), time.process_time()
    draining = asyncio.create_task(arrivals(owners, start + PATIENCE))
    bystander, waits = office.slack.person("Cy"), []
    while not (waits and draining.done()):
        sent = time.time()
        await bystander.command("/remindme list")
        waits.append(await rig.shown_at(bystander, rig.ANSWER, PATIENCE) - sent)
        await asyncio.sleep(0.1)
    cpu = sum(map(rig.cpu_seconds, office.workers)) - cpu
    return max(draining.result()) - start, waits, cpu, time.process_time() - fake_cpu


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


async def bursts(office: Office, table: Table, owners: list[Person]) -> None:
    floor = 0.0
    for workers in ("one worker", "two workers"):
        drain, waits, cpu, fake_cpu = await burst(office, owners)
        name, worst = f"{len(owners):,} due in a second, {workers}", percentile(waits, 99)
        if math.isinf(drain):
            done = sum(bool(owner.shown) for owner in owners)
            return table.row(name, f"{done:,} sent", target=f"all in {PATIENCE} s")
        floor = floor or await capacity(office, owners)
        met = drain <= 2 * max(floor, 1)
        table.row(name, secs(drain), f"Slack {secs(floor)}", target="Slack's pace", met=met)
        table.row("  CPU for each", ms(cpu / len(owners)), f"Slack {ms(fake_cpu / len(owners))}")
        table.row(f"  {len(waits)} commands meanwhile, p50", ms(median(waits)))
        table.row("  p99", ms(worst), target="≤ 250 ms", met=worst <= 0.25)
        table.row("  workers' memory", megabytes(sum(map(rig.resident_bytes, office.workers))))
        if len(office.workers) == 1:
            await office.hire()


async def benchmark(size: float) -> None:
    def scaled(count: float) -> int:
        return math.ceil(count * size)

    async with rig.default_office() as office:
        table = Table("", "")
        owners = await fill(office, table, scaled(PEOPLE), scaled(BURST))
        # Shorter than the worker's slowest timer, the rate would be mostly chance.
        await idle(office, table, max(IDLE_SECONDS * min(size, 1), 12))
        await everyday(office, table)
        await trickle(office, table, owners[: scaled(TRICKLE)], TRICKLE_SECONDS * size)
        await bursts(office, table, owners)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--size", type=float, default=1, help="0.1 runs a tenth of everything")
    size = options.parse_args().size
    if size <= 0:
        options.error("--size must be more than 0")
    rig.run(benchmark(size))


if __name__ == "__main__":
    main()
