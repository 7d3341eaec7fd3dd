"""The parts that sentences and commands about reminders are made of."""

import re
from typing import Any

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.manners import ASKING
from righto_tools.kit.naming import NUMBERS
from righto_tools.kit.phrases import NOT_JUST_TEXT
from righto_tools.kit.sentence import Arguments
from righto_tools.reminders.times import bare

NUMBER = r"#?[0-9]{1,9}"
OTHER_ALARMS = "fire|smoke|car|house|home|security|burglar"

_POINTS_BACK = r"it|this|that|these|those|them|him|there|something|anything|stuff"
_UNCLEAR = re.compile(
    rf"^$|^(?:{_POINTS_BACK})\b(?!['’]s| is)|\b(?:{_POINTS_BACK})(?: \w{{2,4}})?$"
    r"|^(?:what|when|where|who|why|how|which|whether|again|later|and|or|me|before|after|until|everyone)\b"
    r"|^(?:the )?(?:last|latest|first|next|other|same|previous)(?: one)?$"
    r"|\b(?:minutes?|mins?|hours?|days?|weeks?) (?:before|after|prior|ahead|earl|in advance)"
    r"|\b(?:and|but|or) (?:again|another|also|to|not|don['’]?t)\b"
    r"|\b(?:when(?:ever)?|once) (?:i|we|it|s?he|they|the|my)\b"
    r"|\b(?:the (?:same(?: thing)?|above)|her)$|^(?:\w+ ){1,2}his\b|^number \d+$|\bonly$"
    r"|\b(?:reminders?|except)\b|\b(?:on|to|from|off) (?:my|the) (?:\S+ ){0,2}(?:list|calendar)\b",
    re.IGNORECASE,
)
_OWN_QUESTION = re.compile(
    rf"{ASKING}(?:if|whether|how|what|when|where|why)(?: (?!and\b|but\b|or\b)\S+)+", re.IGNORECASE
)

# A reminder as people name it: "reminder 3", "my dentist reminder", "the alarm for 7am".
_NAMED = (
    rf"reminder (?:number )?{NUMBER}"
    r"|(?:(?:my|the) )?(?:reminder (?:to|about|for|at|on) \S.*?"
    r"|(?:[\w:'’-]+ ){1,4}reminder"
    r"|(?:[\w:'’-]+ ){0,3}(?:alarm|timer)(?: (?:(?:i )?(?:have )?set )?(?:for|at|on) \S.*?)??)"
)
WRAPPING = re.compile(
    r"^(?:(?:my|the) )?(?:reminder(?: (?:number|to|about|for|at|on))?(?![a-z]) ?)?| reminder$", re.I
)
# "Stop 3pm" names a reminder, where "stop at 3pm" may be a new one.
_BY_ITS_HOUR = re.compile(r"\d\d?(?::\d\d|(?::\d\d)? ?[ap]\.?m\.?)", re.IGNORECASE)
_RINGING = re.compile(r"((?:\S+ ){0,3}(?:alarm|timer)) .+", re.IGNORECASE)
_NO_NAME = re.compile(
    r"\b(?:my|the|an?|all|every|any|this|that|last|next|first|earliest|latest|second"
    r"|one|another|existing|current|upcoming|previous|scheduled|set|and|or|from)\b"
    rf"|\b(?:{OTHER_ALARMS}) alarm",
    re.IGNORECASE,
)


def is_unclear(text: str) -> bool:
    """Whether a reminder's words need more than copying. A question in them is the person's own."""
    text = _OWN_QUESTION.sub("ask", text)
    return bool(_UNCLEAR.search(text) or NOT_JUST_TEXT.search(text))


def time_and_rest(sentence: str, clock: Clock) -> when.Split | None:
    """A past time is let through, for the tool to refuse with the reason."""
    try:
        return when.split(sentence, clock.now, day_first=clock.day_first, allow_past=True)
    except when.WhenError:
        return None


def sentence(template: str, **fixed: Any) -> Sentence:
    """Matches only where `{item}` names a reminder outright, and any time is one."""

    def refine(arguments: Arguments, clock: Clock) -> Arguments | None:
        if "number" in arguments:
            arguments["item"] = arguments.pop("number")
        if "subject" in arguments:
            subject = arguments.pop("subject")
            if has_time(subject, clock) or subject.lower().endswith(("often", "much")):
                return None  # They want it less, and not gone.
            arguments["named"] = f"reminder to {subject}"
        if named := arguments.get("named"):
            arguments["item"] = item = WRAPPING.sub("", arguments.pop("named"))
            is_described = named.lower().endswith(("reminder", "alarm", "timer"))
            ringing = _RINGING.fullmatch(item)
            if is_unclear(item) or (is_described and _NO_NAME.search(item)):
                return None
            if ringing and _NO_NAME.search(ringing[1]):
                return None
        phrase = _phrase(arguments)
        return None if phrase and not clock.is_time(phrase) else arguments

    slots = {"named": _NAMED, "number": NUMBER}
    return Sentence(template.replace("{item}", "{named}"), slots, fixed, refine)


def command(template: str, *, joined: bool = False, timed: bool = False, **fixed: Any) -> Sentence:
    """Leaves alone a new reminder that opens with the same verb: "cancel the gym tomorrow".

    Words may name the item beside a time only where the template has `joined` the two.
    A `timed` one gives way unless its time is good, where others leave the tool to say why not.
    """

    def refine(arguments: Arguments, clock: Clock) -> Arguments | None:
        if "number" in arguments:
            arguments["item"] = arguments.pop("number")
        item, phrase = arguments["item"], _phrase(arguments)
        rest = phrase or arguments.get("text", "")
        is_number = re.fullmatch(NUMBERS, item)
        if phrase and (is_number or joined) and clock.is_time(phrase):
            return arguments
        if timed:
            return None
        if is_number and (not rest or item.startswith("#")):
            return arguments
        if not rest and _BY_ITS_HOUR.fullmatch(item) and clock.is_time(item):
            return arguments
        return None if has_time(f"{item} {rest}", clock) else arguments

    return Sentence(f"remindme {template}", {"number": NUMBER}, fixed, refine)


def has_time(words: str, clock: Clock) -> bool:
    """Whether a time stands at either end, even one that cannot be used."""
    try:
        return clock.split(words.strip()) is not None
    except Refusal:
        return True


def _phrase(arguments: Arguments) -> str:
    return bare(arguments.get("when") or arguments.get("until") or "")
