"""Zones, locales and dates in words."""

from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

import pytest

from righto_tools.when import day_first, find_zone, say_day, say_moment
from tests.when.test_one_offs import NOW, table

ZONES = """
    europe/LONDON | Europe/London
    America/Port-au-Prince | America/Port-au-Prince
    new york | America/New_York
    São Paulo | America/Sao_Paulo
    est | America/New_York
    Pacific Standard Time | America/Los_Angeles
    CET | Europe/Paris
    Japan | Asia/Tokyo
    the UK | Europe/London
    UTC | UTC
    gmt-8 | Etc/GMT+8
    UTC+5:30 | Asia/Kolkata
"""


@pytest.mark.parametrize(("name", "key"), table(ZONES))
def test_a_zone_is_found_and_its_key_reopens_it(name, key):
    assert find_zone(name) is ZoneInfo(key)


@pytest.mark.parametrize("name", ["", "Narnia", "Australia", "UTC+15", "../zone.tab", "x" * 9999])
def test_no_zone_is_guessed(name):
    assert find_zone(name) is None


def test_locales_order_their_dates():
    locales = ["en-US", "en-GB", "de-DE", "ja-JP", "pt_BR", "zh-CN", ""]
    assert [locale for locale in locales if day_first(locale)] == ["en-GB", "de-DE", "pt_BR"]


@pytest.mark.parametrize(
    ("ahead", "words"),
    [
        (timedelta(seconds=45), "today at 10:00:45"),
        (timedelta(hours=5, seconds=45), "today at 15:00"),
        (timedelta(hours=13), "today at 23:00"),
        (timedelta(hours=23), "tomorrow at 09:00"),
        (timedelta(days=4), "Fri 8 Jan at 10:00"),
        (timedelta(days=365), "Tue 4 Jan 2028 at 10:00"),
    ],
)
def test_a_moment_is_said_on_the_persons_clock(ahead, words):
    assert say_moment((NOW + ahead).astimezone(UTC), NOW) == words


def test_a_card_that_is_read_later_never_says_today():
    assert say_moment(NOW, NOW, relative=False) == "Mon 4 Jan at 10:00"
    assert say_day(date(2027, 1, 5), NOW.date(), relative=False) == "Tue 5 Jan"
