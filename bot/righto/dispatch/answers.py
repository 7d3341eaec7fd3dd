"""What becomes of a card or a receipt: confirmed, cancelled, lapsed or undone."""

from collections.abc import Callable, Sequence

from righto.dispatch.applying import Undo, apply, notify
from righto.dispatch.cards import LIFETIME, Card, Control, listing, summed_up
from righto.dispatch.steps import Result, Step
from righto.exchange import Exchange
from righto.jobs import Request
from righto.store import Conflict, Transaction
from righto_tools.kit import Allowance, Change, Me, Notice, Refusal, Reply, Row
from righto_tools.kit.me import NUMBERS

Show = Callable[[Transaction, Step], None]

CANCELLED = "Cancelled. I did not do this:"
EXPIRED = "This expired, so I did not do it:"
LAPSED = "This was never set, because you did not confirm it:"
STALE = "Something changed after I asked, so I did not do this. Ask again if you still want it:"


class Answers:
    """Cards and receipts are looked up among the person's own records, so only the asker can."""

    def __init__(self, exchange: Exchange[Request]) -> None:
        self._exchange = exchange

    async def waiting(self, ids: Sequence[str], me: Me | None = None) -> list[Card]:
        me = me or self._exchange.me.afresh()
        return [card for id in ids if (card := await me.get(Card, id))]

    async def settle(self, control: Control, ids: Sequence[str], show: Show) -> None:
        """Answers some cards together, and finishes the job."""

        async def build(tx: Transaction, verdict: str = "") -> None:
            me = self._exchange.me.afresh()
            if not (cards := await self.waiting(ids, me)):
                raise Refusal("That has already been answered, or has expired. I did nothing more.")
            if control is Control.CANCEL:
                verdict = CANCELLED
            elif not all(card.is_open(me.moment) for card in cards):
                raise Refusal("That has expired, so I did nothing. Ask again if you still want it.")
            show(tx, await self._close(tx, me, cards, verdict, always=control is Control.ALWAYS))

        try:
            await self._exchange.attempt(build, retry=(NUMBERS, Card.kind, Allowance.kind))
        except Conflict:
            await self._exchange.attempt(lambda tx: build(tx, STALE))

    async def undo(self, id: str, show: Show) -> None:
        """Puts the records back, unless they have changed since, and finishes the job."""
        exchange = self._exchange

        async def build(tx: Transaction) -> None:
            undo = await self._way_back(id)
            tx.edit(undo.edits)
            tx.drop_note(f"undo-{id}")
            reply = listing([(f"Undone: {line}", []) for line in undo.receipts], "Undone:")
            show(tx, Step(parts={exchange.part(): reply}))

        try:
            await exchange.attempt(build, retry=())
        except Conflict:
            raise Refusal("That has changed since, so I left it as it is.") from None

    async def offer_undo(self, id: str) -> Reply:
        rows = [Row(text=line) for line in (await self._way_back(id)).receipts]
        text = (
            "I have undone nothing yet. Press Undo, or say it again, to take back your last change:"
        )
        return Reply(text=text, rows=rows, buttons=[Control.UNDO.button(id)])

    async def lapse(self, tx: Transaction, me: Me, card: Card) -> None:
        """Drops what is past its deadline and says so, or closes the card once it expires."""
        exchange, now = self._exchange, me.moment
        expired = card.closed(EXPIRED)
        lapsed = [each for each in card.proposals if each.deadline and each.deadline <= now]
        card.proposals = [each for each in card.proposals if each not in lapsed]
        card.plan_waking(now)
        change = Change(put=[card]) if card.wake_at else Change(delete=[card])
        tx.edit(await me.edits(change))
        if card.address.lasting and now < card.expires + LIFETIME:
            still_open = card.proposals and card.expires > now
            exchange.send(card.redraw(tx.person, card.question() if still_open else expired))
        if lapsed:
            notify(exchange, tx, Notice(reply=summed_up(LAPSED, lapsed)))

    async def _way_back(self, id: str) -> Undo:
        if not (stored := await self._exchange.work.shelf(self._exchange.me.id).note(f"undo-{id}")):
            raise Refusal("That has already been undone, or is too old to undo.")
        return Undo.model_validate_json(stored)

    async def _close(
        self, tx: Transaction, me: Me, cards: list[Card], verdict: str, always: bool
    ) -> Step:
        """Carries the cards out, unless there is a `verdict` against them."""
        exchange = self._exchange
        settled = {
            card.key: [Result(each.call, proposal=each, private=True) for each in card.proposals]
            for card in cards
        }
        step = Step([result for each in settled.values() for result in each], settled=settled)
        allowed = {
            each.call.tool: Allowance(key=each.call.tool)
            for card in cards
            for each in card.proposals
            if always and card.offers_always and not verdict
        }
        tx.edit(await me.edits(Change(put=list(allowed.values()), delete=cards)))
        if verdict:
            proposals = [each for card in cards for each in card.proposals]
            step.parts[exchange.part()] = summed_up(verdict, proposals)
            for result in step.results:
                result.told = "Cancelled. It was not done."
        else:
            await apply(exchange, tx, step.results, step)
        for reply in step.parts.values() if allowed else ():
            names = " or ".join(f"“{name.replace('_', ' ')}”" for name in allowed)
            reply.footer = f"I won't ask again before {names}. Say “always ask me first” to revoke."
        for card in cards:
            pressed_here = (card.message, card.part) == (exchange.request.message, exchange.part())
            if card.address.lasting and not pressed_here:
                exchange.send(card.redraw(tx.person, card.closed(verdict or "You confirmed:")))
        return step
