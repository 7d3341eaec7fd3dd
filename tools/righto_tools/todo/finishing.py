"""Completing, reopening and removing to-dos."""

from typing import Annotated

from righto_tools.kit import HIDDEN, Change, Me, NotFound, Reply, tool
from righto_tools.kit.phrases import WISH
from righto_tools.todo.finding import find_todos
from righto_tools.todo.lists import list_chosen, say_list
from righto_tools.todo.phrases import SO, WANT, command, sentence
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import count, sample, subject

TODO = "(todo|to-do|task|item)[s]"
DONE = "(done|complete|completed|finished)"
REMOVE = (
    "(remove|delete|erase|drop|take|cancel|nix|scrap|strike|clear|wipe|eliminate|get rid (of|off))"
)
OFF = "(from|off|off of|off from|out of|out from)"
CLEAR = (
    "((clear|empty|wipe|blank) [out]|erase|delete|remove|reset|trash|discard|nuke|throw (away|out)"
    "|get rid (of|off))"
)
FINISHED = (
    "((i|i've|i have) [just|already] (finished|completed|did|done|bought|got)|[just] finished"
    "|i'm done with)"
)
NO_NEED = "(i|we) (no longer|don't|do not) (need|want)"
EVERYTHING = "(everything|all [[of] the|my] (items|things|tasks)|all|every item)"


@tool(
    commands=[command("todo (done|complete) {item}")],
    sentences=[
        sentence(f"(complete|finish|done|done with|tick off|check off) [{TODO}] {{numbers}}"),
        sentence(f"{TODO} {{numbers}} (is|are) {DONE}"),
        sentence(f"mark {{item}} [as] {DONE} (on|in) {{list_name}}"),
        sentence(f"mark {{item}} [(on|in) {{list_name}}] [as] {DONE}"),
        sentence(f"(cross|tick|check|scratch|mark) (off|out) {{item}} ({OFF}|on) {{list_name}}"),
        sentence(f"(cross|tick|check|scratch|mark) {{item}} ({OFF}|off on) {{list_name}}"),
        sentence("(cross|tick) off {item}"),
        sentence(f"{FINISHED} {{item}}{SO} (cross|tick|check|mark) (it|that) {OFF} {{list_name}}"),
        sentence(f"{FINISHED} {{item}}{SO} (mark (it|that) [as] {DONE}|(cross|tick|check) it off)"),
    ],
    examples=["mark oat milk as done", "/todo done 1 3 5"],
)
async def complete_todo(
    me: Me,
    item: str,
    list_name: Annotated[str, HIDDEN] = "",
    reminded: Annotated[bool, HIDDEN] = False,
) -> Change | Reply:
    """Tick off to-dos that are done, by numbers or words."""
    clock, named = me.clock, await find_todos(me, item, list_name)
    if not (todos := [todo for todo in named if not todo.done_at]):
        return Reply(text=f"Already done: {subject(named, clock)[0]}.")
    due = todos[0].due
    # Done on an old reminder must not complete an occurrence that has yet to come.
    if reminded and due and due.series and due.at and not due.overdue(clock):
        return Reply(text=f"{subject(todos, clock)[0]} is next due {due.say(clock)}.")
    for todo in todos:
        todo.complete(clock)
    # Its card must not call them done.
    what, rows = subject([todo.model_copy(update={"done_at": None}) for todo in todos], clock)
    if not rows and not todos[0].done_at and todos[0].due:
        what += f", next due {todos[0].due.say(clock)}"
    return Change(f"Complete {what}", f"Completed {what}", put=todos, rows=rows)


