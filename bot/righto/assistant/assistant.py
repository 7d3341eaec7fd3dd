"""Takes requests in, and gives each job to the code that does it."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from righto.agent.briefing import first_reads
from righto.agent.turn import Agent
from righto.assistant import routines
from righto.assistant.commands import command
from righto.assistant.effects import perform
from righto.assistant.failures import apologise, give_up
from righto.assistant.messages import say
from righto.assistant.people import FRESH_FOR, SINGLES, People
from righto.assistant.presses import press
from righto.assistant.tasks import run_task
from righto.dispatch import Dispatcher, Result
from righto.exchange import Exchange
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
from righto.store import Admission, LeaseLost, Queue, Queued, Read, Reads, Store, StoreDown, Ticket
from righto.worker import Work
from righto_tools.kit import Call, Refusal

REQUESTS_A_MINUTE = 600
FORM_PATIENCE = 2  # Slack waits three seconds for a form, or for its errors.
AS_STORED = math.inf  # A profile of any age will do.
TOO_FAST = Refusal(
    f"That is more than {REQUESTS_A_MINUTE} requests in a minute. "
    "I did nothing with it, and will ignore any more until the minute is over."
)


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
        job = Queued(queue, lane, request.dump(), self._first_reads(request))
        admission = await self.store.admit(request.person, request.id, job, REQUESTS_A_MINUTE, note)
        if admission is Admission.TOO_FAST and isinstance(request, Say):
            await apologise(Work(self.store), request, TOO_FAST)
        return admission

    async def objection(self, form: Press) -> Refusal | None:
        """What is wrong with a form's values, if that can be found while the form waits."""
        return (await self._rehearse(form)).refusal

    async def words_of(self, person: str, call: Call) -> str:
        """The present text of the item that a call would reword, for its form to start from."""
        kind, key = self.people.tools.tools[call.tool].about, str(call.arguments["item"])
        form = Press(person=person, call=call)
        with suppress(StoreDown):
            if kind and (item := await self._for_form(form, lambda it: it.me.get(kind, key))):
                return item.text
        return ""

    async def take(self, ticket: Ticket, work: Work) -> None:
        await self.do(work, JOBS.validate_json(ticket.job))

    async def do(self, work: Work, job: AnyJob) -> None:
        if isinstance(job, Post):
            return await self._outbox.deliver(work, job)
        try:
            await self._route(work, job)
        except StoreDown, LeaseLost:
            raise
        except Exception as error:
            await give_up(work, job, error, self.people.tools)
        if isinstance(job, Say | Command | Press) and not job.unprompted:
            self._metrics.latency.labels(job.type).observe(time.time() - job.received)

    async def _rehearse(self, form: Press) -> Result:
        """Plans a form's call, and commits nothing."""
        planned = await self._for_form(form, lambda it: Dispatcher(it).plan(form.call))
        return planned or Result(form.call)

    async def _for_form[T](
        self, form: Press, read: Callable[[Exchange[Press]], Awaitable[T]]
    ) -> T | None:
        """None if the person is not served, or it takes longer than a form can wait."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FORM_PATIENCE):
                exchange = await self._exchange(Work(self.store), form)
                if self.people.serves(form.person, exchange.me.profile):
                    return await read(exchange)
        return None

    def _first_reads(self, request: Request) -> list[Read]:
        reads = Reads(self.store.keys, request.person)
        for_the_model = (
            first_reads(reads, request) if self._agent and isinstance(request, Say) else []
        )
        return [*reads.singles(SINGLES), *for_the_model]

    def _is_quick(self, line: str) -> bool:
        local = (tool for tool in self.people.tools if not tool.outside)
        return any(each.pattern.fullmatch(line) for tool in local for each in tool.commands)

    async def _route(self, work: Work, job: AnyJob) -> None:
        match job:
            case Say() if job.task:
                await run_task(await self._exchange(work, job), job.task, self._agent)
            case Say():
                exchange = await self._served(work, job)
                async with self.people.front.busy(job):
                    await say(exchange, self._agent)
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
                await routines.retime(await self._exchange(work, request, AS_STORED))
            case Refresh():
                home = Press(person=job.person, call=HOME, address=Address(kind="home"))
                home.unprompted = True
                await press(await self._exchange(work, home, AS_STORED))
            case ProfileChange():
                await self.people.update(work, job.person, job.news)
                await work.commit(self.store.begin(job.person), finish=True)

    async def _wake(self, work: Work, job: Wake) -> None:
        """A burst of reminders must not become a burst of questions to Slack about their owners."""
        request = Request(person=job.person, unprompted=True)
        exchange = await self._exchange(work, request, AS_STORED)
        me, kind = exchange.me, self.people.tools.kinds.get(job.kind)
        record = kind and await me.get(kind, job.key)
        if not me.profile.active or getattr(record, "reaches_others", False):
            exchange = await self._exchange(work, request, fresh_for=0)
        profile = exchange.me.profile
        served = profile.active and self.people.serves(job.person, profile)
        await routines.wake(exchange, job, served)

    async def _exchange[R: Request](
        self, work: Work, request: R, fresh_for: float = FRESH_FOR
    ) -> Exchange[R]:
        return Exchange(work, request, await self.people.load(work, request, fresh_for))

    async def _served[R: Request](self, work: Work, request: R) -> Exchange[R]:
        exchange = await self._exchange(work, request)
        if not self.people.serves(request.person, exchange.me.profile):
            raise Refusal("Sorry, I am not set up to serve you here.")
        if request.markup:
            read, request.markup = self.people.front.read, False
            if isinstance(request, Say):
                request.text, request.scene.mentions = await read(request.text)
            elif isinstance(request, Command):
                request.line, request.scene.mentions = await read(request.line)
        return exchange
