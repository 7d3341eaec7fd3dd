"""Wires the parts together, the same for every front end."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from righto.agent.model import Model
from righto.agent.turn import Agent
from righto.assistant import Assistant, Front, People
from righto.metrics import Metrics
from righto.scheduler import Scheduler
from righto.settings import Settings, SettingsError
from righto.store import Link, Store, StoreDown
from righto.store.embedded import embedded
from righto.store.engine import EmbeddedError
from righto.store.fitness import examine
from righto.toolbox import load_tools
from righto.worker import IDLE_CHECK, Worker
from righto_tools.kit import Clock, Registry, Web

ANSWER_TOKENS = 4000
YOUNG_OBJECTS = 10_000  # between collections; at Python's 700, most are still in use
MODEL_CALLS_A_TURN = 3  # A turn may last as long as this many of the slowest.


@dataclass(frozen=True)
class Runtime:
    assistant: Assistant
    worker: Worker
    scheduler: Scheduler


@asynccontextmanager
async def open_redis(settings: Settings, *, vet: bool = True) -> AsyncIterator[Link]:
    """The Redis at REDIS_URL or a private one, once it is known to be fit for keeping data."""
    async with AsyncExitStack() as stack:
        try:
            link = Link(settings.redis_url or stack.enter_context(embedded(settings.folder)))
            stack.push_async_callback(link.close)
            problems = (await examine(link)).problems(settings.disposable)
        except EmbeddedError as error:
            raise SettingsError(str(error)) from None
        except ValueError:
            raise SettingsError(
                "REDIS_URL is wrong. It looks like redis://:password@host:6379."
            ) from None
        except TypeError:
            raise SettingsError(
                "REDIS_URL or RIGHTO_REDIS_OPTIONS has an option that is unknown, "
                "or is only for rediss://."
            ) from None
        except StoreDown as error:
            raise SettingsError(f"The Redis at REDIS_URL can't be used. {error}") from None
        if problems and vet:
            raise SettingsError(" ".join(problems))
        yield link


def make_model(settings: Settings) -> Model:
    return Model(
        settings.model,
        api_key=settings.api_key,
        base_url=settings.base_url or None,
        api=settings.model_api,
        timeout=settings.model_timeout,
        max_tokens=ANSWER_TOKENS,
        small=settings.guide_model,
    )


@asynccontextmanager
async def running(
    settings: Settings, link: Link, workspace: str, front: Front, metrics: Metrics
) -> AsyncIterator[Runtime]:
    """An assistant whose worker and scheduler run for as long as this is open."""
    tools, web = load_tools(settings), Web()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(web.close)
        await stack.enter_async_context(tools.connected())
        agent = None
        if settings.has_model:
            model = make_model(settings)
            seconds = MODEL_CALLS_A_TURN * settings.model_timeout
            agent = Agent(model, metrics, seconds, settings.daily_tokens)
            stack.push_async_callback(model.close)
        stack.callback(asyncio.create_task(_warm(agent, tools)).cancel)
        store = Store(link, workspace)
        people = People(front, tools, web, settings.for_tools, settings.serves)
        assistant = Assistant(store, people, agent, metrics)
        worker = Worker(store, assistant.take, settings.lease)
        scheduler = Scheduler(store, sweep=settings.lease * IDLE_CHECK)
        worker.start()
        stack.push_async_callback(worker.stop, settings.grace)
        scheduler.start()
        stack.callback(scheduler.stop)
        yield Runtime(assistant, worker, scheduler)


async def _warm(agent: Agent | None, tools: Registry) -> None:
    """Builds what is built on first use, a little at a time, so that nobody waits for it.

    Building a parser leaves megabytes of cycles, so the SDK comes last and takes their place.
    """
    for tool in list(tools):
        _ = tool.schema, [c.pattern for c in tool.commands]
        await asyncio.sleep(0.001)
    for sentence in ("what is 1 + 1", "remind me in an hour to start"):
        tools.understand(sentence, Clock(datetime.now(ZoneInfo("UTC"))))
        _settle()
        await asyncio.sleep(0.001)
    if agent:
        await agent.model.warm()
        _settle()
        await agent.model.is_small()


def _settle() -> None:
    gc.collect()
    gc.freeze()  # What is left lasts as long as the process, so no collection need look at it.
    gc.set_threshold(YOUNG_OBJECTS)
