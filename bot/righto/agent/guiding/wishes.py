"""What a message asks for in so many words. A model that passes over it is asked once more."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from righto.agent.words import bare_clauses
from righto_tools.kit import Call
from righto_tools.memory import NOT_A_FACT

LIST = r"(?:list|to-?dos?|to do|tasks)\b"
MAKE = r"(?:add|create|make|set(?: up)?|need|want|like|give me)"
ONTO = r"(?:to|on|onto|in|into) (?:my|the|our) (?:[\w'’-]+ ){0,2}"
REMOVE = (
    r"(?P<verb>delete|remove|cancel|scrap|scratch|kill|get rid of|bin|drop|lose|ditch)"
    r" (?:the|my|that|this)\b"
)
LEAD = re.compile(
    r"(?i)(?:i(?: just| also)?(?:['’]d| would)? (?=need|want|like)|mind "
    r"|(?:only )?if .*? (?=(?:add|put|stick|pop|make|set|create) ))?"
)
# What opens a question about things as they are, or takes a request back.
NO_WISH = re.compile(r"(?i)(?:did|do|does|have|has|is|are|was|when|what|why|how|no need|don)\b")
TAKEN_BACK = re.compile(r"(?i)\b(?:never ?mind|forget|actually|instead|no|already|cancel)\b")
ANY_CHANGE = re.compile(
    r"(?i)\b(?:add|put|stick|pop|jot|write|note|log|save|make|create|set|remind\w*|ping|nudge|alarm"
    r"|timer|tasks?|to-?dos?|list|mark|tick|off|done|remove|delete|drop|cancel|clear|move|push"
    r"|change|pause|skip|snooze|remember|forget|want)\b"
)
# It takes to these when it is at a loss, so each needs some sign that it was meant.
SIGNS = {
    "change_settings": r"home|live|living|based|moved|relocat|i(?:['’]?m| am) (?:now )?in|default"
    r"|setting|prefer|always|from now|unit|metric|imperial|celsius|fahrenheit|kilom|\bkm|miles"
    r"|\b[cf]\b|\d:\d\d"
    r"|zone|clock|quiet|disturb|\d ?[ap]m|remind|\b(?:set|use|switch|(?<!every )time"
    r"|town|city|location)\b",
    "set_briefing": r"brief|summary|digest|rundown|overview|agenda|morning|update|daily|every|each",
}


class Wish(NamedTuple):
    """A clause that opens with the `words` needs the `tool`, or one that will do `as_well`."""

    words: str
    tool: str
    as_well: tuple[str, ...]

    def is_met(self, names: set[str]) -> bool:
        return not names.isdisjoint((self.tool, *self.as_well))


WISHES = (
    Wish(
        r"(?:[\w:]+ ){0,8}?(?<!n['’]t )(?<!not )(?<!stop )(?<!quit )(?<!keep )"
        r"(?P<verb>remind(?:ing)?|ping|nudge|poke|prod|buzz|tell(?= me to )) me\b"
        r"(?! (?:of|wh\w+|how|again|if)\b|.*\b(?:instead|with (?:the|my))\b)"
        rf"|(?:{MAKE} (?:an?|another) (?:\w+ )?|new |recurring )(?:reminder|alarm|timer|nudge)\b"
        r"|time (?:me )?(?:for )?\d+ ?(?:sec|min|hour)"
        r"|reminders? (?:for|to) (?!.*\b(?:should|is|can|needs)\b)",
        "set_reminder",
        ("snooze_reminder", "edit_reminder", "resume_reminder"),
    ),
    Wish(
        r"(?P<verb>set)(?: up)? (?:a second|a new|another) (?:one|reminder)\b", "set_reminder", ()
    ),
    Wish(
        rf"(?P<verb>add|put|stick|pop|throw|jot) (?!.* back ).*{ONTO}{LIST}"
        rf"|(?:{MAKE} (?:an?|another) (?:new )?|new )(?:task|to-?do)\b"
        rf"|(?:(?:can|could) \w+|.* needs? to) go {ONTO}{LIST}"
        r"|(?:add|log|make|put)(?: it| that| them)?(?: as| as an?| an?) (?:task|to-?do)s?\b"
        r"|(?:shopping|grocery) list,? (?:please|pls)"
        r"|(?:to-?do|task)s?(?::| - )(?! ?(?:wh|show|list|any|how))|\+ ?(?:to-?do|task)",
        "add_todo",
        ("edit_todo", "reopen_todo"),
    ),
    Wish(
        rf"{REMOVE}(?!.*\b(?:due|date|deadline|priority|words?)\b).*\b(?:task|to-?do|item|{LIST})",
        "remove_todo",
        ("clear_todos", "cancel_reminder"),
    ),
    Wish(
        rf"{REMOVE}.*\b(?:reminder|alarm|timer)s?\W*$",
        "cancel_reminder",
        ("skip_reminder", "edit_reminder"),
    ),
    Wish(
        r"(?P<verb>tick|check|cross) (?:off\b|(?:it|that|them|those|both) off)"
        r"|mark .*\b(?<!not )(?:done|completed?|finished|off)\W*$",
        "complete_todo",
        ("complete_reminder", "reopen_todo"),
    ),
    Wish(
        r"(?:\w+ to )?(?P<verb>remember|keep in mind|bear in mind)(?: that| about me)?:? "
        rf"(?!.*{NOT_A_FACT.pattern})(?:i\b|my .* (?:is|are) )"
        r"|(?:(?:keep|bear) (?:that|this) in mind|(?:hang|hold) on ?to (?:that|this))(?: for me)?$"
        r"|.{,30}\b(?:know (?:going forward|from now on)|for future reference)$",
        "remember_fact",
        ("change_settings",),
    ),
)


def is_far_fetched(tool: str, recent: str) -> bool:
    return not re.search(SIGNS.get(tool, ""), recent, re.IGNORECASE)


def wishes(message: str, calls: Sequence[Call]) -> list[Wish]:
    """In "remind me to put jam on the list", the second verb is only the text of a call."""
    texts = " ".join(str(c.arguments.get(name, "")) for c in calls for name in ("text", "fact"))
    quoted = set(re.findall(r"\w+", texts.lower()))
    bare = bare_clauses(message)
    clauses = [LEAD.sub("", each, count=1) for each in bare if not NO_WISH.match(each)]
    return [
        wish
        for wish in WISHES
        if any(
            (found := re.match(wish.words, clause, re.IGNORECASE))
            and (found["verb"] or clause.split()[0]).lower() not in quoted
            for clause in clauses
        )
    ]
