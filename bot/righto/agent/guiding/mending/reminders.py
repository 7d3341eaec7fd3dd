"""A small model's slips with reminders."""

import re

from righto.agent.guiding.grounding import REPEATS
from righto.agent.guiding.pointing import THE_ONE, is_a_stranger
from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.wishes import wishes
from righto.agent.history import FELL_DUE
from righto.agent.words import DAY, content, last_clause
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
MOVING = re.compile(r"(?i)\b(?:should be|move|change|push|shift|instead)\b")
SPAN = r"(?:half an|an?|one|two|three|four|five|ten|\d+(?:\.\d)?) ?(?:min|h(?:ou)?r|day|week)\w*"
SHIFT = re.compile(
    rf"(?i)\b(?P<way>(?:bring|pull) .{{,40}}?\bforward|push .{{,40}}?\bback|delay|postpone)"
    rf"(?: \w+){{,4}}? (?P<span>{SPAN})\W*(?:please|pls|thanks)?\W*$"
    rf"|\b(?P<by>{SPAN} (?:earlier|sooner|later))\b(?! than)"
)
PUT_OFF = re.compile(
    r"(?i)(?:(?:punt|push|bump|try|again|ask|give|me|it|this|that|maybe|another|to|till|until|for"
    r"|let['’]?s|do|make|how about|come back|please|pls)\b ?)*"
)
EXCUSE = re.compile(
    r"(?i)\b(?:(?:i|we)(?:['’]?m|['’]re| am| are)|(?:in|on|at) an?|busy|driving|still|sorry"
    r"|right now|not now|can['’]?t)\b"
)
NEW_ERRAND = re.compile(
    r"(?i)\b(?:timer|oven|need to|must|should|ha(?:ve|s) to|also|new|next one|add|set|done)\b"
)
AN_HOUR = re.compile(
    r"(?i)\d|\b(?:noon|mid\w+|morning|afternoon|evening|night|lunch\w*|o['’]clock|at|[ap]m|half"
    r"|quarter|time as|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|earlier|later)\b"
)
ANOTHER_TIME = re.compile(rf"(?i)\d ?[ap]m|\d:\d\d|\b(?:(?:to|at) \d|noon|midnight|{DAY})")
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


def set_for_move(call: Call, talk: Talk) -> None:
    """It copied the words of "the cake one", which exists and was to be moved."""
    text = given(call, "text")
    exists = any(text in items for items in talk.shown(call.tool))
    if exists and THE_ONE.search(talk.message) and MOVING.search(talk.message):
        call.tool, call.arguments = "edit_reminder", {"item": text, "when": given(call, "when")}


def action_for_a_reminder(call: Call, talk: Talk) -> None:
    """Feeding the fish is for the person to do."""
    request = given(call, "request")
    is_a_deed = request and f" to {request.lower()}" in talk.message.lower()
    if is_a_deed and REMINDING.search(talk.message) and not FOR_RIGHTO.search(request):
        call.tool, call.arguments = "set_reminder", {"text": request, "when": given(call, "when")}
        left_out_repeat(call, talk)


def snooze_passed_over(call: Call, talk: Talk) -> None:
    """Just after a delivery, "I'm driving. Half an hour?" is not about driving."""
    item = talk.just_shown(call.tool) if talk.before == FELL_DUE else ""
    excuse, last = last_clause(talk.message)
    if not item or REMINDING.search(talk.message) or NEW_ERRAND.search(excuse):
        return
    when = PUT_OFF.sub("", last, count=1).removesuffix(" please")
    is_time = talk.clock.is_time(when) or talk.clock.is_time(f"in {when}")
    is_excused = when != last or EXCUSE.search(excuse) or not excuse
    if is_time and not REPEATS.search(when) and is_excused:
        call.tool, call.arguments = "snooze_reminder", {"item": item, "when": when}


def garbled_time(call: Call, talk: Talk) -> None:
    """Where the message has just one day and one hour, those are the time that it meant."""
    days, hours = re.findall(DAY, talk.message.lower()), CLOCK.findall(talk.message)
    is_plain = len(days) == len(hours) == 1 and not COUNTS_FROM.search(talk.message)
    if (
        is_plain
        and not REPEATS.search(talk.message)
        and not talk.clock.is_time(given(call, "when"))
    ):
        call.arguments["when"] = f"{days[0]} at {hours[0]}"


def hour_made_up(call: Call, talk: Talk) -> None:
    """Moved to a day alone, a reminder keeps its hour."""
    day, at, _ = given(call, "when").partition(" at ")
    said = re.findall(DAY, talk.message.lower())
    if at and any(each in day.lower() for each in said) and not AN_HOUR.search(talk.message):
        call.arguments["when"] = day


def move_for_set(call: Call, talk: Talk) -> None:
    """Having seen the words on the to-do list, it takes them for a reminder's."""
    is_wanted = any(wish.tool == "set_reminder" for wish in wishes(talk.message, []))
    is_new = is_wanted and is_a_stranger(call, talk) and not MOVING.search(talk.message)
    if is_new and "list_todos" in {each.tool for each in talk.made} and given(call, "when"):
        call.tool = "set_reminder"
        call.arguments = {"text": given(call, "item"), "when": given(call, "when")}


def shift_worked_out(call: Call, talk: Talk) -> None:
    """It works out "two hours earlier" for itself, and wrongly."""
    shift, when = SHIFT.search(talk.message), given(call, "when")
    if not (shift and when) or ANOTHER_TIME.search(talk.message):
        return
    is_sooner = (shift["way"] or "").lower().endswith("forward")
    call.arguments["when"] = shift["by"] or f"{shift['span']} {'earlier' if is_sooner else 'later'}"


def is_only_the_occasion(call: Call, talk: Talk) -> bool:
    """ "The gig is on Friday at 8. Set a reminder for Monday to buy tickets" asks for one."""
    fact, *rest = re.split(r"(?<=[.!;]) |,? so ", talk.message, maxsplit=1)
    asks_once = rest and len(REMINDING.findall(rest[0])) == 1 and not REMINDING.search(fact)
    if not (asks_once and re.search(r"(?i)\b(?:is|are)\b|\w['’]s\b", fact)) or BOTH.search(rest[0]):
        return False
    when, text = given(call, "when").lower(), content(given(call, "text"))
    return when in fact.lower() and when not in rest[0].lower() and text <= content(fact)
