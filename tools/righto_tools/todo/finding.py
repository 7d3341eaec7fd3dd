"""The to-dos that some numbers or words name."""

import re

from righto_tools.kit import Me, NotFound, Refusal
from righto_tools.kit.naming import MOST_AT_ONCE, choose, numbers_in
from righto_tools.todo.lists import list_chosen, say_list
from righto_tools.todo.record import Todo

_LABEL = re.compile(r"^(?:to-?dos?|tasks?|items?|numbers?|no\.) ?(?=#?[0-9])", re.IGNORECASE)


async def find_todos(me: Me, item: str, list_name: str = "", *, done: bool = False) -> list[Todo]:
    """Numbers are looked up singly. Words prefer open to-dos, or finished ones if `done`."""
    item = item.strip("\"'“”[] ")
    if numbers := numbers_in(_LABEL.sub("", item), Todo.noun):
        return [await me.find(Todo, number) for number in numbers]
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
