"""The real `righto slack` process on a real Redis, between a fake Slack, model and weather."""

import pytest
import pytest_asyncio

from tests.office import Office


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with Office() as office:
        yield office


@pytest.fixture
def office(shared_office):
    """One worker for a whole module. Tests stay apart by using people of their own."""
    yield shared_office
    shared_office.slack.recover()
    shared_office.check()


@pytest.fixture
def slack(office):
    return office.slack


@pytest.fixture
def model(office):
    return office.model


@pytest.fixture
def ann(slack):
    return slack.person("Ann", tz="America/New_York")


@pytest.fixture
def bob(slack):
    return slack.person("Bob", tz="Europe/London", locale="en-GB")


@pytest.fixture
def general(slack, ann, bob):
    return slack.channel("general", members=[ann, bob])
