"""APScheduler wakes at the next due time, and sweeps in case another worker set an earlier one."""

import math
import time
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.date import DateTrigger
from apscheduler.triggers.interval import IntervalTrigger

from righto.store import Store, StoreDown

RETRY = 1


class Scheduler:
    """It stores nothing: due times are in Redis, and any number of workers may fire them."""

    def __init__(self, store: Store, sweep: float) -> None:
        self._store = store
        self._sweep = sweep
        self._armed = math.inf
        self._fired = time.monotonic()
        self._timers = AsyncIOScheduler(
            timezone=UTC,
            job_defaults={"misfire_grace_time": None, "coalesce": True, "max_instances": 100},
        )

    @property
    def running(self) -> bool:
        return bool(self._timers.running) and time.monotonic() - self._fired < 3 * self._sweep

    def start(self) -> None:
        self._store.on_due = self._expect
        self._timers.start()
        self._timers.add_job(self._fire, IntervalTrigger(seconds=self._sweep, timezone=UTC))
        self._expect(time.time())

    def stop(self) -> None:
        self._store.on_due = lambda at: None
        self._timers.pause()
        self._timers.shutdown(wait=False)

    def _expect(self, at: float) -> None:
        if at < self._armed:
            self._armed = at
            trigger = DateTrigger(datetime.fromtimestamp(at, UTC), UTC)
            self._timers.add_job(self._fire, trigger, id="next", replace_existing=True)

    async def _fire(self) -> None:
        self._armed, self._fired = math.inf, time.monotonic()
        try:
            due = await self._store.release_due(time.time())
        except StoreDown:
            due = time.time() + RETRY
        if due is not None:
            self._expect(due)
