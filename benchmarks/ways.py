"""Asks for a feature through one interface, and times it until the answer shows."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from benchmarks import rig, seeding
from benchmarks.catalogue import Control, Feature
from righto.dispatch import Card
from righto.jobs import DM
from righto.settings import Settings
from righto.store.keys import Keys
from righto.terminal.chat import PERSON, WORKSPACE
from righto.toolbox import load_tools
from righto_tools.kit import Edit
from righto_tools.kit.me import NUMBERS
from tests.fakes.loopback import PATIENCE
from tests.fakes.model import calls, says
from tests.fakes.slack.surfaces import Message, View
from tests.office import Office

WAYS = ("sentence", "model", "command", "button", "form", "Home", "terminal")
VAGUE = "you know best what I mean by this"
NO_SUCH_ITEM = "99999"

Sample = Callable[[], Awaitable[float]]


class Desk:
    """One person in Slack and the terminal, whose records are put back before every sample."""

    def __init__(self, office: Office, belongings: list[Edit]) -> None:
        self._office, self._person = office, office.slack.person("Ann")
        self._owners = {"slack": (rig.keys(office), self._person.id)}
        self._owners["terminal"] = (Keys(WORKSPACE), PERSON)
        self._kinds = [*load_tools(Settings.load({})).kinds, Card.kind, NUMBERS]
        self._records = {
            front: seeding.commands(keys, belongings, id)
            for front, (keys, id) in self._owners.items()
        }

    def ways(self, feature: Feature, chat: Chat | None = None) -> dict[str, Sample]:
        """The interfaces that offer the feature, each with a function that takes one sample."""
        control, line = feature.control, feature.command or feature.sentence
        offered = {
            "sentence": feature.sentence and partial(self._type, feature, feature.sentence),
            "model": feature.arguments is not None and partial(self._ask_model, feature),
            "command": feature.command and partial(self._type, feature, feature.command),
            "form" if control and control.answers else "button": (
                control and partial(self._press, feature, control)
            ),
            "Home": control and control.in_home and partial(self._press_in_home, feature, control),
            "terminal": chat and line and not feature.files and partial(self._chat, feature, chat),
        }
        return {way: sample for way, sample in offered.items() if sample}

    async def open_home(self) -> float:
        await self._prepare()
        return await self._time_home(self._person.open_home, seeding.FIRST_REMINDER)

    async def open_form(self, control: Control) -> float:
        await self._prepare()
        screen, sent = await self._show(control.screen), time.time()
        await self._person.press(screen, control.label, control.row)
        return (await self._person.form()).at - sent

    async def _type(self, feature: Feature, line: str) -> float:
        await self._prepare(feature.before)
        asked = len(self._office.model.requests)
        wait = await self._time(partial(self._send, line, feature.files), feature.shows)
        assert line == VAGUE or asked == len(self._office.model.requests), "it went to the model"
        return wait

    async def _ask_model(self, feature: Feature) -> float:
        tool = feature.name.partition(",")[0]
        self._office.model.on(VAGUE, calls((tool, feature.arguments)), says("There you are."))
        return await self._type(feature, VAGUE)

    async def _press(self, feature: Feature, control: Control) -> float:
        await self._prepare(feature.before)
        action = await self._reach(await self._show(control.screen), control)
        return await self._time(action, feature.shows)

    async def _press_in_home(self, feature: Feature, control: Control) -> float:
        await self.open_home()
        await rig.at_rest(self._office)
        return await self._time_home(await self._reach(self._person.home, control), feature.shows)

    async def _chat(self, feature: Feature, chat: Chat) -> float:
        self._reset("terminal")
        if feature.before:  # Together, so that nothing comes between a card and its "yes".
            await chat.time("\n".join(feature.before), "")
        return await chat.time(feature.command or feature.sentence, feature.shows)

    async def _prepare(self, before: tuple[str, ...] = ()) -> None:
        await rig.at_rest(self._office)
        self._reset("slack")
        for line in before:
            await self._show(line)

    def _reset(self, front: str) -> None:
        redis, (keys, id) = self._office.redis.client, self._owners[front]
        known = [keys.history(id, DM), keys.counter("rate", id), keys.counter("tokens", id)]
        redis.delete(*known, *(keys.records(id, kind) for kind in self._kinds))
        seeding.send(redis, self._records[front])

    async def _send(self, line: str, files: dict[str, bytes] | None = None) -> None:
        person = self._person
        await (person.command(line) if line.startswith("/") else person.say(line, files=files))

    async def _show(self, line: str) -> Message:
        self._person.catch_up()
        await self._send(line)
        message = await self._person.sees(rig.ANSWER)
        await rig.at_rest(self._office)
        return message

    async def _reach(self, screen: Message | View, control: Control) -> Callable[[], Awaitable]:
        """The last act of using a control: pressing it, or submitting its form."""
        press = partial(self._person.press, screen, control.label, control.row)
        if not control.answers:
            return press
        await press()
        return partial(self._person.submit, await self._person.form(), **control.answers)

    async def _time(self, action: Callable[[], Awaitable], shows: str) -> float:
        person = self._person
        person.catch_up()
        person.shown.clear()
        sent = time.time()
        await action()
        wait = await rig.shown_at(person, shows, PATIENCE) - sent
        assert wait < math.inf, f"no answer held {shows!r}: {person.shown!r:.300}"
        return wait

    async def _time_home(self, action: Callable[[], Awaitable], shows: str) -> float:
        self._person.home, sent = None, time.time()
        await action()
        return (await self._person.home_shows(shows)).at - sent


class Chat:
    """`righto chat` at the end of a pipe."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._input, self._output = process.stdin, process.stdout

    async def time(self, line: str, shows: str) -> float:
        """A second line, which is refused at once, marks the end of the answer."""
        sent, wait = time.time(), math.inf
        self._input.write(f"{line}\n/todo done {NO_SUCH_ITEM}\n".encode())
        async with asyncio.timeout(PATIENCE):
            while NO_SUCH_ITEM not in (printed := (await self._output.readline()).decode()):
                assert printed, "righto chat has ended"
                if shows.casefold() in printed.casefold():
                    wait = min(wait, time.time() - sent)
        assert wait < math.inf, f"the terminal never showed {shows!r}"
        return wait


@asynccontextmanager
async def chatting(office: Office) -> AsyncIterator[Chat]:
    worker, pipe = office.worker, asyncio.subprocess.PIPE
    env = {name: str(value) for name, value in worker.env.items() if value is not None}
    process = await asyncio.create_subprocess_exec(
        *worker.command[:-1], "chat", cwd=worker.folder, env=env, stdin=pipe, stdout=pipe
    )
    try:
        yield Chat(process)
    finally:
        process.kill()
        await process.wait()
