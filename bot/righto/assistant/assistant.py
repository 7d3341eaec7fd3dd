"""Takes requests in, and gives each job to the code that does it."""

import asyncio
import math
import time
from contextlib import suppress
from typing import TypeVar

from righto import logs
from righto.agent.turn import Agent
from righto.assistant import routines
from righto.assistant.commands import command
from righto.assistant.effects import perform
from righto.assistant.messages import say
from righto.assistant.people import FRESH_FOR, People
from righto.assistant.presses import press
from righto.assistant.showing import refused
from righto.dispatch import Card, Dispatcher
from righto.exchange import DRAFT, Exchange
from righto.jobs import (
    HOME,
    JOBS,
    Address,
    AnyJob,
    Command,
    Errand,
    Perform,
    Post,
    Press,
    ProfileChange,
    Refresh,
    Request,
    Retime,
    Say,
    Wake,
)
from righto.metrics import Metrics
from righto.outbox import Outbox
from righto.store import Admission, Full, LeaseLost, Queue, Store, StoreDown, Ticket
from righto.worker import Work
from righto_tools.kit import Call, Item, Refusal

R = TypeVar("R", bound=Request)

REQUESTS_A_MINUTE = 600
FORM_PATIENCE = 2
WAKE_RETRY = 300
TOO_FAST = Refusal(
    f"That is more than {REQUESTS_A_MINUTE} requests in a minute. "
    "I did nothing with it, and will ignore any more until the minute is over."
)
BROKE = Refusal("Something went wrong on my side, and I did not finish that.")


class Assistant:
    def __init__(self, store: Store, people: People, agent: Agent | None, metrics: Metrics) -> None:
        self.store = store
        self.people = people
        self._agent = agent
        self._metrics = metrics
        self._outbox = Outbox(people.front, metrics)

    async def admit(self, request: Say | Command | Press, note: str = "") -> Admission:
        """Saves a request for some worker to do. Repeating this with the same id is safe."""
        queue, lane = Queue.SAY if isinstance(request, Say) else Queue.ACT, request.person
        if isinstance(request, Command) and not self._is_quick(request.line.strip()):
            lane += f"-{request.line.partition(' ')[0]}"  # A slow /weather must not hold up /todo.
        admission = await self.store.admit(
            request.person, request.id, queue, lane, request.dump(), REQUESTS_A_MINUTE, note
        )
        if admission is Admission.TOO_FAST and isinstance(request, Say):
            await self._apologise(Work(self.store), request, TOO_FAST)
        return admission

    async def objection(self, form: Press) -> Refusal | None:
        """What is wrong with a form's values, if that can be found while the form waits."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FORM_PATIENCE):
                exchange = await self._exchange(Work(self.store), form)
                if self.people.serves(form.person, exchange.me.profile):
                    return (await Dispatcher(exchange).plan(form.call)).refusal
        return None

    async def words_of(self, person: str, call: Call) -> str:
        """The text of the item that a call is about. A tool's name ends in the kind of its item."""
        kind = self.people.tools.kinds.get(call.tool.rpartition("_")[2])
        key = str(call.arguments.get("item", ""))
        if kind and issubclass(kind, Item):
            with suppress(StoreDown):
                stored = await self.store.shelf(person).get(kind.kind, key)
                return kind.load(key, stored).text if stored else ""
        return ""

    async def take(self, ticket: Ticket, work: Work) -> None:
        await self.do(work, JOBS.validate_json(ticket.job))

    async def do(self, work: Work, job: AnyJob) -> None:
        if isinstance(job, Post):
            return await self._outbox.deliver(work, job)
        try:
            await self._route(work, job)
        except (StoreDown, LeaseLost):
            raise
        except Exception as error:
            await self._fail(work, job, error)
        if isinstance(job, Say | Command | Press) and not job.unprompted:
            self._metrics.latency.labels(job.type).observe(time.time() - job.received)

    def _is_quick(self, line: str) -> bool:
        local = (tool for tool in self.people.tools if not tool.outside)
        return any(each.pattern.fullmatch(line) for tool in local for each in tool.commands)

    async def _route(self, work: Work, job: AnyJob) -> None:
        match job:
            case Say(task=None):
                exchange = await self._served(work, job)
                async with self.people.front.busy(job):
                    await say(exchange, self._agent)
            case Say(task=task) if task:
                await routines.run_task(await self._exchange(work, job), task, self._agent)
            case Command():
                await command(await self._served(work, job), self._agent)
            case Press():
                await press(await self._served(work, job))
            case Perform():
                await perform(await self._exchange(work, job), bool(self._agent))
            case Errand():
                await routines.run_errand(await self._exchange(work, job))
            case Wake():
                await self._wake(work, job)
            case Retime():
                request = Request(person=job.person, unprompted=True)
                await routines.retime(await self._exchange(work, request, math.inf))
            case Refresh():
                home = Press(person=job.person, call=HOME, address=Address(kind="home"))
                home.unprompted = True
                await press(await self._exchange(work, home, math.inf))
            case ProfileChange():
                await self.people.update(work, job.person, job.news)
                await work.commit(self.store.begin(job.person), finish=True)

    async def _wake(self, work: Work, job: Wake) -> None:
        """A burst of reminders must not become a burst of questions to Slack about their owners."""
        request = Request(person=job.person, unprompted=True)
        exchange = await self._exchange(work, request, math.inf)
        me, kind = exchange.me, self.people.tools.kinds.get(job.kind)
        record = kind and await me.get(kind, job.key)
        if not me.profile.active or getattr(record, "reaches_others", False):
            exchange = await self._exchange(work, request, 0)
        profile = exchange.me.profile
        served = profile.active and self.people.serves(job.person, profile)
        await routines.wake(exchange, job, served)

    async def _exchange(self, work: Work, request: R, fresh_for: float = FRESH_FOR) -> Exchange[R]:
        return Exchange(work, request, await self.people.load(work, request, fresh_for))

    async def _served(self, work: Work, request: R) -> Exchange[R]:
        exchange = await self._exchange(work, request)
        if not self.people.serves(request.person, exchange.me.profile):
            raise Refusal("Sorry, I am not set up to serve you here.")
        if request.markup and isinstance(request, Say | Command):
            field = "text" if isinstance(request, Say) else "line"
            words, request.scene.mentions = await self.people.front.read(getattr(request, field))
            setattr(request, field, words)
            request.markup = False
        return exchange

    async def _fail(self, work: Work, job: AnyJob, error: Exception) -> None:
        if isinstance(error, Full):
            kind = self.people.tools.kinds.get(error.kind, Card)
            error = Refusal(f"You can keep up to {kind.limit:,} {kind.noun}s, so I added nothing.")
        if not isinstance(error, Refusal):
            logs.failure("request_failed", error, job=job.type, person=job.person)
        if isinstance(job, Request):
            return await self._apologise(work, job, error if isinstance(error, Refusal) else BROKE)
        tx = self.store.begin(job.person)
        if isinstance(job, Wake):
            tx.wake(job.kind, job.key, time.time() + WAKE_RETRY)
        await work.commit(tx, finish=True)

    async def _apologise(self, work: Work, request: Request, why: Refusal) -> None:
        """Tells the person alone, since the reason may quote their data."""
        tx = self.store.begin(request.person)
        posts = [request.aside(refused(why))]
        if isinstance(request, Say) and request.address.lasting:
            posts.append(request.post({DRAFT: None}))
        for post in posts:
            tx.enqueue(Queue.POST, request.person, post.dump())
        await work.commit(tx, finish=True)
