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

Kinds = set[type[Item]]
Match = tuple[re.Match[str], Tool]


class Guess(Enum):
    TOOLS = auto()  # It needs those in the leads, if any are.
    MAYBE = auto()  # It needs one of them, or none.
    TALK = auto()
    ERRAND = auto()  # It asks for something that no tool does.


@dataclass
class Leads:
    """`clauses` has each likely tool with its words, in the order asked for.

    A `conditional` message has an "if". One that `follows_on` leans on the turn before it.
    """

    guess: Guess = Guess.TOOLS
    clauses: list[tuple[Tool, str]] = field(default_factory=list)
    conditional: bool = False
    follows_on: bool = True

    @property
    def tools(self) -> list[Tool]:
        return list({tool.name: tool for tool, _ in self.clauses}.values())


async def find_leads(
    text: str, tools: Sequence[Tool], past: Sequence[Message], me: Me, *, public: bool
) -> Leads:
    """In `public`, the person's items are not looked at."""
    if not text or len(text) > LONGEST_SENTENCE:
        return Leads()
    called = [tool for m in past for call in m.calls if (tool := me.tools.tools.get(call.name))]
    clauses = words.clauses(text)
    matches = [[(found, t) for t in tools if (found := search(t.keywords, c))] for c in clauses]
    matched = [tool for each in matches for _, tool in each]

    in_play = kinds = {tool.about for tool in tools if tool.about}
    named = {kind for kind in kinds if search(kind.keywords, text)}
    mentioned: Kinds = set()
    if not public and ((named and not matched) or any(tool.needs_item for tool in matched)):
        mentioned = await _mentioned(text, named or kinds, me)
        latest = [tool.about for tool in called if tool.about in (named or kinds)][-1:]
        in_play = mentioned or (set(latest) if words.points_back(text) else set())
        in_play = in_play or (set() if any(tool.adds for tool in matched) else named)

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
    elif not likely:
        likely = [(tool, "") for tool in unserved if tool.adds]
    if not likely and words.wants_more(text):
        likely = [(t, "") for t in called[-1:] if t in tools and (t.read_only or t.adds)]
    if not likely:
        return Leads(_without_leads(text, tools, past))
    follows_on = words.wants_more(text) or words.points_back(text)
    return Leads(Guess.TOOLS, likely, words.has_condition(text), follows_on)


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
        return Guess.TOOLS
    if not words.is_english(text):
        return Guess.MAYBE
    if words.is_errand(text):
        return Guess.ERRAND
    answers = ("?" in last or last.startswith("Error")) and len(text.split()) <= words.SHORT
    if answers or search("{time}, {number}", text) or (past and words.points_back(text)):
        return Guess.MAYBE
    return Guess.TALK
