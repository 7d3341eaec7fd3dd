"""Replies are neutral: plain text, rows and buttons that each front end renders and escapes."""

from typing import Any

from pydantic import BaseModel, Field


class Call(BaseModel):
    """A tool's name and its arguments. Everything that a person does becomes one."""

    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class Button(BaseModel):
    """Makes a call when pressed, after a form for the parameters in `ask` if there are any."""

    label: str
    call: Call
    ask: tuple[str, ...] = ()


def button(label: str, tool: str, /, ask: tuple[str, ...] = (), **arguments: Any) -> Button:
    """A button. Keep its arguments to keys and short values: Slack's menus carry few bytes."""
    return Button(label=label, call=Call(tool=tool, arguments=arguments), ask=ask)


class Link(BaseModel):
    label: str
    url: str


class File(BaseModel):
    name: str
    text: str


class Row(BaseModel):
    """One line of a list, with a quieter `note` after it and up to five controls."""

    text: str
    note: str = ""
    heading: bool = False
    link: Link | None = None
    buttons: list[Button] = Field(default_factory=list)


class Reply(BaseModel):
    """What the person sees.

    `view` is the call that draws this reply afresh after one of its buttons changed something.
    `foreign` marks words that someone other than the person wrote. `aside` is for the model
    alone, and a reply with nothing else shows nothing. Righto sets `markdown` on the model's prose
    and `asks` on cards.
    """

    text: str = ""
    rows: list[Row] = Field(default_factory=list)
    footer: str = ""
    link: Link | None = None
    buttons: list[Button] = Field(default_factory=list)
    file: File | None = None
    view: Call | None = None
    markdown: bool = False
    asks: bool = False
    foreign: bool = False
    aside: str = ""

    @property
    def empty(self) -> bool:
        return not (self.text or self.rows or self.file)

    def plain(self) -> str:
        """The words alone, as the model reads them."""
        rows = (f"{row.text} ({row.note})" if row.note else row.text for row in self.rows)
        return "\n".join(filter(None, [self.text, *rows, self.footer, self.aside]))
