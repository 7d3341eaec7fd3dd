"""Changing a to-do, and putting it off."""

from datetime import UTC
from typing import Annotated

from righto_tools.kit import AS_SAID, Change, Me, Refusal, Reply, tool
from righto_tools.todo.due import Due
from righto_tools.todo.entry import A_LIST, A_PRIORITY, NOTHING, priority_named
from righto_tools.todo.finding import find_todo
from righto_tools.todo.lists import list_named, say_list
from righto_tools.todo.phrases import command, sentence
from righto_tools.todo.record import Todo

TODO = "(todo|to-do|task) {number}"


@tool(
    commands=[
        command("todo (edit|rename) {number} {text}"),
        command("todo due {number} {due:when}"),
        command("todo priority {number} {priority:level}"),
        command("todo move {number} [to] {name:list}"),
    ],
    sentences=[
        sentence(f"rename {TODO} to {{text}}"),
        sentence(f"(move|push|postpone|reschedule) {TODO} (to|until) {{due}}"),
        sentence(f"({TODO} is|make {TODO}) due {{due}}"),
        sentence(f"(make|mark|set) {TODO} [as|to] {{priority}} priority"),
    ],
    examples=["move to-do 3 to Friday", "/todo edit 3 buy oat milk", "/todo priority 3 high"],
    about=Todo,
)
async def edit_todo(
    me: Me,
    item: Annotated[str, "Number or words"],
    text: Annotated[str, "New text"] = "",
    due: Annotated[str, "As said. To remove it: none", AS_SAID] = "",
    priority: Annotated[str, "high, medium, low or none", A_PRIORITY] = "",
    list_name: Annotated[str, A_LIST] = "",
) -> Change | Reply:
    """Change a to-do's due date, priority, text or list."""
    clock, todo = me.clock, await find_todo(me, item)
    before, changes = todo.model_copy(), []
    if text and text != todo.text:
        todo.text = todo.check_text(text)
        changes.append(f"now “{text}”")
    if due and due.lower() in NOTHING:
        todo.set_due(None, clock)
    elif due and todo.due:
        todo.set_due(todo.due.moved(due, clock), clock)
    elif due:
        todo.set_due(Due.first(clock.all_day.parse(due, "due"), clock), clock)
    if todo.due != before.due:
        changes.append(f"due {todo.due.say(clock)}" if todo.due else "no due date")
        if todo.due and todo.due.series:
            changes.append(f"repeats {todo.due.series.describe()}")
    if priority and priority_named(priority) != todo.priority:
        todo.priority = priority_named(priority)
        changes.append(f"{todo.priority or 'no'} priority")
    if list_name and not todo.is_on(name := list_named(list_name)):
        todo.list_name = name
        changes.append(f"on {say_list(name)}")
    if not changes:
        return Reply(text=f"That changes nothing in #{todo.key} “{todo.text}”.")
    what = f"#{todo.key} “{before.text}”: {', '.join(changes)}"
    return Change(f"Change {what}", f"Changed {what}", put=[todo])


@tool(
    for_model=False,
    commands=[command("todo snooze {number} {when}")],
    examples=["/todo snooze 3 in 2 hours"],
)
async def snooze_todo(
    me: Me, item: str, when: Annotated[str, "Such as “in 20 minutes” or “Friday at 3pm”"]
) -> Change | Reply:
    """Be reminded of a to-do later. Its due date stays."""
    clock, todo = me.clock, await find_todo(me, item)
    if todo.done_at:
        return Reply(text=f"Already done: #{todo.key} “{todo.text}”.")
    schedule = clock.parse(when)
    until = next(clock.occurrences(schedule, clock.now), None)
    if schedule.repeats or not until:
        raise Refusal("Snooze until one time that is still ahead, such as “in 1 hour”.", "when")
    until = clock.awake(until).astimezone(UTC)
    todo.snooze(until, clock)
    what = f"#{todo.key} “{todo.text}” until {clock.say(until)}"
    return Change(f"Snooze {what}", f"Snoozed {what}", put=[todo])
