"""Runs a step of calls. Reading runs; a change is committed or put on a card, by who asked."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

from pydantic_core import to_json

from righto import logs
from righto.dispatch.applying import apply
from righto.dispatch.cards import LIFETIME, Card
from righto.dispatch.steps import (
    ERROR,
    WAITING,
    Context,
    Origin,
    Proposal,
    Result,
    Step,
    needs_care,
)
from righto.exchange import Exchange
from righto.jobs import Address, Post, Request, new_id
from righto.store import StoreDown, Transaction
from righto_tools.kit import (
    Allowance,
    Call,
    Change,
    Edit,
    Me,
    Refusal,
    Reply,
    Row,
    Tool,
    Unavailable,
)

TOOL_TIMEOUT = 60
NO_CONTEXT = Context()


class Dispatcher:
    def __init__(self, exchange: Exchange[Request]) -> None:
        self._exchange = exchange

    async def run(
        self, tx: Transaction, calls: Sequence[Call], origin: Origin, context: Context = NO_CONTEXT
    ) -> Step:
        """Nothing is written or shown until the transaction is committed."""
        if len(calls) == 1:  # The usual case needs no task.
            results = [await self.plan(calls[0], context)]
        else:
            results = await asyncio.gather(*(self.plan(call, context) for call in calls))
            _refuse_overlaps(results)
        step = Step(results)
        for result in results:
            if result.reply and not result.reply.empty:
                step.parts[self._exchange.part()] = result.reply
        if proposals := [result.proposal for result in results if result.proposal]:
            routine = not needs_care(proposals)
            may_skip = routine and origin is Origin.MESSAGE and not context.foreign
            may_skip &= all(e.kind != Allowance.kind for each in proposals for e in each.edits)
            if (
                origin is Origin.RIGHTO
                or (routine and origin is Origin.DIRECT)
                or (may_skip and await self._allowed(proposals))
            ):
                await apply(self._exchange, tx, results, step)
            else:
                self._ask(tx, step, proposals, offers_always=may_skip)
        return step

    async def plan(
        self, call: Call, context: Context = NO_CONTEXT, *, confirmed: bool = False
    ) -> Result:
        """Reads, or works out a change. Only a `confirmed` call can have an effect."""
        me = self._exchange.me.afresh()
        if context.foreign and (source := me.scene.source):  # What it saves may be their words.
            borrowed = source.model_copy(update={"borrowed": True})
            me.scene = me.scene.model_copy(update={"source": borrowed})
        result = Result(call)
        try:
            await me.tools.ready(me.id, call.tool)
            tool = me.tools.tools.get(call.tool)
            if not tool or not tool.serves(me.id):
                raise Refusal(f"There is no tool named {call.tool}.")
            result.private = tool.private or not tool.read_only
            arguments = tool.validate(call.arguments)
            if not confirmed and _must_wait(tool, call, context):
                result.proposal, result.private = _deferral(tool, me, call, arguments), True
                result.told = result.proposal.summary
            else:
                async with asyncio.timeout(TOOL_TIMEOUT):
                    await _take(result, await tool.run(me, arguments), me)
        except Refusal as refusal:
            result.refusal = refusal
        except StoreDown:
            raise
        except Exception as error:
            logs.failure("tool_failed", error, tool=call.tool)
            unsure = " I can't tell whether it took effect." if confirmed else ""
            result.refusal = Unavailable(f"Something went wrong inside {call.tool}.{unsure}")
        if result.refusal:
            result.told = f"{ERROR}{result.refusal}"
        result.private |= me.touched
        quoted = bool(me.scene.source and me.scene.source.borrowed)
        result.foreign |= quoted or any(text in result.told for text in me.borrowed)
        return result

    async def _allowed(self, proposals: list[Proposal]) -> bool:
        me = self._exchange.me.afresh()
        return all([await me.get(Allowance, tool) for tool in {p.call.tool for p in proposals}])

    def _ask(
        self, tx: Transaction, step: Step, proposals: list[Proposal], offers_always: bool
    ) -> None:
        address, message = self._exchange.spot(private=True)
        in_home = address.kind == "home"
        if in_home:  # Home forgets it at the next redraw, so the card itself is in the DM.
            address, message = Address(), new_id()
        now = datetime.now(UTC)
        card = Card(
            key=new_id(),
            proposals=proposals,
            address=address,
            message=message,
            part=self._exchange.part(),
            expires=now + LIFETIME,
            offers_always=offers_always,
        )
        card.plan_waking(now)
        tx.edit([Edit(card.kind, card.key, None, card.model_dump_json())], {card.kind: card.limit})
        step.card, step.parts[card.part] = card.key, card.question()
        if in_home:
            post = Post(person=tx.person, message=message, parts={card.part: card.question()})
            self._exchange.send(post)
        for result in step.results:
            if result.proposal:
                result.told = WAITING + result.told


async def _take(result: Result, outcome: Reply | Change, me: Me) -> None:
    if isinstance(outcome, Reply):
        result.reply, result.told, result.foreign = outcome, outcome.plain(), outcome.foreign
    else:
        result.proposal = Proposal.of(result.call, outcome, await me.edits(outcome))
        result.told = Reply(text=outcome.summary, rows=list(outcome.rows)).plain()
        result.private = True


def _must_wait(tool: Tool, call: Call, context: Context) -> bool:
    if not tool.read_only:
        return not tool.plans
    # Someone else's words could be steering the model into sending private data out.
    return tool.outside and context.foreign and context.private and any(call.arguments.values())


def _deferral(tool: Tool, me: Me, call: Call, arguments: dict[str, object]) -> Proposal:
    """A card for a call that must not be made yet: in the tool's words, or with its arguments."""
    rows = [
        Row(text=f"{name}: {value if isinstance(value, str) else to_json(value).decode()}")
        for name, value in call.arguments.items()
        if value is not None and not tool.describe
    ]
    summary = tool.summary(me, arguments)
    return Proposal(call=call, summary=summary, rows=rows, careful=True, deferred=True)


def _refuse_overlaps(results: list[Result]) -> None:
    """Two changes to one record were both planned from its old state, so only the first stands."""
    taken: set[tuple[str, str]] = set()
    for result in results:
        edits = result.proposal.edits if result.proposal else []
        touched = {(edit.kind, edit.key) for edit in edits if edit.key}
        if touched & taken:
            result.refusal = Refusal("Another call already changes that. Make one call for both.")
            result.proposal, result.told = None, f"{ERROR}{result.refusal}"
        else:
            taken |= touched
