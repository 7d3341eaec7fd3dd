"""A workspace with Righto installed from its own manifest."""

from contextlib import AsyncExitStack

from righto.settings import Settings
from righto.slack.manifest import manifest
from righto.toolbox import load_tools
from tests.fakes.model import FakeModel
from tests.fakes.redis import RedisServer
from tests.fakes.slack import FakeSlack
from tests.fakes.weather import FakeWeather
from tests.fakes.worker import Worker

QUICK = {"RIGHTO_LEASE_SECONDS": "1.5", "RIGHTO_GRACE_SECONDS": "0.5"}


class Office:
    """Starts the fakes, a Redis and `workers` workers. Other keywords are the workers' settings."""

    def __init__(self, redis=RedisServer, workers=1, **settings):
        self._make_redis = redis
        self._count = workers
        self.settings = QUICK | settings
        self.workers = []

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            self._stack = stack
            given = Settings.load({name: value or "" for name, value in self.settings.items()})
            app = manifest(load_tools(given.model_copy(update={"plugins": ()})), given)
            self.redis = stack.enter_context(self._make_redis())
            self.slack = await stack.enter_async_context(FakeSlack(manifest=app))
            self.model = await stack.enter_async_context(FakeModel())
            self.weather = await stack.enter_async_context(FakeWeather())
            for _ in range(self._count):
                await self.hire()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, kind, *_):
        await self._stack.aclose()
        if not kind:
            self.check()

    @property
    def worker(self):
        return self.workers[0]

    async def hire(self, **settings):
        every = self.weather.settings | self.settings | settings
        worker = Worker(self.slack, self.redis.url, self.model, **every)
        self.workers.append(await self._stack.enter_async_context(worker))
        return worker

    def check(self):
        """Nothing invalid was sent, and no worker met an error of its own."""
        problems = self.slack.violations + self.model.violations
        self.slack.violations.clear()
        self.model.violations.clear()
        assert not problems
        for worker in self.workers:
            assert "request_failed" not in worker.output, worker.output
            assert "job_failed" not in worker.output, worker.output
