"""Reading one to-do a line: a plain list, or todo.txt."""

import io
import re

from righto_tools.todo.entry import unbulleted
from righto_tools.todo.transfer.sheet import Entry, Sheet

_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
TODO_TXT = re.compile(rf"^[ \t]*(?:(?:x )?{_DAY}|\([A-Z]\))\s|\sdue:\S|\s\+[^\W\d]", re.MULTILINE)
OPENING = re.compile(
    rf"(?P<done>x\s+(?:(?P<on>{_DAY})\s+)?)?(?:\((?P<letter>[A-Z])\)\s+)?(?P<made>{_DAY}\s+)?"
)
TAG = re.compile(r"(?<!\S)(due|rec|pri):(\S+)\s*", re.IGNORECASE)
PROJECT = re.compile(r"(?<!\S)\+([^\W\d]\S*)\s*")
HEADING = re.compile(r"#+ .*|.*:|[-=_*]{3,}|(?:my )?(?:to[- ]?do|task)s?(?: list)?", re.IGNORECASE)
UNITS = {"d": "days", "b": "working days", "w": "weeks", "m": "months", "y": "years"}


def read_lines(text: str, name: str) -> Sheet:
    sheet = Sheet()
    is_todo_txt = name.lower().endswith(("todo.txt", "done.txt")) or TODO_TXT.search(text)
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        words, ticked = unbulleted(line)
        if not words:
            continue
        if words == line.strip() and HEADING.fullmatch(words):
            sheet.skip(number, "it looks like a heading", words)
            continue
        entry = Entry(number, words, done="yes" if ticked else "", typed=not is_todo_txt)
        sheet.add(entry)
        if is_todo_txt and _read_todo_txt(entry) and not sheet.remarks:
            sheet.remarks.append("The dates on which tasks were created are not imported")
    return sheet


def _read_todo_txt(entry: Entry) -> bool:
    """Moves the marks in an entry's text to its fields, and says if it had a creation date."""
    opening = OPENING.match(entry.text)
    assert opening, "it can match nothing"
    text = entry.text[opening.end() :]
    tags = {key.lower(): value for key, value in TAG.findall(text)}
    if project := PROJECT.search(text):
        entry.list_name = project[1]
    entry.text = PROJECT.sub("", TAG.sub("", text), count=1).strip()
    if opening["done"]:
        entry.done = opening["on"] or "yes"
    if letter := opening["letter"] or tags.get("pri"):
        entry.priority = min(letter.upper(), "C")
    entry.due, entry.repeat = tags.get("due", ""), tags.get("rec", "")
    if every := re.fullmatch(r"\+?([0-9]*)([dbwmy])", entry.repeat):
        entry.repeat = f"every {every[1] or 1} {UNITS[every[2]]}"
    return bool(opening["made"])
