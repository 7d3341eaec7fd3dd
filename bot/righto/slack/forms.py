"""A form asks for some of a tool's parameters, and then presses its button."""

from typing import Any

from righto.jobs import Press
from righto.slack.api import Json
from righto.slack.controls import plain
from righto_tools.kit import Button, Call, Tool

CALLBACK = "righto_form"
LONGEST_INPUT = 3000
CARRIED = {"person", "address", "place", "conversation", "scene", "message", "part", "call", "view"}


def modal(button: Button, tool: Tool, press: Press) -> Json:
    given = button.call.arguments
    fixed = {name: value for name, value in given.items() if name not in button.ask}
    waiting = press.model_copy(update={"call": Call(tool=tool.name, arguments=fixed)})
    return {
        "type": "modal",
        "callback_id": CALLBACK,
        "title": plain(button.label.rstrip("…"), 24),
        "submit": plain("Save"),
        "close": plain("Cancel"),
        "private_metadata": waiting.model_dump_json(include=CARRIED, exclude_defaults=True),
        "blocks": [_input(tool, name, given) for name in button.ask],
    }


def submitted(view: Json, person: str) -> Press:
    press = Press.model_validate_json(view["private_metadata"])
    press.person = person
    for name, inputs in view["state"]["values"].items():
        press.call.arguments[name] = inputs[name].get("value") or ""
    return press


def errors(view: Json, field: str, reason: str) -> Json:
    fields = list(view["state"]["values"])
    return {field if field in fields else fields[0]: reason[:2000]}


def _input(tool: Tool, name: str, given: dict[str, Any]) -> Json:
    field, initial = tool.parameters.model_fields[name], str(given.get(name) or "")
    element = {"type": "plain_text_input", "action_id": name, "multiline": name == "text"}
    block = {
        "type": "input",
        "block_id": name,
        "label": plain(name.replace("_", " ").capitalize()),
        "optional": not field.is_required(),
        "element": element,
    }
    if 0 < len(initial) <= LONGEST_INPUT:
        element["initial_value"] = initial
    keeps = "item" in given and not field.is_required() and not initial
    if hints := list(filter(None, [field.description, "Leave blank to keep it" if keeps else ""])):
        block["hint"] = plain(". ".join(hints), 2000)
    return block
