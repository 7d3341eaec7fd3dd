"""What the benchmarks share: an office on default settings, and meters to read it by."""

import asyncio
import gc
import math
import os
import re
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import psutil
import uvloop

from righto.assistant.drafts import WORKING
from righto.store import Queue
from righto.store.keys import Keys
from tests.fakes.loopback import PATIENCE
from tests.fakes.slack.person import Person
from tests.fakes.worker import Worker
from tests.office import QUICK, Office

ANSWER = re.compile(rf"\A(?!\W*{WORKING.footer}\W*\Z)")


def run(benchmark: Coroutine[Any, Any, None]) -> None:
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    gc.disable()  # The fakes keep all that they see, and a pause here would count as the bot's.
    started = time.monotonic()
    uvloop.run(benchmark)
    print(f"Took {time.monotonic() - started:.0f} s.")


def default_office(workers: int = 1) -> Office:
    """Without the tests' short leases."""
    return Office(workers=workers, RIGHTO_MODEL="scripted", **dict.fromkeys(QUICK))


def keys(office: Office) -> Keys:
    return Keys(office.slack.team_id)


async def shown_at(person: Person, words: str | re.Pattern[str], patience: float) -> float:
    """When an unread message first held these words; infinity if none does in time."""
    with suppress(AssertionError):
        latest = await person.sees(words, timeout=patience)
        pattern = words if isinstance(words, re.Pattern) else re.compile(re.escape(words), re.I)
        return next(m.at for m in person.shown if m.ts == latest.ts and pattern.search(m.text))
    return math.inf


async def at_rest(office: Office) -> None:
    """Waits until no job is left, so that one request's tail is not part of the next one's time."""
    streams = [keys(office).queue(queue) for queue in Queue]
    async with asyncio.timeout(PATIENCE):
        while office.slack.delivery.pending or any(map(office.redis.client.xlen, streams)):
            await asyncio.sleep(0.002)


def cpu_seconds(worker: Worker) -> float:
    times = psutil.Process(worker.pid).cpu_times()
    return times.user + times.system


def resident_bytes(worker: Worker) -> int:
    return psutil.Process(worker.pid).memory_info().rss


def redis_cpu_seconds(office: Office) -> float:
    used = office.redis.client.info("cpu")
    return used["used_cpu_user"] + used["used_cpu_sys"]
