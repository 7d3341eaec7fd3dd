"""What people look at: messages and views, each as it was at one moment."""

import time
from dataclasses import dataclass, field
from functools import cached_property

from tests.fakes.slack import markup
from tests.fakes.slack.blocks import elements


@dataclass(frozen=True)
class Control:
    """A button, or one option of a menu. `row` is the text beside or above it."""

    label: str
    row: str
    action: dict


class Surface:
    @cached_property
    def controls(self):
        found, row = [], ""
        for block in self.blocks:
            if block["type"] in ("section", "header", "markdown"):
                row = markup.reading([block])
            for element in elements(block) if block["type"] in ("section", "actions") else ():
                action = {"block_id": block["block_id"]}
                action |= {key: element.get(key) for key in ("type", "action_id")}
                if element["type"] == "button":
                    own = {key: element[key] for key in ("text", "value") if key in element}
                    found.append(Control(_label(element), row, action | own))
                for option in element.get("options", ()):
                    chosen = {"selected_option": option}
                    if element["type"] == "checkboxes":
                        chosen = {"selected_options": [option]}
                    found.append(Control(_label(option), row, action | chosen))
        return found

    @property
    def buttons(self):
        """The labels of its buttons and menu options."""
        return [control.label for control in self.controls]

    def control(self, label, row=None):
        """The one control with this label. `row` is words of its row, or an index."""
        near = [each for each in self.controls if markup.matches(each.label, [label])]
        found = [each for each in near if each.label.casefold() == label.casefold()] or near
        if isinstance(row, int):
            found = found[row:][:1]
        elif row is not None:
            found = [each for each in found if markup.matches(each.row, [row])]
        assert len(found) == 1, f"{len(found)} controls match {label!r} (row {row!r}) in {self!r}"
        return found[0]


def _label(element):
    return markup.unescape(element["text"]["text"])


@dataclass(frozen=True, eq=False, repr=False)
class Message(Surface):
    """One version of a message. It does not change; `now` is the latest version."""

    channel: object
    ts: str
    user: str
    fallback: str  # The top-level `text`, as sent.
    blocks: list = field(default_factory=list)
    thread: str | None = None
    only_for: object = None
    from_bot: bool = True
    metadata: dict | None = None
    files: tuple = ()
    link_names: bool = False
    previews: bool = True
    edits: int = 0
    at: float = field(default_factory=time.time)

    @cached_property
    def text(self):
        return markup.reading(self.blocks) if self.blocks else markup.unescape(self.fallback)

    @property
    def ephemeral(self):
        return self.only_for is not None

    @property
    def public(self):
        """Whether anyone but one person can see it."""
        return not self.ephemeral and self.channel.kind != "im"

    @property
    def notifies(self):
        return markup.notified(self.fallback, self.blocks, self.link_names)

    @property
    def unfurls(self):
        return self.previews and not self.ephemeral and markup.has_link(self.fallback, self.blocks)

    @property
    def now(self):
        """The latest version, or None if it was deleted."""
        return self.channel.by_ts.get(self.ts)

    def as_json(self, all_metadata=True):
        body = {"type": "message", "user": self.user, "ts": self.ts, "text": self.fallback}
        replies = self.channel.threads.get(self.ts)
        optional = {
            "bot_id": self.from_bot and self.channel.slack.bot_id,
            "blocks": self.blocks,
            "thread_ts": self.thread or (replies and self.ts),
            "reply_count": replies and len(replies),
            "edited": self.edits and {"user": self.user, "ts": f"{self.at:.6f}"},
            "files": [file.as_json() for file in self.files],
            "subtype": self.files and not self.from_bot and "file_share",
            "metadata": self.metadata
            and (self.metadata if all_metadata else {"event_type": self.metadata["event_type"]}),
        }
        return body | {key: value for key, value in optional.items() if value}

    def __repr__(self):
        where = self.channel.name + " thread" * bool(self.thread) + " ephemeral" * self.ephemeral
        return f"<{where}: {self.text!r} {self.buttons or ''}>"


@dataclass(frozen=True, eq=False, repr=False)
class View(Surface):
    """A Home tab or a form."""

    body: dict
    at: float = field(default_factory=time.time)

    @property
    def blocks(self):
        return self.body["blocks"]

    @property
    def title(self):
        return self.body.get("title", {}).get("text", "")

    @cached_property
    def text(self):
        return markup.reading(self.blocks)

    @property
    def inputs(self):
        return [block for block in self.blocks if block["type"] == "input"]

    @property
    def fields(self):
        """What each input holds at first, by block id."""
        return {block["block_id"]: _initial(block["element"]) for block in self.inputs}

    def filled(self, answers):
        """The form's `state.values`. An answer is named by its block id, action id or label."""
        left, values = dict(answers), {}
        for block in self.inputs:
            element, label = block["element"], block["label"]["text"]
            names = (block["block_id"], element["action_id"], label.lower().replace(" ", "_"))
            name = next((name for name in names if name in left), None)
            answer = left.pop(name) if name else _initial(element)
            assert answer or block.get("optional"), f"Slack would not submit {label!r} empty"
            state = {"type": element["type"], **_state(element, answer)}
            values[block["block_id"]] = {element["action_id"]: state}
        assert not left, f"no field {list(left)} among {list(self.fields)}"
        return values

    def __repr__(self):
        return f"<{self.title or 'Home'}: {self.text!r} {self.buttons or ''}>"


def _initial(element):
    if "initial_option" in element:
        return _label(element["initial_option"])
    if "initial_options" in element:
        return [_label(option) for option in element["initial_options"]]
    return (
        element.get("initial_value") or element.get("initial_date") or element.get("initial_time")
    )


def _state(element, answer):
    options = {_label(option): option for option in element.get("options", ())}
    match element["type"]:
        case "plain_text_input":
            assert len(answer or "") <= element.get("max_length", 3000), "Slack would not submit it"
            return {"value": answer or None}
        case "checkboxes":
            return {"selected_options": [options[label] for label in answer or ()]}
        case "datepicker" | "timepicker" as kind:
            return {f"selected_{kind[:4]}": answer}
    return {"selected_option": options[answer] if answer else None}