@tool(
    commands=[command("todo (reopen|undone) {item}")],
    sentences=[
        sentence(f"reopen [{TODO}] {{numbers}}"),
        sentence("(reopen|uncheck|untick) {item} (on|in) {list_name}"),
    ],
    examples=["/todo reopen 3"],
)
async def reopen_todo(me: Me, item: str, list_name: Annotated[str, HIDDEN] = "") -> Change | Reply:
    """Reopen done to-dos."""
    named = await find_todos(me, item, list_name, done=True)
    if not (todos := [todo for todo in named if todo.done_at]):
        return Reply(text=f"Already open: {subject(named, me.clock)[0]}.")
    for todo in todos:
        todo.done_at = None
        todo.set_due(todo.due, me.clock)
    what, rows = subject(todos, me.clock)
    return Change(f"Reopen {what}", f"Reopened {what}", put=todos, rows=rows)


@tool(
    commands=[command("todo (remove|delete|rm) {item}")],
    sentences=[
        sentence(f"(remove|delete) {TODO} {{numbers}}"),
        sentence("(remove|delete|drop) (the|my) {item} (task|todo|to-do)"),
        sentence(f"{WISH} {REMOVE} [off|out] {{item}} {OFF} {{list_name}} [for me]"),
        sentence(
            f"({NO_NEED} [to]|{FINISHED}) {{item}} [anymore]{SO}"
            f" {REMOVE} (it|that|them) {OFF} {{list_name}}"
        ),
        sentence(f"{NO_NEED} [to] {{item}} (on|in) {{list_name}} [anymore|any more]"),
        sentence(f"{{item}} (can|should|needs to) (come|be (taken|removed)) {OFF} {{list_name}}"),
        sentence("(remove|delete|erase) {item} ((on|in) {list_name}|from {bare_list})"),
        sentence("(on|from|in) {list_name} [please] (remove|delete|erase|take off) {item}"),
        sentence(f"{WANT} {{item}} [to be] (removed|taken|deleted) {OFF} {{list_name}}"),
    ],
    examples=["take eggs off my shopping list", "/todo remove 3"],
)
async def remove_todo(me: Me, item: str, list_name: Annotated[str, HIDDEN] = "") -> Change:
    """Take to-dos off a list, by numbers or words."""
    todos = await find_todos(me, item, list_name)
    what, rows = subject(todos, me.clock)
    if not rows:
        what += f" from {say_list(todos[0].list_name)}"
    return Change(f"Remove {what}", f"Removed {what}", delete=todos, rows=rows)


@tool(
    commands=[
        command("todo clear"),
        command("todo clear {name:list}"),
        command("todo clear (done|completed)", only_done=True),
    ],
    sentences=[
        sentence(f"{CLEAR} all [of] my (todos|to-dos|to dos|tasks|lists)"),
        sentence(
            f"{WISH} {CLEAR} ({{list_name}}|{{bare_list}}) [completely|clean|for me]",
            is_sweeping=True,
        ),
        sentence("make {list_name} (blank|empty)", is_sweeping=True),
        sentence(f"{CLEAR} {{list_name}} from my [active|current] lists"),
        sentence(f"{WISH} ({CLEAR}|take) {EVERYTHING} ({OFF}|on|in) {{list_name}}"),
        sentence(
            f"{CLEAR} [all] [my|the] {DONE} {TODO} [({OFF}|on) {{list_name}}]", only_done=True
        ),
    ],
    examples=["clear my shopping list", "/todo clear done"],
)
async def clear_todos(me: Me, list_name: str = "", only_done: bool = False) -> Change | Reply:
    """Empty a whole list, or all lists."""
    name = list_chosen(list_name)
    todos = [todo for todo in await me.all(Todo) if name is None or todo.is_on(name)]
    if name and not todos:
        raise NotFound(f"There is nothing on {say_list(name)}.", "list_name")
    todos = [todo for todo in todos if todo.done_at or not only_done]
    where = "all your lists" if name is None else say_list(name)
    if not todos:
        return Reply(text=f"There is nothing {'completed ' if only_done else ''}to clear.")
    what = f"{count(todos, 'completed' if only_done else '')} from {where}"
    rows = sample(todos, me.clock)
    return Change(f"Remove {what}", f"Removed {what}", delete=todos, rows=rows, careful=True)
