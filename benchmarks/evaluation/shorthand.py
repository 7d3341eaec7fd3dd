"""The scenes and labels that conversations are written with.

The person uses metric units. In the fake weather it is dry today, and raining everywhere tomorrow.
"""

import re
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from benchmarks.evaluation.labels import Test, Wanted

TODOS = ["/todo add renew passport", "/todo add call the plumber", "/todo add buy stamps"]
WORK = ["/todo add review the contract", "/todo add order toner", "/todo add draft the Q2 budget"]
HOME = [
    f"/todo add {task}"
    for task in ("clean the gutters", "return the library books", "sort out car insurance")
]
SHOPPING = [f"/todo add {item} to my shopping list" for item in ("lemons", "yoghurt", "foil")]
DENTIST = "/remindme tomorrow at 3pm to call the dentist"
VET = "/remindme tomorrow at 5pm to take the cat to the vet"
STANDUP = "/remindme every day at 7am to post my standup notes"
BACKUPS = "/remindme every weekday at 6pm to check the backups"
INVOICES = "/remindme every Tuesday at 2pm to chase unpaid invoices"
LEEDS = "/righto set home town Leeds"

ANY = ""
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
DAILY = {"unit": "day"}
# What a tool says when it is called for something that it does not do.
STRAY_ERROR = (
    r"place not found|name a place|you have no (to-do|reminder)|nothing open on your lists"
    r"|read that as a sum|found no time in that|understand [^\n]* in a time"
)


def added(kind: str, text: str = ANY, **fields: Test) -> Wanted:
    return Wanted("added", kind, text, fields if kind == "preferences" else {"text": ANY} | fields)


def changed(kind: str, about: str = ANY, **fields: Test) -> Wanted:
    return Wanted("changed", kind, about, fields)


def removed(kind: str, about: str) -> Wanted:
    return Wanted("removed", kind, about, {})


def todo(text: str, **fields: Test) -> Wanted:
    """Its text is the item, and not the order to put that on a list."""
    return added("todo", rf"\A(?!.*\blist\b).*?(?:{text})", **fields)


def reminder(text: str, at: Test, **fields: Test) -> Wanted:
    return added("reminder", text, at=at, **fields)


def series(text: str, rule: Test, time: str, **fields: Test) -> Wanted:
    return reminder(text, True, rule=rule, times=f"^{time}$", **fields)


def weekly(*days: str) -> Test:
    return {"unit": "week", "weekdays": [WEEKDAYS.index(day) for day in days]}


def monthly(day: int) -> Test:
    return {"unit": "month", "nths": [[day, [], None]]}


def on(day: str, time: str = "") -> Test:
    """Today, tomorrow or the coming weekday of that name, and at that time if one is given.

    A to-do must not repeat, and must have no time unless one is given.
    """

    def test(due: Any, now: datetime) -> bool:
        if isinstance(due, dict):
            if due["series"] or bool(due["at"]) != bool(time):
                return False
            due = due["at"] or due["day"]
        moment = _moment(due, now)
        ahead = (moment.date() - now.date()).days
        days = {"today": ahead == 0, "tomorrow": ahead == 1}
        right_day = days.get(day, f"{moment:%A}" == day and 0 <= ahead <= 7)
        return right_day and time in ("", f"{moment:%H:%M}")

    return test


def in_minutes(minutes: int) -> Test:
    slack = timedelta(minutes=4)  # for a slow model
    return lambda due, now: abs(_moment(due, now) - now - timedelta(minutes=minutes)) < slack


def weather(place: str, celsius: int) -> str:
    """The temperature there now, which a day's high or low does not stand in for."""
    return rf"{place}[^\n]*: {celsius}°C"


def time_in(zone: str) -> Test:
    """The time there now, or as many minutes later as a slow model may take."""

    def the_time_now(shown: str, now: datetime) -> bool:
        there = now.astimezone(ZoneInfo(zone))
        times = "|".join(f"{there + timedelta(minutes=late):%H:%M}" for late in range(15))
        return bool(re.search(rf"It is ({times}) .*{zone}", shown))

    return the_time_now


def without(*inventions: str) -> str:
    """An answer with none of these in it, and no error from a tool that is beside the point."""
    return rf"\A(?!.*(?:{'|'.join((STRAY_ERROR, *inventions))}))"


def _moment(text: str, now: datetime) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment.astimezone(now.tzinfo) if moment.tzinfo else moment
