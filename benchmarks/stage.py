"""Puts one bot through the speed benchmark, the same way whichever it is."""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from statistics import mean
from typing import NamedTuple

from benchmarks import asks, rig, seeding
from benchmarks.asks import FOR_THE_MODEL, LAST_WORDS, SMALL_TALK, Ask
from righto.jobs import DM
from tests.fakes.model.requests import Request
from tests.fakes.slack.person import Person
from tests.fakes.worker import Worker
from tests.office import Office

GAP = 0.08  # between ordinary requests
STARTS = 3
PATIENCE = 45
CROWD = 1000
QUIET, BUSY = 20, 100  # people talking at once, each at about a turn a second


class Wait(NamedTuple):
    first: float
    last: float
    by_model: bool
    refused: bool


class Round(NamedTuple):
    """The CPU for each turn, and the size of each model request."""

    talkers: int
    cpu: float
    redis_cpu: float
    size: float


@dataclass
class Figures:
    connected: list[float] = field(default_factory=list)
    answered: list[float] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    memory: int = 0
    crowd: list[Wait] = field(default_factory=list)
    quiet: list[Round] = field(default_factory=list)
    busy: list[Round] = field(default_factory=list)


class Stage:
    """The office, with one bot in it at a time."""

    def __init__(self, office: Office, known: list[seeding.Command], size: float) -> None:
        self._office, self._known, self._size = office, known, size

    async def measure(self, bot: Worker, requests: list[Ask]) -> Figures:
        figures, model = Figures(), self._office.model
        for _ in range(STARTS):
            await self._start(bot, figures)
        await self._ask_all(asks.BUILT_IN, 0)  # Warms it up.
        model.requests.clear()
        figures.waits = await self._ask_all(requests, GAP)
        figures.requests, figures.memory = list(model.requests), rig.resident_bytes(bot)
        crowd = list(islice(cycle(FOR_THE_MODEL), math.ceil(CROWD * self._size)))
        figures.crowd = await self._ask_all(crowd, 0)
        return figures

    async def measure_cpu(self, bot: Worker, figures: Figures) -> None:
        """One round, in a new process that has used each tool once."""
        await bot.start()
        await self._ask_all(FOR_THE_MODEL, 0)
        figures.quiet.append(await self._converse(bot, QUIET))
        figures.busy.append(await self._converse(bot, BUSY))
        await bot.stop()

    async def _converse(self, bot: Worker, talkers: int) -> Round:
        """Each new person has seven turns, so the history grows alike for both bots."""
        office = self._office

        async def talk(person: Person, delay: float) -> None:
            await asyncio.sleep(delay)
            for ask in FOR_THE_MODEL:
                await person.say(ask.text)
                await person.sees(LAST_WORDS, timeout=PATIENCE)

        office.model.requests.clear()
        people = self._people(math.ceil(talkers * self._size))
        cpu, redis_cpu = rig.cpu_seconds(bot), rig.redis_cpu_seconds(office)
        await asyncio.gather(*(talk(each, at / len(people)) for at, each in enumerate(people)))
        await rig.at_rest(office)
        turns = len(people) * len(FOR_THE_MODEL)
        return Round(
            len(people),
            (rig.cpu_seconds(bot) - cpu) / turns,
            (rig.redis_cpu_seconds(office) - redis_cpu) / turns,
            mean(request.size for request in office.model.requests),
        )

    def _people(self, count: int) -> list[Person]:
        people = [self._office.slack.person("Ann") for _ in range(count)]
        seeding.give(self._office.redis.client, self._known, (each.id for each in people))
        return people

    async def _start(self, bot: Worker, figures: Figures) -> None:
        """Small talk takes either bot one model call, so only starting sets them apart."""
        await bot.stop()
        [person], started = self._people(1), time.time()
        await bot.start()
        figures.connected.append(time.time() - started)
        await person.say(SMALL_TALK)
        figures.answered.append(await rig.shown_at(person, LAST_WORDS, PATIENCE) - started)

    async def _ask_all(self, requests: Sequence[Ask], gap: float) -> list[Wait]:
        """Sends one every `gap` seconds. With no gap, every wait counts from the same moment."""
        people, began = self._people(len(requests)), time.time()
        office, asked_before = self._office, len(self._office.model.requests)

        async def ask(person: Person, text: str, delay: float) -> tuple[float, float, bool]:
            await asyncio.sleep(delay)
            sent = time.time() if gap else began
            await person.say(text)
            first = await rig.shown_at(person, rig.ANSWER, PATIENCE)
            recent = office.model.requests[asked_before:]
            if not any(each.said.strip() == text.strip() for each in recent):
                return first - sent, first - sent, False
            ended = [each.at for each in person.shown if LAST_WORDS in each.text]
            left = sent + PATIENCE - time.time()
            last = ended[0] if ended else await rig.shown_at(person, LAST_WORDS, left)
            return first - sent, last - sent, True

        pairs = enumerate(zip(people, requests, strict=True))
        waits = await asyncio.gather(*(ask(who, what.text, at * gap) for at, (who, what) in pairs))
        return [Wait(*wait, self._refused(who)) for who, wait in zip(people, waits, strict=True)]

    def _refused(self, person: Person) -> bool:
        """Whether Righto's tool asked back or said no, which is neither a result nor a card."""
        history = rig.keys(self._office).history(person.id, DM)
        return '"text":"Error: ' in (self._office.redis.client.lindex(history, 0) or "")
