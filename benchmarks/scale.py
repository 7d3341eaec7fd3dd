"""A worker on default settings, with 100,000 people and a million reminders in its Redis.

"As on an empty store" is read as within a quarter.
"""

import argparse
import asyncio
import math
from collections import Counter
from statistics import median

from benchmarks import rig, seeding
from benchmarks.catalogue import NAMED
from benchmarks.delivery import Limits, limited_burst, open_burst, trickle
from benchmarks.table import Table, megabytes, ms
from benchmarks.ways import Desk
from tests.fakes.slack.person import Person
from tests.office import Office

PEOPLE = 100_000
REMINDERS_EACH = 10
BURST = 10_000
TRICKLE, TRICKLE_SECONDS = 500, 10
IDLE_SECONDS = 60
SAMPLES = 31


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


async def benchmark(size: float, limits: Limits) -> None:
    def scaled(count: float) -> int:
        return math.ceil(count * size)

    async with rig.default_office() as office:
        table = Table("", "")
        owners = await fill(office, table, scaled(PEOPLE), scaled(BURST))
        # Shorter than the worker's slowest timer, the rate would be mostly chance.
        await idle(office, table, max(IDLE_SECONDS * min(size, 1), 12))
        await everyday(office, table)
        await trickle(office, table, owners[: scaled(TRICKLE)], TRICKLE_SECONDS * size)
        await open_burst(office, table, owners)
        await limited_burst(office, table, owners, limits)
        await office.hire()
        await open_burst(office, table, owners)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--size", type=float, default=1, help="0.1 runs a tenth of everything")
    options.add_argument(
        "--latency", type=float, default=0.1, help="of a limited Slack, in seconds"
    )
    options.add_argument(
        "--rate", type=float, default=300, help="the posts a second that it allows"
    )
    args = options.parse_args()
    if args.size <= 0:
        options.error("--size must be more than 0")
    if args.latency < 0 or args.rate < 1:
        options.error("--latency must be 0 or more, and --rate 1 or more")
    rig.run(benchmark(args.size, Limits(args.latency, args.rate)))


if __name__ == "__main__":
    main()
