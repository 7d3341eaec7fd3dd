"""Fills Redis in bulk. The tools make the records, and a Transaction makes the due set."""

import time
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from zoneinfo import ZoneInfo

from redis import Redis

from righto.store import Transaction
from righto.store.keys import Keys
from righto_tools import reminders, todo
from righto_tools.kit import Clock, Edit, Preferences, Profile, Record
from righto_tools.kit.me import NUMBERS
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder
from righto_tools.todo import Todo
from righto_tools.when import Schedule

ZONE = "America/New_York"
ANYONE = "UANYONE"  # Stands for the owner in commands that are made once and sent for many.
FIRST_TODO = "renew the passport"
FIRST_REMINDER = "call the dentist"

Command = list[str]


async def belongings(todo_count: int, reminder_count: int) -> list[Edit]:
    """One known person's records. The first of each kind is the soonest; none is due for hours."""
    trial = Trial(todo, reminders)
    trial.now = now = datetime.now(ZoneInfo(ZONE))
    await trial.call("add_todo", text=FIRST_TODO, due="today")
    for due in ("", "in 5 days", "", "in 9 days at 3pm"):
        await trial.call("add_todo", text=f"go through the accounts, {due or 'some day'}", due=due)
    daily = f"every day at {now + timedelta(hours=4):%H:%M}"
    await trial.call("set_reminder", text=FIRST_REMINDER, when=daily)
    weekly = f"every {now + timedelta(days=4):%A} at 9am"
    for when in ("in 3 days at 4pm", weekly, "in 2 weeks", "in 40 days at 11am"):
        await trial.call("set_reminder", text="send the figures to the finance team", when=when)

    profile = Profile(name="Ann", zone=ZONE, checked=time.time())
    edits = [new(profile, "me"), new(Preferences(home_town="Leeds"), "me")]
    for kind, count in ((Todo, todo_count), (Reminder, reminder_count)):
        first, *rest = await trial.all(kind)
        copies = (
            each.model_copy(update={"text": f"{each.text}, part {part}"})
            for part, each in enumerate(islice(cycle(rest), max(count - 1, 0)), 2)
        )
        if count:
            edits += [new(each, str(key)) for key, each in enumerate([first, *copies], 1)]
            edits.append(Edit(NUMBERS, kind.kind, None, str(count)))
    return edits


def reminder_at(moment: float, text: str, key: str) -> Edit:
    due = datetime.fromtimestamp(moment, UTC)
    reminder = Reminder(text=text, schedule=Schedule.once(due))
    reminder.restart(Clock(due.astimezone(ZoneInfo(ZONE)) - timedelta(hours=1)))
    return new(reminder, key)


def new(record: Record, key: str) -> Edit:
    return Edit(record.kind, key, None, record.model_dump_json())


def commands(keys: Keys, edits: Iterable[Edit], person: str = ANYONE) -> list[Command]:
    """What committing the edits would write, as one command for each Redis key."""
    tx = Transaction(keys, person)
    tx.edit(edits)
    merged: dict[tuple[str, str], list[str]] = defaultdict(list)
    for edit in tx.edits:
        merged["HSET", keys.records(person, edit.kind)] += [edit.key, str(edit.after)]
    for name, key, *arguments in tx.commands:
        merged[name, key] += arguments
    return [[*head, *arguments] for head, arguments in merged.items()]


def give(redis: Redis, template: list[Command], people: Iterable[str]) -> None:
    """Sends the same commands for each of these people."""
    send(
        redis,
        ([word.replace(ANYONE, id) for word in command] for id in people for command in template),
    )


def send(redis: Redis, stream: Iterable[Command]) -> None:
    pipeline = redis.pipeline(transaction=False)
    for command in stream:
        pipeline.execute_command(*command)
        if len(pipeline) == 2000:
            pipeline.execute()
    pipeline.execute()
