"""The to-dos that some numbers or words name."""

import re

from righto_tools.kit import Me, NotFound, Refusal
from righto_tools.kit.naming import choose
from righto_tools.todo.lists import list_chosen, say_list
from righto_tools.todo.record import Todo

MOST_AT_ONCE = 100

_SPAN = r"#?([0-9]{1,9})(?:[-–]#?([0-9]{1,9}))?"
NUMBERS = rf"{_SPAN}(?:(?:,? (?:and|&) |, ?| +){_SPAN})*"
_LABEL = re.compile(r"^(?:to-?dos?|tasks?|items?|numbers?|no\.) ?(?=#?[0-9])", re.IGNORECASE)


async def find_todos(me: Me, item: str, list_name: str = "", *, done: bool = False) -> list[Todo]:
    """Numbers are looked up singly. Words prefer open to-dos, or finished ones if `done`."""
    item = item.strip("\"'“”[] ")
    if re.fullmatch(NUMBERS, numbers := _LABEL.sub("", item), re.IGNORECASE):
        return [await me.find(Todo, number) for number in _expand(numbers)]
    todos = await me.all(Todo)
    if (name := list_chosen(list_name)) is not None:
        todos = [todo for todo in todos if todo.is_on(name)]

    def named(words: str) -> Todo:
        noun = Todo.noun if name is None else f"item on {say_list(name)}"
        return choose(todos, words, noun, lambda todo: bool(todo.done_at) == done)

    try:
        return [named(item)]
    except NotFound:
        parts = re.split(r",? and |, ?|\n", item, flags=re.IGNORECASE)
        if not 1 < len(parts) <= MOST_AT_ONCE:
            raise
        return list({todo.key: todo for todo in map(named, parts)}.values())


async def find_todo(me: Me, item: str) -> Todo:
    todo, *others = await find_todos(me, item)
    if others:
        raise Refusal("That works on one to-do at a time. Which number?", "item")
    return todo


def _expand(numbers: str) -> list[str]:
    ends = [sorted([int(first), int(last or first)]) for first, last in re.findall(_SPAN, numbers)]
    if sum(high - low + 1 for low, high in ends) > MOST_AT_ONCE:
        raise Refusal(f"Name up to {MOST_AT_ONCE} to-dos at a time.", "item")
    return list(dict.fromkeys(str(n) for low, high in ends for n in range(low, high + 1)))
