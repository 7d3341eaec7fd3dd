"""Neutral replies on a terminal. People's text is made harmless here, once."""

import re
from pathlib import Path

from rich.console import Console
from rich.text import Text
lazy from rich.markdown import Markdown  # Only a model's prose needs the parser.

from righto_tools.kit import Button, File, Link, Reply, Row

# Escape sequences and direction overrides could rewrite what is on the screen.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Screen:
    """Typing a button's label presses it, so the screen remembers the latest of each."""

    def __init__(self) -> None:
        self.console = Console(highlight=False, soft_wrap=True)
        self.buttons: dict[str, Button] = {}

    def show(self, reply: Reply) -> None:
        console = self.console
        if reply.markdown:
            console.print(Markdown(_safe(reply.text), hyperlinks=False), soft_wrap=False)
            if "?" in reply.text:
                self.buttons = {}  # "Tomorrow" now answers the model, and snoozes nothing.
        elif reply.text:
            console.print(Text(_safe(reply.text), "bold" if reply.asks else ""))
        for row in reply.rows:
            console.print(_row(row))
        saved = _save(reply.file) if reply.file else ""
        for note in filter(None, [reply.footer, _link(reply.link), saved]):
            console.print(Text(_safe(note), "dim"))
        if reply.buttons:
            console.print(Text("  ".join(f"[{_safe(b.label)}]" for b in reply.buttons), "cyan"))
            self.buttons = {_typed(each.label): each for each in reply.buttons}

    def button(self, line: str) -> Button | None:
        return self.buttons.get(_typed(line))


def _typed(label: str) -> str:
    return label.strip("[]…. ").casefold()


def _safe(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def _row(row: Row) -> Text:
    if row.heading:
        return Text(_safe(row.text), "bold")
    notes = "".join(f"  {note}" for note in (row.note, _link(row.link)) if note)
    return Text.assemble("  ", _safe(row.text), (_safe(notes), "dim"))


def _link(link: Link | None) -> str:
    return f"{link.label}: {link.url}" if link else ""


def _save(file: File) -> str:
    """Writes it in the working folder, beside any file that already has its name."""
    name, copies = Path(Path(file.name).name), 1
    path = name
    while path.exists():
        copies += 1
        path = name.with_stem(f"{name.stem}-{copies}")
    try:
        path.write_bytes(file.text.encode())
    except OSError as error:
        return f"I couldn't save {path}: {error.strerror}."
    return f"Saved as {path}"
