"""Holds a model's marked arguments to what was said: no made-up time, list or priority."""

import re

from righto.agent.guiding.talk import Talk
from righto.agent.words import content
from righto_tools.kit import Clock, Refusal, Tool
from righto_tools.kit.sentence import Arguments

REPEATS = re.compile(
    r"(?i)\b(every\w*|each|per|a (day|week|month)|\w+ly|\w*(day|night|ing|end)s"
    r"|recurring|repeat\w*|mon(day)? ?(to|thr\w+|[-–]) ?\w+)\b"
)
ROW_NUMBER = re.compile(r"(?m)^#\d+")
WORD_OR_NUMBER = re.compile(r"[1-9]\d*|[^\W\d]+")
NAMES_NOTHING = re.compile(
    r"(?i)\b(?:something|(?:a|an|another|new) (?:task|item|thing|to-?do))"
    r"(?: (?:to|on) (?:my|the) [\w -]{0,20}(?:list|to-?dos|tasks))?(?: for me)?(?:,? please)?\W*$"
)
BARE_REMINDER = re.compile(r"(?i)\ba reminder (?:for )?(.{1,60}?)[.?!]?$")
MOVES = re.compile(r"(?i)\b(?:none|no|off|by|later|earlier|sooner|same|back|after|before)\b")


def keep(tool: Tool, given: Arguments, talk: Talk) -> Arguments:
    """The arguments that have grounds. A required time or text that has none is refused."""
    if not talk.is_english:
        return given  # The model may rightly have translated them.
    kept = {name: value for name, value in given.items() if _has_grounds(tool, name, given, talk)}
    if "text" in tool.required and _is_made_up(str(given.get("text")), talk):
        raise Refusal("What should it say?", "text")
    for name in tool.as_said.intersection(tool.required, given):
        has_it_all = _words(talk.message) <= _words(str(kept.get(name, "")))
        if talk.clock.is_time(talk.message) and not (name in kept and has_it_all):
            kept[name] = talk.message  # It answers "When?", and needs no rewording.
        elif name not in kept:
            raise Refusal("When should that be?", name)
    return kept


def is_no_time(phrase: str, item: set[str], clock: Clock) -> bool:
    """Whether nothing in it is to do with time, as in "room 4B", besides an `item`'s own words."""
    words = [] if content(phrase) & item else phrase.split()
    pieces = (phrase, f"in {phrase}", *words, *(f"in 1 {word}" for word in words))
    return bool(phrase) and not MOVES.search(phrase) and not any(map(clock.is_time, pieces))


def _is_made_up(text: str, talk: Talk) -> bool:
    """Asked to "add something to my list", it thinks of something."""
    rest, unnamed = NAMES_NOTHING.subn("", talk.message)
    if (bare := BARE_REMINDER.search(rest)) and talk.clock.is_time(bare[1]):
        rest, unnamed = rest[: bare.start()], 1
    points_back = re.search(r"(?i)\b(?:it|that|this)\b", rest)
    return bool(unnamed) and not (points_back or content(text) & content(f"{rest} {talk.before}"))


def _has_grounds(tool: Tool, name: str, given: Arguments, talk: Talk) -> bool:
    wanted = _words(value := str(given[name]))
    if signs := tool.if_asked.get(name):
        # In "put sunscreen on my list", the item does not name a list as well.
        rest = talk.whole.lower().replace(str(given.get("text", "")).lower(), "", 1)
        if "{}" in signs.pattern:
            stem = re.escape((value.lower().split() or [""])[0].removesuffix("s"))
            return bool(re.search(signs.pattern.replace("{}", stem), rest, re.I | re.M))
        said = wanted & _words(rest) if wanted else value.lower() in rest
        return bool(said or re.search(signs.pattern, talk.recent, re.IGNORECASE))
    if name not in tool.as_said or not wanted:
        return True
    if REPEATS.search(value) and not REPEATS.search(talk.whole):
        return False
    offered = tool.properties[name].get("description", "")  # Such as "or none".
    recent = ROW_NUMBER.sub("", talk.recent)
    return bool(wanted & _words(f"{recent} {offered}")) or _names_a_time(talk)


def _names_a_time(talk: Talk) -> bool:
    """If so, the model may only have reworded it, as "half an hour" to "30 minutes"."""
    text = talk.message.lower()
    waits = {f"in {span}" for span in re.findall(r"\ban? \w+", text)}
    return any(map(talk.clock.is_time, waits | {*re.findall(r"[a-z]{4,}", text)}))


def _words(text: str) -> set[str]:
    parts = WORD_OR_NUMBER.findall(text)
    return content(" ".join(parts)) | {part for part in parts if part.isdigit()}
