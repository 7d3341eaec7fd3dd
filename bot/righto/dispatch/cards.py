"""A card holds planned changes while they wait, and says in plain words what they are."""

from datetime import datetime, timedelta
from enum import StrEnum

from righto.dispatch.steps import Proposal
from righto.jobs import Address, Post
from righto_tools.kit import Button, Record, Reply, Row, button

LIFETIME = timedelta(hours=24)


class Control(StrEnum):
    """Buttons that dispatch answers itself. No tool can have such a name."""

    CONFIRM = "righto.confirm"
    ALWAYS = "righto.always"
    CANCEL = "righto.cancel"
    UNDO = "righto.undo"
    STOP = "righto.stop"

    def button(self, id: str) -> Button:
        return button("Always allow" if self is Control.ALWAYS else self.name.title(), self, id=id)


class Card(Record):
    """It stands in the part `part` of a message, and wakes when it expires or a deadline comes."""

    kind = "card"
    noun = "unanswered question"

    proposals: list[Proposal]
    address: Address
    message: str
    part: str
    expires: datetime
    offers_always: bool = False

    def plan_waking(self, now: datetime) -> None:
        """An expired card is kept until its last deadline, to say then what was never set."""
        moments = [each.deadline for each in self.proposals if each.deadline]
        if self.expires > now and self.proposals:
            moments.append(self.expires)
        self.wake_at = min(moments, default=None)

    def is_open(self, now: datetime) -> bool:
        """Whether it has neither expired nor passed a deadline."""
        return bool(self.wake_at and now < min(self.wake_at, self.expires))

    def question(self) -> Reply:
        controls = [Control.CONFIRM, Control.CANCEL, *[Control.ALWAYS] * self.offers_always]
        reply = listing([(each.summary, each.rows) for each in self.proposals], "Shall I do these?")
        reply.footer = "Nothing has happened yet. Confirm or cancel, or answer yes or no."
        reply.buttons = [control.button(self.key) for control in controls]
        reply.asks = True
        return reply

    def closed(self, verdict: str) -> Reply:
        return summed_up(verdict, self.proposals)

    def redraw(self, person: str, reply: Reply) -> Post:
        parts: dict[str, Reply | None] = {self.part: reply}
        return Post(
            person=person, message=self.message, address=self.address, parts=parts, echo=True
        )


def summed_up(verdict: str, proposals: list[Proposal]) -> Reply:
    return Reply(text=verdict, rows=[Row(text=each.summary) for each in proposals])


def listing(items: list[tuple[str, list[Row]]], several: str) -> Reply:
    """One item with its details, or several under a common line."""
    if len(items) == 1:
        return Reply(text=items[0][0], rows=items[0][1])
    return Reply(
        text=several, rows=[row for line, rows in items for row in (Row(text=line), *rows)]
    )
