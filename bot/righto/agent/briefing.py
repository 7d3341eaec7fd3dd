"""What the model is shown during one turn, and so what its arguments may be drawn from."""

import asyncio
from dataclasses import dataclass

from righto.agent import prompt, steering
from righto.agent.grounding import Grounds
from righto.agent.history import Entry, History
from righto.agent.leads import Leads, find_leads
from righto.agent.model import Message
from righto.agent.words import has_condition
from righto.exchange import Exchange
from righto.jobs import Say
from righto_tools.kit import Tool
from righto_tools.memory import Fact


@dataclass
class Briefing:
    """`past` is the part of the history that fits. `facts` is None while the answer is public."""

    exchange: Exchange[Say]
    history: History
    past: list[Entry]
    facts: list[Fact] | None
    tools: list[Tool]
    leads: Leads
    guided: bool

    @classmethod
    async def prepare(cls, exchange: Exchange[Say], guided: bool) -> "Briefing":
        me, request = exchange.me.afresh(), exchange.request
        loading = History.load(exchange.work.store, request)
        history, facts = await asyncio.gather(loading, _facts(exchange))
        past = history.window(but=request.id)
        tools = [tool for tool in me.tools if tool.for_model and tool.serves(me.id)]
        leads = Leads()
        if guided:
            leads = await find_leads(request.text, tools, _messages(past), me, exchange.public)
        leads.conditional = has_condition(request.text)
        return cls(exchange, history, past, facts, tools, leads, guided)

    async def around(self, turn: list[Message], note: str) -> list[Message]:
        """The `note` joins the last message, since some servers refuse a new one in mid-turn."""
        if self.facts is None:
            self.facts = await _facts(self.exchange)
        opening = prompt.context(self.exchange.me.clock, self.facts or ())
        *earlier, last = opening, *_messages(self.past), *steering.hint(self.leads), *turn
        return [*earlier, last.model_copy(update={"text": last.text + note}) if note else last]

    def grounds(self, turn: list[Message]) -> Grounds | None:
        """None for a model that is taken at its word."""
        if not self.guided:
            return None
        before = self.past[-1].turn if self.past and self.leads.follows_on else None
        leaned_on = _messages([entry for entry in self.past if entry.turn == before])
        draws_on = [fact.text for fact in self.facts or ()]
        draws_on += [m.text for m in leaned_on] + [m.text for m in turn if m.role == "tool"]
        earlier = "\n".join(message.text for message in _messages(self.past))
        me, text = self.exchange.me, self.exchange.request.text
        return Grounds(me.clock, self.leads, text, "\n".join(draws_on), earlier)


async def _facts(exchange: Exchange[Say]) -> list[Fact] | None:
    return None if exchange.public else await exchange.me.afresh().all(Fact)


def _messages(entries: list[Entry]) -> list[Message]:
    return [message for entry in entries for message in entry.messages]
