"""Loose signs of what a message asks for. They guide a model, and never make a call themselves.

Keywords are phrases between commas, looked for anywhere in a text. They are written as a Sentence
is, with `*` for any ending, `...` for any words, and the classes in NOTATION.
"""

import re
from dataclasses import dataclass
from functools import cache

from righto_tools.kit.sentence import SYNTAX

CLOCK = r"\d\d?(?::\d\d)? ?[ap]\.?m|\d\d?:\d\d|\w+ o'?clock|at \d+|noon|midday|midnight"
TIME = (
    rf"{CLOCK}|\d+(?:st|nd|rd|th|[/-]\d+| ?[mhd])|to(?:day|night|morrow)|tmrw?|eo[dwm]|cob"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|morning|afternoon|evening"
    r"|(?:min(?:ute)?|h(?:ou)?r|day|week(?:day|end)?|fortnight|month|quarter|year)(?:s|ly)?|daily"
    r"|(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|oct(?:ober)?"
    r"|(?:sept?|nov|dec)(?:ember)?"
)
SPELLED = (
    r"(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif)ty"
    r"|(?:six|seven|eigh|nine)ty|hundred|thousand|million)"
)
NOTATION = SYNTAX | {
    ", ": "|",
    " ... ": r"(?!\w).{1,80}?(?<!\w)",
    "*": r"\w*",
    "{number}": rf"(?:[$£€]?\d[\d,.]*(?<![,.])|{SPELLED})",
    "{past}": r"(?:\w\w+(?<!e)ed|did|got|bought|paid|sent|rang|took|wrote|spoke|made|went)",
    "{operator}": r" ?[-+*/x×÷^] ?",
    "{clock}": f"(?:{CLOCK})",
    "{time}": f"(?:{TIME})",
}
TOKEN = re.compile("|".join([*map(re.escape, sorted(NOTATION, key=len, reverse=True)), "."]))

# What people say of an item of any kind.
UNWANTED = (
    "cancel, delete, remove, drop, scrap, scratch, ditch, lose, kill, erase, get rid, never mind, "
    "(bin|forget) (it|that|about|the|my), can go, not needed, no need, "
    "(don't|do not|no longer|won't) [really|actually] (need|want|have to|bother)"
)
CHANGED = (
    "move, push, bump, shift, change, reschedule, postpone, delay, rename, reword, edit, update, "
    "switch, correct, (make|fix) (it|that|the|my), bring ... forward, meant, instead, "
    "(should|to|it) (say|read), (should|can) ... be, (actually|moved|is now|it|that) ... {time}"
)


@dataclass(frozen=True)
class IfAsked:
    """In an optional parameter's `Annotated`, drops a value that the model made up.

    The value stays if the request has one of the `keywords`, or has the value's own words.
    With `earlier`, those may be anywhere in the conversation.
    """

    keywords: str = ""
    earlier: bool = False


def search(keywords: str, text: str) -> re.Match[str] | None:
    """The first of the keywords in a text, as whole words in any letter case."""
    return _compiled(keywords).search(text) if keywords else None


@cache
def _compiled(keywords: str) -> re.Pattern[str]:
    body = TOKEN.sub(lambda token: NOTATION.get(token[0]) or re.escape(token[0]), keywords)
    return re.compile(rf"(?<!\w)(?:{body})(?!\w)", re.IGNORECASE)
