"""The to-dos that are due on one day."""

from datetime import date, timedelta

from righto_tools.kit import Call, Clock, Me, Reply, Sentence, paged, tool
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import count, todo_row, urgency
from righto_tools.when import say_day

WHAT_IS = "(what's|what is|what (todos|to-dos|tasks) are|what do i have|[is] anything)"
DAY = {"day": r"tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day"}


@tool(
    read_only=True,
    for_model=False,
    sentences=[Sentence(f"{WHAT_IS} due [on] {{day}}", DAY)],
    examples=["what's due tomorrow?"],
)
async def list_due_todos(me: Me, day: str, page: int = 1) -> Reply:
    """See the to-dos that are due on a day."""
    clock, named = me.clock, me.clock.day(day, "day")
    todos = [todo for todo in await me.all(Todo) if _is_due(todo, named, clock)]
    todos.sort(key=lambda todo: urgency(todo, clock))
    title = f"Due {say_day(named, clock.now.date())}: {count(todos)}"
    view = Call(tool="list_due_todos", arguments={"day": day})
    return paged(title, todos, lambda todo: todo_row(todo, clock), view, page)


def _is_due(todo: Todo, day: date, clock: Clock) -> bool:
    if todo.done_at or not todo.due:
        return False
    again = todo.due.following(clock, after=clock.start_of(day) - timedelta.resolution)
    return any(due and due.local_day(clock) == day for due in (todo.due, again))
