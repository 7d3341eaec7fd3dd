"""Reading a CSV file with a task column, Todoist's among them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from righto_tools.kit import Refusal
from righto_tools.todo.transfer.cells import keyword, unguard, unserial
from righto_tools.todo.transfer.sheet import Entry, Sheet

SEPARATORS = ",;\t|"
HEADER_WITHIN = 30

# Each field takes the first of its names that a column has.
COLUMNS = {
    "text": "task tasks taskname tasktitle content todo todos todoitem actionitem title subject"
    " item items name summary text action taskdescription description",
    "notes": "description notes note details comments comment",
    "list_name": "list listname project projectname projects category section folder",
    "due": "due duedate dueon dueby dueat duedatetime date deadline when",
    "time": "duetime time",
    "repeat": "repeat repeats recurrence recurring",
    "priority": "priority prio importance",
    "done": "done completed complete iscompleted completedat completedon status finished",
    "link": "messagelink",
}


class Header(NamedTuple):
    """`columns` gives the place of each field that has one."""

    line: int
    separator: str
    cells: list[str]
    columns: dict[str, int]


def find_header(text: str) -> Header | None:
    """The row that names a task column, and the most other columns, under any separator."""
    found = []
    for separator in SEPARATORS:
        with suppress(Refusal):
            for line, cells in islice(_rows(text, separator), HEADER_WITHIN):
                if "text" in (columns := _columns(cells)):
                    found.append(Header(line, separator, cells, columns))
    return max(found, key=_likeness, default=None)


def read_table(text: str, header: Header) -> Sheet:
    sheet, names = Sheet(), [_name(cell) for cell in header.cells]
    is_todoist = names[:2] == ["type", "content"] or {"type", "content", "indent"} <= set(names)
    used = {*header.columns.values(), *([names.index("type")] if is_todoist else [])}
    unused: set[int] = set()
    section = ""
    for line, cells in _rows(text, header.separator):
        words = ", ".join(filter(None, cells))
        if line < header.line:
            sheet.skip(line, "it is above the header", words)
            continue
        if cells == header.cells:
            if line > header.line:
                sheet.skip(line, "it repeats the header", words)
            continue
        if len(names) == 1:  # With one column, nobody quotes their commas.
            cells = [words]
        cells += [""] * (len(names) - len(cells))
        fields = {field: unguard(cells[at]) for field, at in header.columns.items()}
        entry = Entry(line, typed=False, **fields)
        entry.due, entry.done = unserial(entry.due), unserial(entry.done)
        kind = keyword(cells[names.index("type")]) if is_todoist else "task"
        if kind == "section":
            section = entry.text
            sheet.flag(line, "a section, so its tasks go on a list of that name", section)
        elif kind not in ("task", ""):
            sheet.skip(line, f"it is a Todoist {kind} row, not a task", entry.text)
        elif not entry.text:
            sheet.skip(line, "its task is empty", words)
        else:
            entry.list_name = entry.list_name or section
            sheet.add(entry)
            unused.update(at for at in range(len(names)) if cells[at] and at not in used)
            if extra := ", ".join(filter(None, cells[len(names) :])):
                sheet.flag(line, "cells beyond the header are left out", extra)
    if unused:
        left = ", ".join(header.cells[at] or f"column {at + 1}" for at in sorted(unused))
        sheet.remarks.append(f"Columns that are not imported: {left}")
    return sheet


def lone_column(text: str) -> Header:
    """The header that a CSV file of nothing but tasks would have."""
    rows = [",".join(filter(None, cells)) for _, cells in islice(_rows(text, ","), HEADER_WITHIN)]
    if any(2 * sum(separator in row for row in rows) > len(rows) for separator in SEPARATORS):
        raise Refusal("I found no task column. Head one “Task”, and try again.", "file")
    return Header(0, ",", [""], {"text": 0})


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line that it starts on."""
    # Strict, or one unclosed quote would swallow every row after it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {line} is not valid CSV ({error}). Check its quotation marks.", "file"
        ) from None


def _likeness(header: Header) -> tuple[int, bool, int, int]:
    """A title such as "Tasks" stands alone in its row, where a header has company."""
    return len(header.columns), sum(map(bool, header.cells)) > 1, -header.line, len(header.cells)


def _columns(cells: list[str]) -> dict[str, int]:
    names = [_name(cell) for cell in cells]
    columns: dict[str, int] = {}
    for field, known in COLUMNS.items():
        places = (names.index(name) for name in known.split() if name in names)
        if (at := next((at for at in places if at not in columns.values()), None)) is not None:
            columns[field] = at
    return columns


def _name(cell: str) -> str:
    """ "Due date (optional)" is "duedate"."""
    return re.sub(r"\(.*\)|[\W_]", "", keyword(cell[:100]))
