"""To-dos in words and rows, and the order in which they are shown."""

from collections.abc import Sequence
from datetime import date
from math import inf
from typing import NamedTuple

from righto_tools.kit import Clock, Row, button
from righto_tools.kit.paging import first_few
from righto_tools.todo.record import Todo
from righto_tools.when import say_count

OVERDUE, TODAY, COMING_UP, UNDATED = "Overdue", "Today", "Coming up", "No date"
PERIODS = (OVERDUE, TODAY, COMING_UP, UNDATED)
RANKS = {"high": 0, "medium": 1, "": 2, "low": 3}


class Urgency(NamedTuple):
    """The order of a list. On any day, what has a time comes first."""

    period: int
    day: date
    at: float = inf
    list_name: str = ""
    rank: int = 0


def period(todo: Todo, clock: Clock) -> str:
    if not todo.due:
        return UNDATED
    if todo.due.overdue(clock):
        return OVERDUE
    return TODAY if todo.due.local_day(clock) == clock.now.date() else COMING_UP


def urgency(todo: Todo, clock: Clock) -> Urgency:
    place, rank = PERIODS.index(period(todo, clock)), RANKS[todo.priority]
    if not todo.due:
        return Urgency(place, date.max, list_name=todo.list_name.casefold(), rank=rank)
    at = todo.due.at.timestamp() if todo.due.at else inf
    return Urgency(place, todo.due.local_day(clock), at, rank=rank)


def details(todo: Todo, clock: Clock, *, relative: bool = False) -> list[str]:
    words = []
    if todo.due:
        words.append(f"due {todo.due.say(clock, relative=relative)}")
        if todo.due.series:
            words.append(f"repeats {todo.due.series.describe()}")
        if todo.wake_at and todo.wake_at != todo.due.at and not todo.due.overdue(clock):
            words.append(f"reminder {clock.say(todo.wake_at, relative=relative)}")
    if todo.priority:
        words.append(f"{todo.priority} priority")
    return words


def todo_row(todo: Todo, clock: Clock, *, name_list: bool = True) -> Row:
    """A row with its controls, to be read at once."""
    notes = [todo.list_name] if name_list and todo.list_name else []
    if todo.done_at:
        notes.append(f"done {clock.say(todo.done_at.replace(second=0), relative=True)}")
        buttons = [button("Reopen", "reopen_todo", item=todo.key)]
    else:
        notes += details(todo, clock, relative=True)
        fields = ("text", "due", "priority", "list_name")
        buttons = [
            button("Done", "complete_todo", item=todo.key),
            button("Edit…", "edit_todo", ask=fields, item=todo.key),
        ]
        if todo.due:
            buttons.append(button("Snooze…", "snooze_todo", ask=("when",), item=todo.key))
        if todo.snoozed_until and todo.due and todo.due.overdue(clock):
            notes.append(f"snoozed until {clock.say(todo.snoozed_until, relative=True)}")
    return Row(
        text=f"#{todo.key} {todo.text}",
        note=" · ".join(notes),
        link=todo.source.link if todo.source else None,
        buttons=[*buttons, button("Remove", "remove_todo", item=todo.key)],
    )


def card_row(todo: Todo, clock: Clock, *, name_list: bool = True) -> Row:
    """A row for a card or a receipt, which may be read on another day."""
    notes = [todo.list_name if name_list else "", *details(todo, clock)]
    notes += ["done"] if todo.done_at else []
    text = f"#{todo.key} {todo.text}" if todo.key else todo.text
    return Row(text=text, note=" · ".join(filter(None, notes)))


def sample(todos: Sequence[Todo], clock: Clock) -> list[Row]:
    return first_few(todos, lambda todo: card_row(todo, clock))


def count(todos: Sequence[Todo], adjective: str = "") -> str:
    return say_count(len(todos), f"{adjective} to-do".lstrip())


def subject(todos: Sequence[Todo], clock: Clock) -> tuple[str, list[Row]]:
    """What a change is about: one to-do by name, or a count with a row for each."""
    if len(todos) == 1:
        return f"#{todos[0].key} “{todos[0].text}”", []
    return count(todos), [card_row(todo, clock) for todo in todos]
