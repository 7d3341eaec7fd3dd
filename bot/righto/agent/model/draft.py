"""An answer while it arrives."""

import re
from dataclasses import dataclass, field, replace

from pydantic_core import to_json

from righto.agent.model.messages import Answer, Json, Message, ToolCall
from righto.agent.model.replay import claim_id

BYTES_PER_TOKEN = 4
REPEATS = 3
WRITTEN_CALLS = re.compile(r"(?:[a-z_]+\(.*\n)++.*")


@dataclass
class Draft:
    text: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    by_index: dict[int | None, ToolCall] = field(default_factory=dict)
    reasoning: list[Json] = field(default_factory=list)
    tokens: int = 0
    finished: bool = False
    cut_short: bool = False
    _opening: str = ""

    def write(self, delta: str) -> None:
        """Add text, holding back its opening until that is known not to be a <think> block."""
        if self.text:
            self.text += delta
            return
        self._opening = (self._opening + delta).lstrip().removeprefix("</think>").lstrip()
        while self._opening.startswith("<think>"):
            _, closed, rest = self._opening.partition("</think>")
            if not closed:
                return
            self._opening = rest.lstrip()
        if not any(tag.startswith(self._opening) for tag in ("<think>", "</think>")):
            self.text = self._opening

    @property
    def goes_round(self) -> bool:
        """Whether it keeps making one call, as a small model may until its tokens run out."""
        whole = [(call.name, call.arguments) for call in self.calls[-REPEATS - 1 : -1]]
        return len(whole) == REPEATS and len(set(whole)) == 1

    @property
    def writes_round(self) -> bool:
        """The same, of a model that writes its calls as lines of text."""
        lines = self.text.split("\n")[:-1] if WRITTEN_CALLS.fullmatch(self.text) else []
        return bool(lines) and lines.count(lines[-1]) >= REPEATS

    def cut_off(self) -> Draft:
        """Without the call that it had begun."""
        if self.calls:
            return replace(self, calls=self.calls[:-1])
        return replace(self, text=self.text.rpartition("\n")[0])

    def count(self, usage: Json | None) -> None:
        if usage:
            self.tokens = int(usage.get("total_tokens") or 0)

    def answer(self, request_size: int, taken_ids: set[str]) -> Answer:
        # Even the whole calls of an unfinished step are only a part of what the model meant.
        calls = [] if self.cut_short else self.calls
        for call in calls:
            call.id = claim_id(call.id, taken_ids)
            call.arguments = call.arguments.strip() or "{}"
        message = Message(
            role="assistant", text=self.text.rstrip(), calls=calls, extra=self.reasoning or None
        )
        size = request_size + len(self.text) + sum(len(call.arguments) for call in self.calls)
        tokens = self.tokens if self.tokens > 0 else size // BYTES_PER_TOKEN
        return Answer(message, tokens, self.cut_short)


def as_text(arguments: object) -> str:
    """A call's arguments as a string; some servers send them already parsed."""
    if arguments is None:
        return ""
    return arguments if isinstance(arguments, str) else to_json(arguments).decode()
