"""Turn stored history into history that the strictest server accepts.

It may have been cut anywhere, made by code, or written by a model that got things wrong.
"""

import re
from collections.abc import Sequence
from itertools import count

from pydantic_core import from_json

from righto.agent.model.messages import Message, ToolCall

NO_RESULT = Message(role="tool", text="(No result.)")
CALL_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
NOT_IN_A_NAME = re.compile(r"[^\w-]", re.ASCII)


def replay(history: Sequence[Message]) -> list[Message]:
    """Open with a user message, and follow each well-formed call with exactly one result."""
    sent: list[Message] = []
    ids: set[str] = set()
    for at, message in enumerate(history):
        if message.role == "user":
            sent.append(message)
        elif message.role == "assistant" and (message.text or message.calls):
            if not sent:
                sent.append(Message(role="user", text="(The conversation begins.)"))
            # Gemini and several chat templates refuse two assistant messages in a row.
            if sent[-1].role == "assistant":
                text = "\n\n".join(filter(None, (sent.pop().text, message.text)))
                message = message.model_copy(update={"text": text})
            calls = [_well_formed(call, ids) for call in message.calls]
            sent.append(_with(message, calls=calls))
            for call, result in zip(calls, _results(history, at), strict=True):
                sent.append(_with(result, text=result.text or "(Empty.)", call_id=call.id))
    return sent


def claim_id(wanted: str, taken: set[str]) -> str:
    """Add to `taken`, and return, the wanted call id or else one that is valid and free."""
    if wanted in taken or not CALL_ID.fullmatch(wanted):
        # Nine letters and digits, the only form that Mistral's templates accept.
        wanted = next(made for n in count(len(taken)) if (made := f"call{n:05}") not in taken)
    taken.add(wanted)
    return wanted


def is_object(arguments: str) -> bool:
    try:
        return isinstance(from_json(arguments, allow_inf_nan=False), dict)
    except ValueError:
        return False


def _well_formed(call: ToolCall, ids: set[str]) -> ToolCall:
    return _with(
        call,
        id=claim_id(call.id, ids),
        name=NOT_IN_A_NAME.sub("_", call.name)[:64] or "unnamed",
        arguments=call.arguments if is_object(call.arguments) else "{}",
    )


def _with[M: (Message, ToolCall)](stored: M, **fields: object) -> M:
    """Nearly all of history is right as it is, and needs no copy."""
    return stored if fields.items() <= vars(stored).items() else stored.model_copy(update=fields)


def _results(history: Sequence[Message], at: int) -> list[Message]:
    """The result of each call of the message at this position."""
    found: dict[str, list[Message]] = {}
    for message in history[at + 1 :]:
        if message.role != "tool":
            break
        found.setdefault(message.call_id, []).append(message)
    return [(found.get(call.id) or [NO_RESULT]).pop(0) for call in history[at].calls]
