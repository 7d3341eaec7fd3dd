"""To-dos out to a CSV file, and in from files and pasted lists."""

from righto_tools.todo.transfer.exporting import export_todos
from righto_tools.todo.transfer.importing import import_todos

__all__ = ["export_todos", "import_todos"]
