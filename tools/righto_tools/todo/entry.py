"""Reading what people type as to-dos: lines, bullets, shopping items, priorities and dates."""

import re

from righto_tools.kit import Clock, IfAsked, Refusal
from righto_tools.todo.due import Due
from righto_tools.todo.lists import is_shopping
from righto_tools.todo.record import Priority, Todo

A_LIST = IfAsked(
    r"\b(shop|grocer|store|supermarket|main|default)|\b{}[\w '’-]{,20}\blist|\b{}s? (task|one)\b"
    r"|^[^\w\n]{,4}{}[\w ]*(:| \(\d)"
    r"|\b(list (called|named|for|of)|lists:.*|to|on|onto|in|under)( my| the| our)? \W?{}"
)
A_PRIORITY = IfAsked(r"priorit|urgen|important|critical|asap|rush|can wait|\b(high|low|p\d)\b")
NOTHING = frozenset({"", "none", "null", "no", "never", "n/a", "-", "no date", "no due date"})
PRIORITIES: dict[str, Priority] = {
    **dict.fromkeys(["high", "highest", "urgent", "important", "top", "critical"], "high"),
    **dict.fromkeys(["h", "a", "1", "p1"], "high"),
    **dict.fromkeys(["medium", "med", "m", "b", "2", "p2"], "medium"),
    **dict.fromkeys(["low", "lowest", "l", "c", "3", "p3"], "low"),
    **dict.fromkeys([*NOTHING, "normal", "0", "4", "p4"], ""),
}

BULLET = re.compile(
    r"(?:[•◦▪‣·☐]\s*|(?:[-*+–—]|[0-9]{1,3}[.)])(?:\s+|$))?(?:\[(?P<tick>[ xX]?)\](?:\s+|$))?"
)
# "Mark the ticket as high priority" is all text, so a priority has to be set apart.
MARKED = re.compile(
    r"(?:\s!(high|medium|low)|(?:,\s|\s\(|\swith\s)(high|medium|low)\spriority\)?)$", re.IGNORECASE
)
GOODS = re.compile(r"(?=.*[^\W\d_])(?!(?:but|or|not|for|the)\b)[^\s:;?()]+(?: [^\s:;?()]+){0,4}")
BRAND = re.compile(r"\b[A-Z]\w* & [A-Z]")
PAIRS = re.compile(
    r"mac(?:aroni)? and cheese|half and half|salt and vinegar|sweet and sour|cheese and onion"
    r"|fish and chips|pork and beans|black and white|ben and jerry|head and shoulders"
    r"|cookies and cream|fruit and nut|\b\w and \w\b",
    re.IGNORECASE,
)


def priority_named(words: str) -> Priority:
    name = words.lower().replace("priority", "").strip(" !()")
    if name not in PRIORITIES:
        raise Refusal(f"“{words}” is not a priority. Say high, medium, low or none.", "priority")
    return PRIORITIES[name]


def unbulleted(line: str) -> tuple[str, bool]:
    """A line of a list without its bullet, and whether its box was ticked."""
    line = line.strip()
    bullet = BULLET.match(line)
    assert bullet, "it can match nothing"
    return line[bullet.end() :], bullet["tick"] in ("x", "X")


def quick_add(line: str, clock: Clock, *, dated: bool = True) -> Todo:
    """One line as a to-do, with any priority and due date taken from its end."""
    text, priority = _unmarked(Todo.check_text(line))
    todo = Todo(text=text, priority=priority)
    if dated and (split := clock.split_due(text)):
        todo.text, earlier = _unmarked(split.rest)
        todo.priority = priority or earlier
        todo.set_due(Due.first(split.schedule, clock), clock)
    return todo


def separate(text: str, list_name: str) -> list[str]:
    """On a shopping list, a plain "eggs, milk and flour" is three things."""
    if not is_shopping(list_name):
        return [text]
    *parts, last = re.split(r"(?<![0-9]),\s*|,(?![0-9])\s*", text.rstrip(", "))
    if parts and last.lower().startswith(("and ", "& ")):
        parts.append(last.partition(" ")[2])
    elif PAIRS.search(last.replace(" & ", " and ")) or BRAND.search(last):
        parts.append(last)
    else:
        parts += re.split(r"\s+(?:and|&)\s+", last, flags=re.IGNORECASE)
    return parts if len(parts) > 1 and all(map(GOODS.fullmatch, parts)) else [text]


def _unmarked(text: str) -> tuple[str, Priority]:
    if (mark := MARKED.search(text)) and (rest := text[: mark.start()].rstrip(", ")):
        return rest, priority_named(mark[1] or mark[2])
    return text, ""
