"""The model client, against each provider's dialect and each way to fail."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.model import DEFAULT_MODEL, Message, Model, ModelError, ToolCall
from righto.agent.model.draft import Draft
from tests.fakes.model import FakeModel, breaks_off, calls, fails, hangs, in_turn, nonsense, says

SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}}
TOOLS = [{"name": "add_todo", "description": "Add a to-do.", "parameters": SCHEMA}]
HI = [Message(role="user", text="hi")]
SETUPS = [
    ("openai", DEFAULT_MODEL, "chat"),
    ("openai", DEFAULT_MODEL, "responses"),
    ("openai", "gpt-6-astra", "responses"),
    ("ollama", "qwen3", None),
    ("llama.cpp", "local", None),
    ("llama.cpp", "local", "responses"),
    ("vllm", "Qwen/Qwen3-8B", None),
    ("gemini", "gemini-flash-latest", None),
]
both_apis = pytest.mark.parametrize("api", ["chat", "responses"])
every_setup = pytest.mark.parametrize(("dialect", "name", "api"), SETUPS)


@pytest.fixture
async def server():
    async with FakeModel() as server:
        yield server


@asynccontextmanager
async def connect(server, name=DEFAULT_MODEL, **changes):
    usual = {"api_key": "", "base_url": server.url, "api": None, "timeout": 20, "max_tokens": 500}
    model = Model(name, **usual | changes)
    try:
        yield model
    finally:
        await model.close()


async def ask(server, messages=HI, on_text=None, **changes):
    async with connect(server, **changes) as model:
        return await model.ask("Be brief.", messages, TOOLS, on_text)


async def failure(server, **changes):
    with pytest.raises(ModelError) as raised:
        await ask(server, **changes)
    return raised.value


def collector():
    heard = []

    async def hear(text):
        heard.append(text)

    return heard, hear


def stream(*deltas):
    chunks = [{"choices": [{"delta": delta}]} for delta in deltas]
    events = [*map(json.dumps, chunks), "[DONE]"]
    body = ": keep-alive\r\n\r\n" + "".join(f"data:{event}\r\n\r\n" for event in events)
    return nonsense(body, "text/event-stream")


@every_setup
@pytest.mark.parametrize("streams", [True, False])
async def test_a_turn_with_parallel_calls(server, dialect, name, api, streams):
    server.dialect, server.streams = dialect, streams
    wanted = [{"text": "oat milk, the barista kind"}, {"text": "œufs"}]
    server.on(
        "hi", calls(*[("add_todo", each) for each in wanted]), says("All\u2028set.", tokens=9)
    )
    heard, hear = collector()

    first = (await ask(server, name=name, api=api)).message
    assert [json.loads(call.arguments) for call in first.calls] == wanted
    stored = Message.model_validate_json(first.model_dump_json())
    results = [Message(role="tool", text=f"ok {c.id}", call_id=c.id) for c in first.calls]
    second = await ask(server, [*HI, stored, *results], hear, name=name, api=api)

    assert second.message.text == "".join(heard) == "All\u2028set."
    assert (second.tokens, second.cut_short) == (9, False)
    assert len(set(server.requests[1].results)) == 2
    assert bool(server.requests[1].turn[0].reasoning) == (name == "gpt-6-astra")


@every_setup
async def test_any_piece_of_an_untidy_history_makes_a_valid_request(server, dialect, name, api):
    server.dialect = dialect
    server.otherwise(*["Fine."] * 4)
    broken = ToolCall(id="1", name="add todo!", arguments='{"text": "mi')
    long_id = ToolCall(id="x" * 60, name="add_todo", arguments="[]")
    history = [
        Message(role="assistant", text="Time to stretch."),
        Message(role="assistant", calls=[broken, broken, long_id]),
        *[Message(role="tool", text="Failed.", call_id=id) for id in ("1", "1", long_id.id)],
        Message(role="assistant"),
        Message(role="user", text="/todo list"),
        Message(role="assistant", calls=[broken]),
        Message(role="tool", call_id="1"),
    ]
    async with connect(server, name, api=api) as model:
        for cut in range(len(history)):
            for messages in (history[cut:] + HI, HI + history[:cut], history[:cut] + HI):
                assert (await model.ask("", messages, [])).message.text == "Fine."
    assert server.violations == []


async def test_ids_are_made_up_where_they_are_missing_or_repeated(server):
    call = {"id": "same", "function": {"name": "add_todo", "arguments": {"text": "a"}}}
    bare = {"function": {"name": "list_todos"}}
    server.on("hi", stream({"tool_calls": [call, call]}, {"tool_calls": [bare]}))
    earlier = Message(role="assistant", calls=[ToolCall(id="same", name="x", arguments="{}")])
    answer = await ask(server, [earlier, *HI])
    assert [call.arguments for call in answer.message.calls] == ['{"text":"a"}'] * 2 + ["{}"]
    assert len({call.id for call in answer.message.calls} - {"same", ""}) == 3
    assert answer.tokens > 0


@both_apis
@pytest.mark.parametrize("reason", ["length", "content_filter"])
async def test_an_answer_that_was_cut_short_has_no_calls(server, api, reason):
    server.on("hi", calls(("add_todo", '{"text": "mi'), text="Adding", cut=reason))
    answer = await ask(server, api=api)
    assert (answer.cut_short, answer.message.text, answer.message.calls) == (True, "Adding", [])


@both_apis
async def test_text_is_passed_on_as_it_comes_without_the_thinking(server, api):
    heard, ended = [], asyncio.Event()

    async def hear(text):
        heard.append(text)
        ended.set()

    server.on("hi", says("<think>Say hello.</think>\n\nHello <think> tag", finish_after=ended))
    answer = await ask(server, on_text=hear, api=api)
    assert answer.message.text == "".join(heard) == "Hello <think> tag"


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("<think>/ \n", max_size=20), st.integers(1, 9))
def test_thinking_is_hidden_however_the_stream_is_split(thought, size):
    text, draft = f"\n<think>{thought.replace('</think>', '')}</think>\n<b> is bold", Draft()
    for at in range(0, len(text), size):
        draft.write(text[at : at + size])
    assert draft.text == "<b> is bold"


@both_apis
async def test_failures_name_a_setting_and_quote_nothing(server, api):
    secret = "sk-secret-words"
    for step, setting in [
        (fails(401, secret), "OPENAI_API_KEY"),
        (fails(429, secret, "insufficient_quota"), "OPENAI_API_KEY"),
        (fails(404, f"model {secret} not found"), "RIGHTO_MODEL"),
        (fails(400, f"{secret} does not support tools"), "RIGHTO_MODEL"),
        (fails(404, secret), "OPENAI_BASE_URL"),
        (nonsense(secret), "OPENAI_BASE_URL"),
        (nonsense("[]", "application/json"), "OPENAI_BASE_URL"),
        (nonsense('{"choices": [], "output": 3}', "application/json"), "OPENAI_BASE_URL"),
        (nonsense(f"data: {secret}\n\n", "text/event-stream"), "OPENAI_BASE_URL"),
    ]:
        server.requests.clear()
        server.on("hi", step)
        error = await failure(server, api=api)
        assert (error.setting, secret in str(error), len(server.requests)) == (setting, False, 1)


async def test_wrong_settings_are_named(server):
    assert (await failure(server, name="gpt-6-astra")).setting == "RIGHTO_MODEL_API"
    assert (await failure(server, api_key="sk-“pasted”")).setting == "OPENAI_API_KEY"
    for url in ("127.0.0.1/v1", "http://[/v1", f"{server.origin}/wrong"):
        assert (await failure(server, base_url=url)).setting == "OPENAI_BASE_URL"


@both_apis
async def test_a_passing_failure_is_tried_once_more(server, api):
    for trouble in (fails(429), breaks_off("Hel")):
        server.on("hi", in_turn(trouble, says("Hello")))
        assert (await ask(server, api=api)).message.text == "Hello"
    server.on("hi", fails(503))
    assert "503" in str(await failure(server, api=api))
    assert len(server.requests) == 6


async def test_text_that_was_shown_is_not_started_again(server):
    server.on("hi", in_turn(breaks_off("Hel"), says("Hello")))
    heard, hear = collector()
    assert "broke off" in str(await failure(server, on_text=hear))
    assert heard == ["Hel"]


async def test_a_server_that_hangs_dies_or_is_down(server):
    async def die(text):
        server.down()

    for step in (hangs(), says("Hel", finish_after=asyncio.Event())):
        server.on("hi", step)
        assert "did not answer" in str(await failure(server, timeout=0.1))
    assert "broke off" in str(await failure(server, on_text=die))
    assert "could not be reached" in str(await failure(server))


async def test_people_do_not_queue_for_a_connection(server):
    # More than aiohttp's default cap, and few enough for a low limit on open files.
    people, everyone_asked = 110, asyncio.Event()
    server.on("hi", says("Hello", after=everyone_asked))
    async with connect(server) as model:
        answers = asyncio.gather(*(model.ask("", HI, []) for _ in range(people)))
        await server.asked("hi", times=people)
        everyone_asked.set()
        assert {answer.message.text for answer in await answers} == {"Hello"}
