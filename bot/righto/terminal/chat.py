"""`righto chat`: a prompt where reminders arrive while you type, or else lines from a pipe."""

import asyncio
import signal
import sys
import threading
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from itertools import chain

lazy from prompt_toolkit import PromptSession
lazy from prompt_toolkit.patch_stdout import patch_stdout

from righto.assistant import Assistant
from righto.dispatch import Control
from righto.jobs import JOBS, AnyJob, Command, Post, Press, Request, Say
from righto.metrics import Metrics
from righto.runtime import open_redis, running
from righto.settings import Settings
from righto.store import Store, StoreDown, Transaction
from righto.terminal.front import TerminalFront
from righto.terminal.screen import Screen
from righto.worker import Work
from righto_tools.help import things_to_try
from righto_tools.kit import Button, Reply

WORKSPACE = "terminal"
PERSON = "me"
LEAVING = {"exit", "quit", "/exit", "/quit"}


class AtOnce(Work):
    """What a line leads to is done here and now, so its answer reaches the terminal that asked."""

    def __init__(self, store: Store, screen: Screen) -> None:
        super().__init__(store)
        self.following: list[AnyJob] = []
        self._screen = screen

    async def commit(
        self, tx: Transaction, *, finish: bool = False, progress: str | None = None
    ) -> None:
        jobs, tx.jobs = [JOBS.validate_json(each.job) for each in tx.jobs], []
        await super().commit(tx)
        for job in jobs:
            if not isinstance(job, Post):
                self.following.append(job)
            elif not job.draft and not job.echo:
                for reply in filter(None, job.parts.values()):
                    self._screen.show(reply)


async def chat(settings: Settings) -> None:
    screen, main = Screen(), asyncio.current_task()
    assert main
    for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, main.cancel)
    everyone = settings.model_copy(update={"allowed": frozenset()})
    with suppress(asyncio.CancelledError):
        async with (
            open_redis(settings) as link,
            running(everyone, link, WORKSPACE, TerminalFront(screen), Metrics()) as runtime,
        ):
            await _converse(runtime.assistant, screen, settings)


async def _converse(assistant: Assistant, screen: Screen, settings: Settings) -> None:
    me = await assistant.people.load(Work(assistant.store), Request(person=PERSON), fresh_for=0)
    if typing := sys.stdin.isatty():
        screen.show(things_to_try(me, "Righto here. Try one of these, or Ctrl-D to leave:"))
    async with aclosing(_typed() if typing else _piped()) as lines:
        async for line in lines:
            if line.lower() in LEAVING:
                return
            if line.startswith("/"):
                job: AnyJob = Command(person=PERSON, line=settings.standard_command(line))
            elif (button := screen.button(line)) and not _is_a_word_too(button):
                job = await _press(button, screen, lines)
            elif line:
                job = Say(person=PERSON, text=line)
            else:
                continue
            await _do(assistant, screen, job)


def _is_a_word_too(button: Button) -> bool:
    """Typed, "confirm" and "cancel" count only while their card is the last thing asked."""
    return button.call.tool in tuple(Control)


async def _press(button: Button, screen: Screen, lines: AsyncIterator[str]) -> Press:
    call = button.call.model_copy(deep=True)
    for name in button.ask:
        screen.show(Reply(text=f"{name.replace('_', ' ').capitalize()}?"))
        call.arguments[name] = await anext(lines, "") or call.arguments.get(name, "")
    return Press(person=PERSON, call=call)


async def _do(assistant: Assistant, screen: Screen, job: AnyJob) -> None:
    work = AtOnce(assistant.store, screen)
    try:
        await assistant.do(work, job)
        while work.following:
            await assistant.do(work, work.following.pop(0))
    except StoreDown as error:
        screen.show(Reply(text=f"I can't use Redis, so I may not have saved that. {error}"))


async def _typed() -> AsyncGenerator[str]:
    session: PromptSession[str] = PromptSession([("ansigreen bold", "› ")])
    while True:
        try:
            with patch_stdout(raw=True):
                line = await session.prompt_async(handle_sigint=False)
        except EOFError, KeyboardInterrupt:
            return
        yield line.strip()


async def _piped() -> AsyncGenerator[str]:
    """Read in a thread of its own, which may be left waiting when Righto is stopped."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None](100)

    def read() -> None:
        with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as piped:
            for line in chain(piped, [None]):
                asyncio.run_coroutine_threadsafe(lines.put(line), loop).result()

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line.strip()
