"""Reminders, for oneself or others, and the scheduled actions that run on the same clock."""

from righto_tools.reminders.actions import report_action, schedule_action, set_briefing
from righto_tools.reminders.editing import edit_reminder
from righto_tools.reminders.export import export_reminders
from righto_tools.reminders.finding import upcoming
from righto_tools.reminders.finishing import cancel_reminder, complete_reminder, stop_reminder
from righto_tools.reminders.listing import list_reminders
from righto_tools.reminders.postponing import (
    control_reminder,
    pause_reminder,
    resume_reminder,
    skip_reminder,
    snooze_reminder,
)
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import reminder_row
from righto_tools.reminders.setting import set_reminder

__all__ = [
    "Reminder",
    "cancel_reminder",
    "complete_reminder",
    "control_reminder",
    "edit_reminder",
    "export_reminders",
    "list_reminders",
    "pause_reminder",
    "reminder_row",
    "report_action",
    "resume_reminder",
    "schedule_action",
    "set_briefing",
    "set_reminder",
    "skip_reminder",
    "snooze_reminder",
    "stop_reminder",
    "upcoming",
]
