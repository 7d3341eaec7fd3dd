"""Importing a file or a pasted list, after a preview."""

import asyncio
import re
from pathlib import PurePath
from typing import Literal

from righto_tools.kit import Change, Clock, Me, Refusal, Reply, Sentence, tool
from righto_tools.kit.scene import LARGEST_FILE
from righto_tools.todo.lists import list_named
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import count, sample
from righto_tools.todo.transfer.lines import read_lines
from righto_tools.todo.transfer.preview import problem_rows, tally
from righto_tools.todo.transfer.reading import Reading
from righto_tools.todo.transfer.sheet import Sheet
from righto_tools.todo.transfer.tables import find_header, lone_column, read_table

MOST_LINES = 50_000
RESAVE = "Save it as “CSV UTF-8” and try again."
FENCED = re.compile(r"\A\s*```(?:\w*(?=\r?\n))?(.*)```\s*\Z", re.DOTALL)

SLOTS = {"dates": "(?-i:day|month) first", "text": r"[^\n]*\n.+", "file": r"[^\n]+?"}
SLOTS["list_name"] = r"[^\n]{0,80}?(?:list|to-?dos|tasks)"
NAMED = {**SLOTS, "file": r"[^\n]+\.(?:csv|tsv|txt|md)"}
THIS = "[this|these|it|them|the] [attached] [[my] (file|csv|list|todos|to-dos|tasks|items)]"
INTO = "[(to|into|on|onto) my {list_name}]"


@tool(
    for_model=False,
    commands=[
        Sentence(
            "todo import [{file}] [{dates:date_order}]", {**SLOTS, "file": r"(?!\w+ first$)[^\n]+?"}
        ),
        Sentence("todo import [{dates:date_order}] {text}", SLOTS),
    ],
    sentences=[
        Sentence(f"import {THIS} {INTO} [{{dates}}]", SLOTS),
        Sentence(f"import {THIS} [from] {{file}} [{{dates}}]", NAMED),
        Sentence(f"import {THIS} [{{dates}}][:] {{text}}", SLOTS),
    ],
    examples=["import this", "/todo import tasks.csv"],
)
async def import_todos(
    me: Me,
    file: str = "",
    text: str = "",
    dates: Literal["day first", "month first", ""] = "",
    list_name: str = "",
) -> Change | Reply:
    """Import a Todoist CSV, any CSV with a task column, todo.txt or a pasted list."""
    name = "" if text else file.strip("\"'") or _attached(me)
    data = await me.workspace.read_file(me.scene, name) if name else text.encode()
    existing = await me.all(Todo)
    day_first = dates == "day first" if dates else None
    todos, sheet = await asyncio.to_thread(
        _read, data, name, existing, me.clock, day_first, list_named(list_name)
    )
    origin = f"from {PurePath(name).name or 'your pasted list'}{tally(sheet)}"
    if not todos:
        return Reply(text=f"There is nothing to import {origin}.", rows=problem_rows(sheet))
    if len(existing) + len(todos) > Todo.limit:
        raise Refusal(
            f"You have {count(existing)}, and {len(todos):,} more would pass the limit of "
            f"{Todo.limit:,}. “Clear my done to-dos” makes room."
        )
    done = sum(1 for todo in todos if todo.done_at)
    what = f"{count(todos)}{f' ({done:,} done)' if done else ''} {origin}"
    rows = [*sample(todos, me.clock), *problem_rows(sheet)]
    return Change(f"Import {what}", f"Imported {what}", put=todos, rows=rows, careful=True)


def _attached(me: Me) -> str:
    if len(me.scene.files) == 1:
        return next(iter(me.scene.files))
    raise Refusal(
        "Send me one file at a time, name it as in “import tasks.csv”, "
        "or paste a list on the lines below “import this”.",
        "file",
    )


def _read(
    data: bytes, name: str, existing: list[Todo], clock: Clock, day_first: bool | None, into: str
) -> tuple[list[Todo], Sheet]:
    """The to-dos that are new, so that importing a file twice does no harm."""
    sheet = _sheet(_decode(data), name)
    reading, known, todos = Reading(sheet, clock, day_first), set(map(_identity, existing)), []
    for entry in sheet.entries:
        if not (todo := reading.todo(entry)):
            continue
        todo.list_name = into or todo.list_name
        if _identity(todo) in known:
            sheet.skip(entry.line, "you already have it", todo.text)
        else:
            todos.append(todo)
    return todos, sheet


def _identity(todo: Todo) -> tuple[object, ...]:
    return todo.text, todo.list_name.casefold(), todo.due and todo.due.day, not todo.done_at


def _decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE or max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise Refusal(
            f"I import up to {LARGEST_FILE // 1_000_000} MB and {MOST_LINES:,} lines at a time.",
            "file",
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"That file is not UTF-8 text. {RESAVE}", "file") from None
    if "\0" in text:
        raise Refusal(f"That file holds NUL bytes, so it is not plain text. {RESAVE}", "file")
    return FENCED.sub(r"\1", text)


def _sheet(text: str, name: str) -> Sheet:
    suffix, header = PurePath(name).suffix.lower(), find_header(text)
    if suffix in (".csv", ".tsv"):
        return read_table(text, header or lone_column(text))
    # In a plain list, a line may happen to read "title" or "name, address".
    if header and (len(header.columns) > 1 or (header.line == 1 and header.cells[1:])):
        return read_table(text, header)
    if suffix not in ("", ".txt", ".md", ".text"):
        raise Refusal(f"I import .csv, .tsv, .txt and .md files, not {suffix}.", "file")
    return read_lines(text, name)
