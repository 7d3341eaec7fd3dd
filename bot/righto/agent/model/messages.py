"""A conversation with a model, in a form that is the same for every provider."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

Json = dict[str, Any]


class ToolCall(BaseModel):
    """A request to run a tool. `arguments` is as the model wrote it, perhaps broken JSON."""

    id: str
    name: str
    arguments: str
    extra: Json | None = None  # What the provider wants back, such as Gemini's signature.


class Message(BaseModel):
    """One entry of the history. A tool's result names its call in `call_id`."""

    role: Literal["user", "assistant", "tool"]
    text: str = ""
    calls: list[ToolCall] = Field(default_factory=list)
    call_id: str = ""
    extra: list[Json] | None = None  # Reasoning items, which the Responses API wants back.


@dataclass(frozen=True)
class Answer:
    """The model's next message and what it cost. One that was cut short holds no calls."""

    message: Message
    tokens: int
    cut_short: bool
