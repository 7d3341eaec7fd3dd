"""Slack and the model are reached through the same proxy, by the same rules."""

import os

import pytest

from righto.proxy import proxy_for
from tests.fakes.loopback import HOST
from tests.fakes.slack import FakeSlack
from tests.office import Office


@pytest.mark.parametrize(
    ("environment", "proxy"),
    [
        ({}, None),
        ({"HTTPS_PROXY": "http://a:1", "ALL_PROXY": "http://b:2"}, "http://a:1"),
        ({"HTTP_PROXY": "http://a:1"}, None),
        ({"all_proxy": "b:2"}, "http://b:2"),
        ({"HTTPS_PROXY": ""}, None),
        ({"HTTPS_PROXY": "http://a:1", "NO_PROXY": "localhost, .example.com"}, None),
    ],
)
def test_the_usual_variables_choose_it(monkeypatch, environment, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert proxy_for("https://api.example.com/v1") == proxy


async def test_no_proxy_exempts_slacks_socket_and_its_reconnection_too():
    async with FakeSlack() as proxy, Office(HTTP_PROXY=proxy.origin, NO_PROXY=HOST) as office:
        slack, ann = office.slack, office.slack.person("Ann")
        [first] = slack.sockets
        await slack.disconnect()
        await slack.until(lambda: slack.sockets and first not in slack.sockets)
        await ann.say("what is 6 * 7")
        await ann.sees("42")
        assert not proxy.calls
