"""Chat Completions, which OpenAI and nearly every other server speak."""

from collections.abc import Sequence

from righto.agent.model.draft import Draft, as_text
from righto.agent.model.errors import broke_off
from righto.agent.model.families import can_skip_reasoning, is_gemini, is_openai_reasoner
from righto.agent.model.messages import Json, Message, ToolCall
from righto.agent.model.replay import is_object

PATH = "/chat/completions"

# Gemini signs the first call of each step, and takes this in place of that for calls it never made.
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def request(
    name: str, system: str, messages: Sequence[Message], tools: Sequence[Json], max_tokens: int
) -> Json:
    body: Json = {
        "model": name,
        "stream": True,
        "stream_options": {"include_usage": True},
        # OpenAI's models refuse the older name, and Ollama knows no other.
        "max_completion_tokens" if is_openai_reasoner(name) else "max_tokens": max_tokens,
    }
    if can_skip_reasoning(name):
        body["reasoning_effort"] = "none"
    if tools:
        body["tools"] = [{"type": "function", "function": tool} for tool in tools]
    body["messages"] = [{"role": "system", "content": system}]
    body["messages"] += [_message(message, name) for message in messages]
    return body


def _message(message: Message, model: str) -> Json:
    sent: Json = {"role": message.role, "content": message.text}
    if message.role == "tool":
        sent["tool_call_id"] = message.call_id
    if message.calls:
        sent["content"] = message.text or None
        sent["tool_calls"] = [_call(call) for call in message.calls]
        if is_gemini(model):
            sent["tool_calls"][0].setdefault("extra_content", UNSIGNED)
    return sent


def _call(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": call.arguments}
    extra = {"extra_content": call.extra} if call.extra else {}
    return {"id": call.id, "type": "function", "function": function, **extra}


def read_whole(body: Json, draft: Draft) -> None:
    choice = body["choices"][0]
    _read_text(choice["message"], draft)
    draft.calls = [_new_call(call) for call in choice["message"].get("tool_calls") or ()]
    _finish(choice.get("finish_reason") or "stop", draft)
    draft.count(body.get("usage"))


def read_event(chunk: Json, draft: Draft) -> None:
    if chunk.get("error"):
        raise broke_off()
    for choice in chunk.get("choices") or ():
        delta = choice.get("delta") or {}
        _read_text(delta, draft)
        for fragment in delta.get("tool_calls") or ():
            _read_fragment(fragment, draft)
        if reason := choice.get("finish_reason"):
            _finish(reason, draft)
    draft.count(chunk.get("usage"))


def _read_text(message: Json, draft: Draft) -> None:
    if text := message.get("content") or message.get("refusal"):
        draft.write(text)


def _finish(reason: str, draft: Draft) -> None:
    if reason in ("error", "abort"):
        raise broke_off()
    draft.finished = True
    # Gemini adds its own reason after "content_filter".
    draft.cut_short |= reason.startswith(("length", "content_filter"))


def _new_call(call: Json) -> ToolCall:
    function = call.get("function") or {}
    return ToolCall(
        id=call.get("id") or "",
        name=function.get("name") or "",
        arguments=as_text(function.get("arguments")),
        extra=call.get("extra_content"),
    )


def _read_fragment(fragment: Json, draft: Draft) -> None:
    part, index = _new_call(fragment), fragment.get("index")
    call = draft.by_index.get(index)
    if call is None or _starts_another(part, call):
        draft.by_index[index] = part
        draft.calls.append(part)
    else:
        call.id = call.id or part.id
        call.name = call.name or part.name
        call.extra = call.extra or part.extra
        call.arguments += part.arguments


def _starts_another(part: ToolCall, call: ToolCall) -> bool:
    """Gemini gives calls no index and some Ollama versions give all the same one."""
    if not (part.name and call.name):
        return False
    if part.name != call.name or (part.id and part.id != call.id):
        return True
    return bool(part.arguments.strip()) and is_object(call.arguments)
