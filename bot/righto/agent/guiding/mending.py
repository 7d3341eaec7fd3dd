"""Puts right the slips that a small model makes in the details of a call, where the words tell."""

import re
from collections.abc import Callable

from righto.agent.guiding.grounding import REPEATS
from righto.agent.guiding.pointing import THE_ONE, keep_to_own_clauses, pointed
from righto.agent.guiding.talk import Talk
from righto.agent.guiding.weighing import SUM
from righto.agent.words import FIGURES, WEEKDAY
from righto_tools.kit import Call
from righto_tools.weather.regions import is_region

FIGURE = re.compile(rf"(?<![\d.]){FIGURES}")
TOWN = re.compile(r"(?:Forecast for|\W+) ?([^,:\n]+), (?=.*°)", re.DOTALL)
NAMED_LIST = re.compile(
    r"(?i)(?:\b(?:to|on|onto|for) (?:my|the|our) |^(?=\w+ list:))"
    r"(?!to.?do|task|same|other|right|usual|current|main|normal)([\w-]+) list\b"
)
ADDING = re.compile(r"(?i)\b(?:add|put|task|to-?do|my list)\b")
DAY = rf"today|tonight|tomorrow|(?:next )?{WEEKDAY}"
OPENING_DAY = re.compile(
    rf"(?i)(?:\D*\bremind\w*(?: me)?(?: for| on)? |(?=\w+,? (?:i need|remind)\b.*\bremind))"
    rf"({DAY})\b(?!.*\b(?:{DAY})\b)"
)
HOUR = re.compile(r"(?i)(?:at )?\d\d?(?::\d\d)? ?(?:[ap]m)?")
SERIES = re.compile(
    r"(?i)(?:^|(?<!not )\ban? )(?:(?P<pace>daily|(?:week|fortnight|month|year)ly)"
    r"|recurring|repeating) (?:reminder|nudge|ping|alarm)"
    r"|^(?:please )?(?:remind|ping|nudge) me (?P<each>(?:each|every) [a-z]+) at \d"
)
NAGGING = re.compile(
    r"(?i)\b(?:(?<!n['’]t )(?<!not )(?<!to )keep (?:on )?|(?:don['’]?t|do not) stop )"
    r"(?:nag|bug|remind|ping|pester|chas|nudg)"
    r"|(?<!n['’]t )(?<!not )\b(?:nag|pester) me\b.*\b(?:until|till)\b"
)
EMPTYING = re.compile(r"(?i)\b(?:empty|wipe)(?: out)? (?:the|my) (?:\w+ )?list\b")
FINISHED = re.compile(r"(?i)\b(?:only|just|done|finished|completed|ticked|checked|crossed)\b")
THE_FIGURE = re.compile(
    r"(?i)\b(?:(?:that|the) (?:\w+ )?(?:amount|figure|number|total|result)|that much)\b(?! is)"
)
WAIT = re.compile(
    r"(?i)(?:when|once|after) (?:the )?(\d+ (?:min|hour)\w*)(?: (?:is|are|ha\w+) \w+)?"
)
REMINDING = re.compile(r"(?i)\b(?:remind|ping|nudge|prod|poke|alarm)")
FOR_RIGHTO = re.compile(
    r"(?i)weather|forecast|rain|list|to-?do|task|brief|remind|time|\b(?:me|my day|what)\b"
)
MOVING = re.compile(r"(?i)\b(?:should be|move|change|push|shift|instead)\b")


def mend(calls: list[Call], talk: Talk) -> list[Call]:
    for call in calls:
        is_alone = [each.tool for each in calls].count(call.tool) == 1
        for repair in REPAIRS.get(call.tool, ()):
            if is_alone or repair not in FOR_ONE_CALL:
                repair(call, talk)
    removed = [_given(call, "item") for call in calls if call.tool == "remove_todo"]
    calls = [c for c in calls if c.tool != "edit_todo" or _given(c, "item") not in removed]
    keep_to_own_clauses([call for call in calls if call.tool == "edit_todo"], talk)
    return pointed(calls, talk)


def _miscopied_figure(call: Call, talk: Talk) -> None:
    """Its 46000 is the 46,500 that it left unused."""
    expression = _given(call, "expression")
    grouped = " ".join(each for each in FIGURE.findall(talk.message) if "," in each)
    known, unused = _figures(talk.whole), _figures(grouped) - _figures(expression)

    def meant(found: re.Match[str]) -> str:
        figure = found[0].replace(",", "")
        alike = [each for each in unused if len(each) == len(figure) > 3 and each[:2] == figure[:2]]
        return alike[0] if len(alike) == 1 and figure not in known else found[0]

    call.arguments["expression"] = FIGURE.sub(meant, expression)


def _swapped_places(call: Call, talk: Talk) -> None:
    """In "10pm Tokyo time", Tokyo is where to convert from."""
    time, place, origin = (_given(call, name) for name in ("time", "location", "origin"))

    def owns_the_time(name: str) -> bool:
        at, name = re.escape(time), re.escape(name)
        return bool(re.search(rf"(?i){at} (?:in )?{name}\b|{name}(?:['’]s)? {at}", talk.message))

    if time and place and origin and owns_the_time(place) and not owns_the_time(origin):
        call.arguments |= {"location": origin, "origin": place}


