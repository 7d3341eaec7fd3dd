"""A small model's slips in setting a reminder."""

import re

from righto.agent.guiding.grounding import REPEATS
from righto.agent.guiding.talk import Talk, given
from righto.agent.words import DAY, content
from righto_tools.kit import Call

OPENING_DAY = re.compile(
    rf"(?i)(?:\D*\bremind\w*(?: me)?(?: for| on)? |(?=\w+,? (?:i need|remind)\b.*\bremind))"
    rf"({DAY})\b(?!.*\b(?:{DAY})\b)"
)
HOUR = re.compile(r"(?i)(?:at )?\d\d?(?::\d\d)? ?(?:[ap]m)?")
SERIES = re.compile(
    r"(?i)(?:^|[.!] |(?<!not )\ban? )(?:(?P<pace>daily|(?:week|fortnight|month|year)ly)"
    r"|recurring|repeating) (?:reminder|nudge|ping|alarm)"
    r"|^(?:please )?(?:remind|ping|nudge) me (?P<each>(?:each|every) [a-z]+) at \d"
)
NAGGING = re.compile(
    r"(?i)\b(?:(?<!n['’]t )(?<!not )(?<!to )keep (?:on )?|(?:don['’]?t|do not) stop )"
    r"(?:nag|bug|remind|ping|pester|chas|nudg)"
    r"|(?<!n['’]t )(?<!not )\b(?:nag|pester) me\b.*\b(?:until|till)\b"
)
WAIT = re.compile(
    r"(?i)(?:when|once|after) (?:the )?(\d+ (?:min|hour)\w*)(?: (?:is|are|ha\w+) \w+)?"
)
REMINDING = re.compile(r"(?i)\b(?:remind|ping|nudge|prod|poke|alarm)")
FOR_RIGHTO = re.compile(
    r"(?i)weather|forecast|rain|list|to-?do|task|brief|remind|time|\b(?:me|my day|what)\b"
)
CLOCK = re.compile(r"(?i)\b\d\d?(?:[:.]\d\d)? ?[ap]m\b")
COUNTS_FROM = re.compile(
    r"(?i)\b(?:before|after|later|earlier|eve|ahead|weeks?|\d+(?:st|nd|rd|th))\b"
)
BOTH = re.compile(
    r"(?i)\b(?:and|both|each|then|too|also|plus|as well|reminders|about (?:it|that)|that time)\b"
)


def left_out_day(call: Call, talk: Talk) -> None:
    """ "Reminders for tomorrow: Al at 10, Bo at 4" has one day for all of its hours."""
    if HOUR.fullmatch(when := given(call, "when")) and (day := OPENING_DAY.match(talk.message)):
        call.arguments["when"] = f"{day[1]} {when}"


def left_out_repeat(call: Call, talk: Talk) -> None:
    """Of "a monthly reminder on the 18th", it copies only the day."""
    when = given(call, "when")
    if (series := SERIES.search(talk.message)) and not REPEATS.search(when):
        pace = series["pace"] or series["each"] or "every"
        repeating = f"{pace} {when.removeprefix('on ')}"
        call.arguments["when"] = repeating if talk.clock.is_time(repeating) else when


def left_out_nag(call: Call, talk: Talk) -> None:
    if NAGGING.search(talk.message) and not NAGGING.search(given(call, "text")):
        call.arguments["nag"] = True


def wait_in_a_sentence(call: Call, talk: Talk) -> None:
    """ "When 55 minutes is up" is in 55 minutes."""
    wait = WAIT.fullmatch(when := given(call, "when"))
    if wait and not talk.clock.is_time(when):
        call.arguments["when"] = f"in {wait[1]}"


def action_for_a_reminder(call: Call, talk: Talk) -> None:
    """Feeding the fish is for the person to do."""
    request = given(call, "request")
    is_a_deed = request and f" to {request.lower()}" in talk.message.lower()
    if is_a_deed and REMINDING.search(talk.message) and not FOR_RIGHTO.search(request):
        call.tool, call.arguments = "set_reminder", {"text": request, "when": given(call, "when")}
        left_out_repeat(call, talk)


def garbled_time(call: Call, talk: Talk) -> None:
    """Where the message has just one day and one hour, those are the time that it meant."""
    days, hours = re.findall(DAY, talk.message.lower()), CLOCK.findall(talk.message)
    is_plain = len(days) == len(hours) == 1 and not COUNTS_FROM.search(talk.message)
    if is_plain and not (REPEATS.search(talk.message) or talk.clock.is_time(given(call, "when"))):
        call.arguments["when"] = f"{days[0]} at {hours[0]}"


def without_occasions(calls: list[Call], talk: Talk) -> list[Call]:
    set_ones = [call for call in calls if call.tool == "set_reminder"]
    occasions = [call for call in set_ones if _is_only_the_occasion(call, talk)]
    return calls if occasions == set_ones else [call for call in calls if call not in occasions]


def _is_only_the_occasion(call: Call, talk: Talk) -> bool:
    """ "The gig is on Friday at 8. Set a reminder for Monday to buy tickets" asks for one."""
    fact, *rest = re.split(r"(?<=[.!;]) |,? so ", talk.message, maxsplit=1)
    asks_once = rest and len(REMINDING.findall(rest[0])) == 1 and not REMINDING.search(fact)
    if not (asks_once and re.search(r"(?i)\b(?:is|are)\b|\w['’]s\b", fact)) or BOTH.search(rest[0]):
        return False
    when, text = given(call, "when").lower(), content(given(call, "text"))
    return when in fact.lower() and when not in rest[0].lower() and text <= content(fact)
