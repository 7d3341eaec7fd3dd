"""Which tools a message seems to be for, going by their keywords.

Faced with twenty tools, a small model reaches for any of them, or only talks of one. Told which
are likely, it mostly chooses well. It stays free to choose otherwise.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from righto.agent import words
from righto.agent.model import Message
from righto_tools.kit import Item, Me, Tool
from righto_tools.kit.keywords import search
from righto_tools.kit.manners import LONGEST_SENTENCE

A_WHEN_OR_A_NUMBER = (
    "{clock}, {number}*, (mon|tues|wednes|thurs|fri|satur|sun|to)day*, tomorrow, tonight, "
    "(every|next|this|in a|in an) {time}"
)

Kinds = set[type[Item]]
Match = tuple[re.Match[str], Tool]


class Guess(Enum):
    NOTHING = auto()
    TOOLS = auto()  # It needs those in the leads.
    MAYBE = auto()  # It needs one of them, or none.
    TALK = auto()
    ERRAND = auto()  # It asks for something that no tool does.


@dataclass
class Leads:
    """`clauses` has each likely tool with its words, in the order asked for.

    A `conditional` message has an "if". One that `follows_on` leans on the turn before it.
    """

    guess: Guess = Guess.NOTHING
    clauses: list[tuple[Tool, str]] = field(default_factory=list)
    conditional: bool = False
    follows_on: bool = True

    @property
    def tools(self) -> list[Tool]:
        return list({tool.name: tool for tool, _ in self.clauses}.values())

    @property
    def look_up(self) -> Tool | None:
        """The tool that checks the condition on which a change hangs."""
        looks = [tool for tool in self.tools if tool.read_only]
        return looks[0] if self.conditional and 0 < len(looks) < len(self.tools) else None


async def find_leads(
    text: str, tools: Sequence[Tool], past: Sequence[Message], me: Me, public: bool
) -> Leads:
    """In `public`, the person's items are not looked at."""
    if not text or len(text) > LONGEST_SENTENCE:
        return Leads()
    called = [tool for m in past for call in m.calls if (tool := me.tools.tools.get(call.name))]
    clauses = words.clauses(text)
    matches = [[(found, t) for t in tools if (found := search(t.keywords, c))] for c in clauses]
    matched = [tool for each in matches for _, tool in each]

    kinds = {tool.about for tool in tools if tool.about}
    named = {kind for kind in kinds if search(kind.keywords, text)}
    mentioned: Kinds = set()
    in_play = kinds
    if not public and ((named and not matched) or any(tool.needs_item for tool in matched)):
        mentioned = await _mentioned(text, named or kinds, me)
        in_play = mentioned or _implied(text, named, matched, called)

    likely = [
        (tool, clause)
        for clause, each in zip(clauses, matches, strict=True)
        for tool in _foremost([(f, t) for f, t in each if not t.needs_item or t.about in in_play])
    ]
    unserved = [tool for tool in tools if tool.about in named - {t.about for t, _ in likely}]
    if words.is_question(text):
        likely += [(tool, "") for tool in unserved if tool.read_only]
    elif not likely and mentioned:
        return Leads(Guess.MAYBE, [(tool, "") for tool in unserved if tool.needs_item])
    if not likely:
        likely = [(tool, "") for tool in _fallback(text, unserved, called) if tool in tools]
    if not likely:
        return Leads(_without_leads(text, tools, past))
    follows_on = words.wants_more(text) or words.points_back(text)
    return Leads(Guess.TOOLS, likely, follows_on=follows_on)


def _implied(text: str, named: Kinds, matched: list[Tool], called: list[Tool]) -> Kinds:
    """With no item mentioned: the latest kind, if the text points back, or else one it names."""
    latest = [tool.about for tool in called if tool.about and (not named or tool.about in named)]
    if latest and words.points_back(text):
        return {latest[-1]}
    return set() if any(tool.adds for tool in matched) else named


def _fallback(text: str, unserved: list[Tool], called: list[Tool]) -> list[Tool]:
    """Naming a list is adding to it, and "and in Tokyo?" is for the tool called last."""
    again = called[-1:] if words.wants_more(text) else []
    return [t for t in unserved if t.adds] or [t for t in again if t.read_only or t.adds]


def _foremost(matches: list[Match]) -> list[Tool]:
    """A clause opens with what it asks for, as "remind me to check the weather" does."""
    if not matches:
        return []
    first = min((found for found, _ in matches), key=lambda found: (found.start(), -found.end()))
    tied = [tool for found, tool in matches if found.span() == first.span()]
    tools = [tool for tool in tied if tool.needs_item] or tied[:1]
    if words.has_condition(first.string[: first.start()]):  # What it governs needs no comma.
        tools += _foremost([(f, t) for f, t in matches if f.start() >= first.end() and t.plans])
    return tools


async def _mentioned(text: str, kinds: Kinds, me: Me) -> Kinds:
    """The kinds of the person's items that share the most words with the text."""
    said = words.content(text)
    shared = {
        kind: max((len(said & words.content(item.text)) for item in await me.all(kind)), default=0)
        for kind in kinds
    }
    return {kind for kind in kinds if 0 < shared[kind] == max(shared.values())}


def _without_leads(text: str, tools: Sequence[Tool], past: Sequence[Message]) -> Guess:
    """That no keyword matched says little in another language, or of a tool that has none."""
    last = past[-1].text if past else ""
    if not all(tool.keywords for tool in tools):
        return Guess.NOTHING
    if not words.is_english(text):
        return Guess.MAYBE
    if words.is_errand(text):
        return Guess.ERRAND
    answers = ("?" in last or last.startswith("Error")) and len(text.split()) <= words.SHORT
    if answers or search(A_WHEN_OR_A_NUMBER, text) or (past and words.points_back(text)):
        return Guess.MAYBE
    return Guess.TALK
