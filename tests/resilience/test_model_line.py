"""The line to the model server: however a stream is cut up, and through a proxy."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.model import Message, Model, ModelError
from righto.agent.model.events import LARGEST, Events
from tests.fakes.loopback import HOST
from tests.fakes.model import FakeModel, says

LINES = [": ping", "", "event: a", "data: é 1", "", "", "data:2", "id: data: 7", "data:  3", "", ""]


async def ask(url):
    model = Model("m", api_key="", base_url=url, api=None, timeout=5, max_tokens=9)
    try:
        return (await model.ask("", [Message(role="user", text="hi")], [])).message.text
    finally:
        await model.close()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["\n", "\r\n", "\r"]), st.integers(1, 80))
def test_events_are_the_same_however_they_are_ended_and_cut(ending, size):
    stream, events = ending.join(LINES).encode(), Events()
    chunks = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [data for chunk in chunks for data in events.read(chunk)] == ["é 1", "2\n 3"]


def test_an_event_without_end_is_refused():
    with pytest.raises(ModelError, match="broke off"):
        Events().read(b"data: " + b"x" * LARGEST)


async def test_an_address_with_a_login_is_refused_with_the_reason():
    async with FakeModel() as server:
        with pytest.raises(ModelError, match="holds a login"):
            await ask(server.url.replace("//", "//ann:secret@"))


async def test_the_environments_proxy_is_used_unless_the_server_is_exempt(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    async with FakeModel() as server, FakeModel() as proxy:
        server.otherwise(says("Direct."))
        proxy.otherwise(says("Relayed."))
        monkeypatch.setenv("http_proxy", proxy.origin.removeprefix("http://"))
        assert await ask(server.url) == "Relayed."
        monkeypatch.setenv("no_proxy", HOST)
        assert await ask(server.url) == "Direct."
