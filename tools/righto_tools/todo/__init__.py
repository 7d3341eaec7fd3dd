"""To-dos, on any number of lists."""

from righto_tools.todo.adding import add_todo
from righto_tools.todo.day import list_due_todos
from righto_tools.todo.editing import edit_todo, snooze_todo
from righto_tools.todo.finishing import clear_todos, complete_todo, remove_todo, reopen_todo
from righto_tools.todo.listing import list_todos
from righto_tools.todo.record import Todo
from righto_tools.todo.transfer import export_todos, import_todos

__all__ = [
    "Todo",
    "add_todo",
    "clear_todos",
    "complete_todo",
    "edit_todo",
    "export_todos",
    "import_todos",
    "list_due_todos",
    "list_todos",
    "remove_todo",
    "reopen_todo",
    "snooze_todo",
]
