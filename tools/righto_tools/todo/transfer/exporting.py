"""To-dos as a CSV file that imports back."""

import csv
import io

from righto_tools.kit import Clock, File, Me, Reply, tool
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import count
from righto_tools.todo.transfer.cells import guard

HEADER = ("Task", "List", "Due", "Repeat", "Priority", "Done", "Message link")


@tool(
    read_only=True,
    for_model=False,
    commands=["todo export"],
    sentences=[
        "(export|download) [all] [my] (todos|to-dos|tasks|lists|[todo|to-do|to do] list)"
        " [(as|to) [a] csv [file]]"
    ],
    examples=["export my to-dos", "/todo export"],
)
async def export_todos(me: Me) -> Reply:
    """Get all your to-dos as a CSV file."""
    if not (todos := await me.all(Todo)):
        return Reply(text="You have no to-dos to export.")
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADER)
    writer.writerows(map(guard, _cells(todo, me.clock)) for todo in todos)
    return Reply(
        text=f"Exported {count(todos)}.", file=File(name="todos.csv", text=table.getvalue())
    )


def _cells(todo: Todo, clock: Clock) -> list[str]:
    due = repeat = ""
    if todo.due:
        at = todo.due.at
        due = f"{at.astimezone(clock.zone):%Y-%m-%d %H:%M}" if at else str(todo.due.day)
        repeat = todo.due.series.describe() if todo.due.series else ""
    done = str(todo.done_at.astimezone(clock.zone).date()) if todo.done_at else ""
    link = todo.source.url if todo.source else ""
    return [todo.text, todo.list_name, due, repeat, todo.priority, done, link]
