"""The line to the model server: however a stream is cut up, through a proxy, and over TLS."""

import os
import ssl
from contextlib import asynccontextmanager

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer as Loopback
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.model import Message, Model, ModelError
from righto.agent.model.events import LARGEST, Events
from tests.fakes.loopback import HOST
from tests.fakes.model import FakeModel, says
from tests.office import Office

LINES = [": ping", "", "event: a", "data: é 1", "", "", "data:2", "id: data: 7", "data:  3", "", ""]


async def ask(url):
    model = Model("m", api_key="", base_url=url, api=None, timeout=5, max_tokens=9)
    try:
        return (await model.ask("", [Message(role="user", text="hi")], [])).message.text
    finally:
        await model.close()


@asynccontextmanager
async def over_tls(model, certificate):
    """The https address of a fake model."""
    context, app = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), web.Application()
    certificate.configure_cert(context)
    app.add_routes(model.routes())
    server = Loopback(app, host=HOST)
    await server.start_server(ssl=context)
    async with server:
        yield str(server.make_url("/v1"))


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


async def test_a_server_that_no_known_authority_vouches_for_is_told_nothing():
    model = FakeModel()
    async with over_tls(model, trustme.CA().issue_cert(HOST)) as url:
        with pytest.raises(ModelError, match="certificate is not trusted"):
            await ask(url)
    assert not model.requests


@pytest.mark.parametrize(
    ("name", "answer"), [(HOST, "Between us."), ("model.example", "certificate is not trusted")]
)
async def test_a_trusted_certificate_must_be_for_that_server(tmp_path, name, answer):
    model, authority = FakeModel(), trustme.CA()
    model.otherwise(says("Between us."))
    authority.cert_pem.write_to_path(trusted := tmp_path / "ca.pem")
    async with (
        over_tls(model, authority.issue_cert(name)) as url,
        Office(OPENAI_BASE_URL=url, SSL_CERT_FILE=str(trusted)) as office,
    ):
        ann = office.slack.person("Ann")
        await ann.say("how was your weekend?")
        await ann.sees(answer)
    assert bool(model.requests) == (name == HOST)
