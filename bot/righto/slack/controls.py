"""What a button carries to Slack and back: its call, and the place in a message it came from.

Nothing in it is trusted. A press runs as the presser, on the presser's own records.
"""

from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from righto.slack.api import Json
from righto_tools.kit import Button, Call

LONGEST_ID = 255
LONGEST_VALUE = 2000
LONGEST_OPTION = 150
LONGEST_LABEL = 75

_CALL = TypeAdapter(tuple[str, dict[str, Any], tuple[str, ...]])


class Seat(NamedTuple):
    """Where a control sits."""

    owner: str
    message: str
    part: str
    view: Call | None

    def action_id(self, unique: str) -> str:
        head = "|".join([unique, self.owner, self.message, self.part, ""])
        whole = head + (_pack(self.view) if self.view else "")
        return whole if len(whole) <= LONGEST_ID else head


def button(control: Button, action_id: str) -> Json | None:
    """None if its call is too long for Slack, even without what would only fill in its form."""
    call = control.call
    if len(value := _pack(call, control.ask)) > LONGEST_VALUE:
        kept = {name: each for name, each in call.arguments.items() if name not in control.ask}
        value = _pack(Call(tool=call.tool, arguments=kept), control.ask)
    element = {"type": "button", "text": plain(control.label), "action_id": action_id}
    if control.label == "Confirm":
        element["style"] = "primary"
    return {**element, "value": value} if len(value) <= LONGEST_VALUE else None


def menu(controls: list[Button], action_id: str) -> Json | None:
    options = [{"text": plain(c.label), "value": _pack(c.call, c.ask)} for c in controls]
    if len(options) > 5 or any(len(option["value"]) > LONGEST_OPTION for option in options):
        return None
    return {"type": "overflow", "action_id": action_id, "options": options}


def pressed(action: Json) -> tuple[Button, Seat]:
    """Raises ValueError for anything that Righto did not draw."""
    chosen = action.get("selected_option") or action
    _, owner, message, part, view = action.get("action_id", "").split("|", 4)
    call, ask = _unpack(chosen.get("value", ""))
    control = Button(label=chosen.get("text", {}).get("text", "Righto"), call=call, ask=ask)
    return control, Seat(owner, message, part, _unpack(view)[0] if view else None)


def plain(text: str, limit: int = LONGEST_LABEL) -> Json:
    return {"type": "plain_text", "text": text if len(text) <= limit else text[: limit - 1] + "…"}


def _pack(call: Call, ask: tuple[str, ...] = ()) -> str:
    return to_json([call.tool, call.arguments, ask]).decode()


def _unpack(value: str) -> tuple[Call, tuple[str, ...]]:
    tool, arguments, ask = _CALL.validate_json(value)
    return Call(tool=tool, arguments=arguments), ask