def _day_as_a_place(call: Call, _: Talk) -> None:
    if re.fullmatch(DAY, _given(call, "location"), re.IGNORECASE):
        call.arguments.setdefault("day", call.arguments.pop("location"))


def _region_alone(call: Call, talk: Talk) -> None:
    """After the weather in Paris, "no, the one in Texas" is still about a Paris."""
    place = _given(call, "location")
    town = TOWN.match(next((m.text for m in reversed(talk.earlier) if m.role == "tool"), ""))
    if town and is_region(place) and re.search(r"(?i)\bone in\b", talk.message):
        call.arguments["location"] = f"{town[1]}, {place}"


def _left_out_list(call: Call, talk: Talk) -> None:
    """The one list that was named, unless it is part of the item or there are two requests."""
    named, given = NAMED_LIST.findall(talk.message), _given(call, "list_name").lower()
    if len(named) != 1 or len(ADDING.findall(talk.message)) > 1:
        return
    text, phrase = _given(call, "text").lower(), f"{named[0]} list".lower()
    after = talk.message.lower().partition(phrase)[2]
    is_apart = phrase in text or (text in after and not after.startswith(":"))
    if not (is_apart or (given and given in talk.message.lower())):
        call.arguments["list_name"] = named[0]


def _left_out_day(call: Call, talk: Talk) -> None:
    """ "Reminders for tomorrow: Al at 10, Bo at 4" has one day for all of its hours."""
    if HOUR.fullmatch(when := _given(call, "when")) and (day := OPENING_DAY.match(talk.message)):
        call.arguments["when"] = f"{day[1]} {when}"


def _left_out_repeat(call: Call, talk: Talk) -> None:
    """Of "a monthly reminder on the 18th", it copies only the day."""
    when = _given(call, "when")
    if (series := SERIES.search(talk.message)) and not REPEATS.search(when):
        pace = series["pace"] or series["each"] or "every"
        repeating = f"{pace} {when.removeprefix('on ')}"
        call.arguments["when"] = repeating if talk.clock.is_time(repeating) else when


def _left_out_nag(call: Call, talk: Talk) -> None:
    if NAGGING.search(talk.message) and not NAGGING.search(_given(call, "text")):
        call.arguments["nag"] = True


def _set_for_move(call: Call, talk: Talk) -> None:
    """It copied the words of "the cake one", which exists and was to be moved."""
    text = _given(call, "text")
    exists = any(text in items for items in talk.shown(call.tool))
    if exists and THE_ONE.search(talk.message) and MOVING.search(talk.message):
        call.tool, call.arguments = "edit_reminder", {"item": text, "when": _given(call, "when")}


def _done_as_an_edit(call: Call, _: Talk) -> None:
    if {"item", "done"} <= call.arguments.keys() <= {"item", "done", "text"}:
        is_done = str(call.arguments["done"]).lower() == "true"
        call.tool = "complete_todo" if is_done else "reopen_todo"
        call.arguments = {"item": call.arguments["item"]}


def _only_done_unasked(call: Call, talk: Talk) -> None:
    if EMPTYING.search(talk.message) and not FINISHED.search(talk.message):
        call.arguments.pop("only_done", None)


def _left_out_figure(call: Call, talk: Talk) -> None:
    """It was asked to put "the amount" of a sum in the text."""
    text, totals = _given(call, "text"), SUM.findall("\n".join(talk.results))
    if len(totals) == 1 and THE_FIGURE.search(talk.message) and not FIGURE.search(text):
        call.arguments["text"] = f"{text} ({totals[0]})"


def _wait_in_a_sentence(call: Call, talk: Talk) -> None:
    """ "When 55 minutes is up" is in 55 minutes."""
    wait = WAIT.fullmatch(when := _given(call, "when"))
    if wait and not talk.clock.is_time(when):
        call.arguments["when"] = f"in {wait[1]}"


def _action_for_a_reminder(call: Call, talk: Talk) -> None:
    """Feeding the fish is for the person to do."""
    request = _given(call, "request")
    is_a_deed = request and f" to {request.lower()}" in talk.message.lower()
    if is_a_deed and REMINDING.search(talk.message) and not FOR_RIGHTO.search(request):
        call.tool, call.arguments = "set_reminder", {"text": request, "when": _given(call, "when")}
        _left_out_repeat(call, talk)


REPAIRS: dict[str, list[Callable[[Call, Talk], None]]] = {
    "calculate": [_miscopied_figure],
    "get_time": [_swapped_places],
    "get_weather": [_day_as_a_place, _region_alone],
    "add_todo": [_left_out_list, _left_out_figure],
    "clear_todos": [_only_done_unasked],
    "edit_todo": [_done_as_an_edit],
    "schedule_action": [_action_for_a_reminder],
    "set_reminder": [
        _wait_in_a_sentence,
        _left_out_figure,
        _left_out_day,
        _left_out_repeat,
        _left_out_nag,
        _set_for_move,
    ],
}
# Among several calls, nothing says which one the words were for.
FOR_ONE_CALL = {_left_out_figure, _left_out_repeat, _left_out_nag}


def _given(call: Call, name: str) -> str:
    return str(call.arguments.get(name) or "")


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in FIGURE.findall(text)}
