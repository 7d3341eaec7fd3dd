"""Slash commands: a tool's own template, any tool by its name, or the nearest guess."""

import shlex
from contextlib import suppress
from difflib import get_close_matches
from functools import partial

from righto.agent.history import Entry
from righto.agent.turn import Agent
from righto.assistant.messages import Missed, answer_plainly, check_length, say
from righto.assistant.showing import carry_out
from righto.dispatch import Origin
from righto.exchange import Exchange
from righto.jobs import Command, Say
from righto.store import Queue, Transaction
from righto_tools.help import slash, usages
from righto_tools.kit import Button, Call, Me, Refusal, Reply, Row

ANYTHING = "righto"


async def command(exchange: Exchange[Command], agent: Agent | None) -> None:
    me, line = exchange.me, exchange.request.line.strip() or ANYTHING
    check_length(line)
    name, rest = _first_word(line)
    call = me.tools.command(line, me.clock) or (name == ANYTHING and await _by_name(me, rest))
    if call:
        await carry_out(exchange, call, Origin.DIRECT, f"/{line}")
    elif name == ANYTHING and (" " in rest or not _nearest(me, name, rest)):
        await _as_message(exchange, rest, agent)
    else:
        await exchange.attempt(partial(_show, exchange, _suggest(me, name, rest)))


async def _show(exchange: Exchange[Command], suggestion: Reply, tx: Transaction) -> None:
    exchange.show({exchange.part(): suggestion}, private=True)
    entry = Entry.of(exchange.request, [])
    entry.suggestion = next((button.call for button in suggestion.buttons), None)
    tx.log(exchange.conversation, entry.dump())


async def _as_message(exchange: Exchange[Command], text: str, agent: Agent | None) -> None:
    """Only what needs the model waits its turn among the person's messages."""
    request = Say(**exchange.request.model_dump(exclude={"type", "line"}), text=text)
    saying = Exchange(exchange.work, request, exchange.me)
    if not agent:
        return await say(saying, agent)
    with suppress(Missed):
        if await answer_plainly(saying):
            return None

    async def forward(tx: Transaction) -> None:
        tx.enqueue(Queue.SAY, request.person, request.dump())

    await exchange.attempt(forward)


async def _by_name(me: Me, words: str) -> Call | None:
    """`flip_coin`, then its one argument or else name=value pairs."""
    name, rest = _first_word(words)
    await me.tools.ready(me.id, name)
    tool = me.tools.tools.get(name) or me.tools.tools.get(name.replace("-", "_"))
    if not tool or not tool.serves(me.id):
        return None
    parameters = list(tool.schema["parameters"].get("properties", ()))
    if not rest:
        return Call(tool=tool.name)
    if parameters and rest.partition("=")[0] not in parameters:
        return Call(tool=tool.name, arguments={parameters[0]: rest})
    try:
        pairs = shlex.split(rest.translate(str.maketrans("“”", '""')))
        return Call(tool=tool.name, arguments=dict(pair.split("=", 1) for pair in pairs))
    except ValueError:
        takes = " ".join(f'{each}="…"' for each in parameters) or "nothing more"
        raise Refusal(f"I couldn't read that. {tool.name} takes {takes}.") from None


def _suggest(me: Me, name: str, rest: str) -> Reply:
    if not (own := usages(me.tools, name)):
        names = {usage.split()[0] for usage in usages(me.tools)}
        close = get_close_matches(name, names, n=1)
        guess = (
            f"Did you mean {slash(me, close[0])}?" if close else f"Try {slash(me, ANYTHING)} help."
        )
        return Reply(text=f"There is no /{name}. {guess}")
    if (verb := _first_word(rest)[0]) in _verbs(me, name):
        own = [usage for usage in own if _verb(usage) == verb]
    else:
        adding = f"{name} add {rest}" if "add" in _verbs(me, name) else ""
        for line in (_nearest(me, name, rest), adding):
            if line and (call := me.tools.command(line, me.clock)):
                yes = [Button(label="Do that", call=call)]
                return Reply(text=f"I did nothing. Did you mean {slash(me, line)}?", buttons=yes)
    rows = [Row(text=slash(me, usage)) for usage in own]
    return Reply(text="I didn't follow that, and did nothing. These work:", rows=rows)


def _nearest(me: Me, name: str, rest: str) -> str:
    """The command with its mistyped verb put right."""
    verb, more = _first_word(rest)
    close = get_close_matches(
        verb[:20], _verbs(me, name) - {verb}, n=1, cutoff=0.65 if name != ANYTHING else 0.75
    )
    return f"{name} {close[0]} {more}".strip() if close else ""


def _verbs(me: Me, name: str) -> set[str]:
    return {_verb(usage) for usage in usages(me.tools, name) if " " in usage}


def _verb(usage: str) -> str:
    return usage.partition(" ")[2].partition(" ")[0].strip("[]")


def _first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return first.lower(), rest
