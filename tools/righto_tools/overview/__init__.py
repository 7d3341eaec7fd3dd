"""To-dos and reminders together: App Home and the daily briefing."""

from righto_tools.overview.briefing import daily_briefing
from righto_tools.overview.home import show_overview
from righto_tools.overview.undelivered import clear_undelivered, list_undelivered

__all__ = ["clear_undelivered", "daily_briefing", "list_undelivered", "show_overview"]
