"""What goes wrong: each worker and Redis suffer on seeded schedules of their own."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import asynccontextmanager, suppress

from righto.outbox import RECHECK_AFTER

SLACK_FAULTS = {429: 0.01, 500: 0.01, "lost_reply": 0.01, "late": 0.005}


class Trouble:
    def __init__(self, office, plan):
        self._office, self._plan = office, plan
        self._over = asyncio.Event()
        self.counts = Counter()

    @asynccontextmanager
    async def going_on(self):
        """When this ends, every worker and Redis run again and Slack behaves."""
        office, seed = self._office, self._plan.seed
        office.slack.fail_randomly(SLACK_FAULTS, seed)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._plague_redis(random.Random(f"redis {seed}")))
            for number, worker in enumerate(office.workers):
                group.create_task(self._plague(worker, random.Random(f"worker {number} {seed}")))
            yield
            self._over.set()
            office.slack.recover()

    async def _plague(self, worker, chance):
        lease = self._plan.lease
        while await self._calm(chance.uniform(0.1, 1) * self._plan.calm):
            if not worker.running:
                self.counts["unasked exits"] += 1
                await self._revive(worker)
            fault = chance.choices(("kill -9", "stall", "long stall", "SIGTERM"), (8, 8, 1, 2))[0]
            self.counts[fault] += 1
            if "stall" in fault:
                leases = chance.uniform(1.5, 3) + RECHECK_AFTER * (fault == "long stall")
                worker.pause()
                await self._calm(leases * lease)
                worker.resume()
            elif fault == "kill -9":
                await worker.kill()
            elif await worker.stop(signal.SIGTERM):
                self.counts["unclean exits"] += 1
            await self._revive(worker)

    async def _plague_redis(self, chance):
        redis = self._office.redis
        while await self._calm(chance.uniform(1, 2) * self._plan.calm):
            self.counts["Redis kill -9"] += 1
            redis.kill()
            await self._calm(chance.uniform(0, 4))
            await asyncio.to_thread(redis.start)

    async def _revive(self, worker):
        """As a host would. A worker that finds no Redis at its start exits."""
        while not worker.running:
            with suppress(AssertionError):
                await worker.start()

    async def _calm(self, seconds):
        """Waits, and says whether there is to be more trouble."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._over.wait(), seconds)
        return not self._over.is_set()
