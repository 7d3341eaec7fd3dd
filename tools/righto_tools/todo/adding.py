"""Adding to-dos."""

from typing import Annotated

from righto_tools.kit import AS_SAID, Change, Clock, Me, Refusal, tool
from righto_tools.kit.naming import MOST_AT_ONCE
from righto_tools.kit.phrases import WISH
from righto_tools.todo.due import Due
from righto_tools.todo.entry import (
    A_LIST,
    A_PRIORITY,
    NOTHING,
    priority_named,
    quick_add,
    separate,
    unbulleted,
)
from righto_tools.todo.lists import list_named, say_list
from righto_tools.todo.phrases import SO, WANT, command, sentence
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import card_row, count, details

ADD = "(add|put|place|include|insert|write|write down|jot down|note|stick|throw|pop|enter|append)"
ONTO = "(to|on|onto|on to|in|into)"
NEW_TODO = "(add|create|make|new) [a] [new] (todo|to-do|to do|task)[ item]"
WE_ARE = "(i'm|i am|we're|we are)"
IT = "(it|that|them|those|some|more)"


@tool(
    commands=[command("todo add {text}"), command("todo add {text} to {list_name:list}")],
    sentences=[
        sentence(f"{NEW_TODO}[:| -| to| called] {{task}} {ONTO} {{list_name}}"),
        sentence(
            f"{WISH} [also] {ADD} [down] {{text}} [down|back] {ONTO} {{list_name}}"
            f" [too|as well|for me|[as|since|because|cause] {WE_ARE} out [of (it|them)]]"
        ),
        sentence(f"{WISH} {ADD} {{text}} ({ONTO} {{bare_list}}|to {{shop}})"),
        sentence(f"{WISH} {ADD} {{text}} {ONTO} [my] {{due}}'s [to do|to-do|todo] list"),
        sentence(f"{WISH} {ADD} {{text}} {ONTO} {{list_name}} [for|due] {{due}}"),
        sentence(f"({ONTO}|open) {{list_name}} [and] [please] {ADD} {{text}}"),
        sentence("(add to|put on) {list_name}[:] [[that] i need [to]] {text}"),
        sentence(
            f"(({WE_ARE}|i ran|we ran) [all|almost|running] (out of|low on)"
            f"|(i|we) (need [to|more]|have to)|need to) {{text}}{SO}"
            f" {ADD} [{IT}] {ONTO} {{list_name}}"
        ),
        sentence("update {list_name} (with|to include|by adding) {text}"),
        sentence(f"{WANT} {{text}} [to be] (added|put|placed|included) {ONTO} {{list_name}}"),
        sentence("{subject} (need[s] to|should) (be|go|be added|be put) (on|to) {list_name}"),
        sentence("{text} (->|→) {list_name}"),
        sentence("(one more|another) (thing|item) for {list_name}(,|:) {text}"),
        sentence(f"{NEW_TODO}(:| -| to| called) {{task}}"),
        sentence("add (todo|to-do|task) {task}"),
        sentence("(todo|to-do|to do|action item for me): {text}"),
    ],
    examples=[
        "add oat milk to my list",
        "put eggs, milk and flour on my shopping list",
        "/todo add pay rent by Friday",
    ],
)
async def add_todo(
    me: Me,
    text: Annotated[str, "The item alone. Several: one per line"],
    due: Annotated[str, "Only if given", AS_SAID] = "",
    list_name: Annotated[str, "Only if named", A_LIST] = "",
    priority: Annotated[str, "high, medium or low", A_PRIORITY] = "",
) -> Change:
    """Add new items to a to-do or shopping list."""
    clock, source, name = me.clock, me.scene.source, list_named(list_name)
    given = None if due.lower() in NOTHING else Due.first(clock.all_day.parse(due, "due"), clock)
    if source and source.borrowed:
        todos = [Todo(text=Todo.check_text(text))]
    else:
        todos = _typed(text, name, clock, dated=not given)
    for todo in todos:
        todo.list_name, todo.source = name, source
        todo.priority = priority_named(priority) or todo.priority
        if given:
            todo.set_due(given, clock)
    if len(todos) == 1:
        what = ", ".join([f"“{todos[0].text}” to {say_list(name)}", *details(todos[0], clock)])
        return Change(f"Add {what}", f"Added {what}", put=todos)
    what = f"{count(todos)} to {say_list(name)}"
    rows = [card_row(todo, clock, name_list=False) for todo in todos]
    return Change(f"Add {what}", f"Added {what}", put=todos, rows=rows)


def _typed(text: str, list_name: str, clock: Clock, *, dated: bool) -> list[Todo]:
    lines = [(line, False) for line in text.splitlines() or [""]]
    if len(lines) > 1:
        lines = [each for each in map(unbulleted, text.splitlines()) if each[0]] or [("", False)]
    _limit(len(lines))
    todos = []
    for line, ticked in lines:
        todo = quick_add(line, clock, dated=dated)
        if ticked:
            todo.complete(clock)
        todos += [todo.model_copy(update={"text": part}) for part in separate(todo.text, list_name)]
    _limit(len(todos))
    return todos


def _limit(items: int) -> None:
    if items > MOST_AT_ONCE:
        raise Refusal(
            f"That is {items:,} items, and I add up to {MOST_AT_ONCE} at a time. "
            "Import takes more: say “import this”, with the list on the lines below.",
            "text",
        )
