"""The Responses API, the only one over which OpenAI's larger models call tools."""

from collections.abc import Iterator, Sequence

from righto.agent.model.draft import Draft, as_text
from righto.agent.model.errors import broke_off
from righto.agent.model.families import can_skip_reasoning, is_openai_reasoner
from righto.agent.model.messages import Json, Message, ToolCall

PATH = "/responses"


def request(
    name: str, system: str, messages: Sequence[Message], tools: Sequence[Json], max_tokens: int
) -> Json:
    body: Json = {"model": name, "stream": True, "store": False, "max_output_tokens": max_tokens}
    if can_skip_reasoning(name):
        body["reasoning"] = {"effort": "none"}
    elif is_openai_reasoner(name):
        body["include"] = ["reasoning.encrypted_content"]
    if tools:
        body["tools"] = [{"type": "function", **tool, "strict": False} for tool in tools]
    return body | {"instructions": system, "input": list(_items(messages))}


def _items(messages: Sequence[Message]) -> Iterator[Json]:
    asked = max((at for at, message in enumerate(messages) if message.role == "user"), default=0)
    for at, message in enumerate(messages):
        if message.role == "tool":
            output = {"call_id": message.call_id, "output": message.text}
            yield {"type": "function_call_output", **output}
            continue
        # Only this turn's reasoning: older items are refused once the model or the key changes.
        if at > asked:
            yield from message.extra or ()
        if message.text or message.role == "user":
            yield {"type": "message", "role": message.role, "content": message.text}
        for call in message.calls:
            function = {"name": call.name, "arguments": call.arguments}
            yield {"type": "function_call", "call_id": call.id, **function}


def read_whole(response: Json, draft: Draft) -> None:
    if response.get("error") or response.get("status") in ("failed", "cancelled"):
        raise broke_off()
    if not (draft.calls or draft.reasoning):
        for item in response["output"]:
            _read_item(item, draft)
    if not draft.text:
        for item in response["output"]:
            for part in item["content"] if item["type"] == "message" else ():
                draft.write(part.get("text") or part.get("refusal") or "")
    draft.finished = True
    draft.cut_short |= response.get("status") == "incomplete"
    draft.count(response.get("usage"))


def read_event(event: Json, draft: Draft) -> None:
    match event.get("type", "error"):
        case "response.output_text.delta" | "response.refusal.delta":
            draft.write(event["delta"])
        case "response.output_item.done":
            _read_item(event["item"], draft)
        case "response.completed" | "response.incomplete" as kind:
            status = kind.removeprefix("response.")
            read_whole({"status": status, "output": []} | event["response"], draft)
        case "response.failed" | "error":
            raise broke_off()


def _read_item(item: Json, draft: Draft) -> None:
    if item["type"] == "function_call":
        arguments = as_text(item.get("arguments"))
        call_id = item.get("call_id") or ""
        draft.calls.append(ToolCall(id=call_id, name=item["name"], arguments=arguments))
        draft.cut_short |= item.get("status") == "incomplete"
    # Nothing is stored at the provider, so reasoning without its content cannot be sent back.
    elif item["type"] == "reasoning" and item.get("encrypted_content"):
        kept = ("type", "id", "summary", "encrypted_content")
        draft.reasoning.append({key: item[key] for key in kept if key in item})
