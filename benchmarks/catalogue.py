"""Every feature, with each way of asking for it. They act on the records that seeding.py makes."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.seeding import FIRST_REMINDER, FIRST_TODO


class Control(NamedTuple):
    """A button on what `screen` shows. With `answers` it opens a form, and they fill that in."""

    screen: str
    label: str
    row: str | int | None = None
    answers: dict[str, str] | None = None
    in_home: bool = False


@dataclass(frozen=True)
class Feature:
    """An answer counts only if it holds `shows`. `arguments` are those that the model passes."""

    name: str
    shows: str
    sentence: str = ""
    command: str = ""
    arguments: dict[str, Any] | None = None
    control: Control | None = None
    before: tuple[str, ...] = ()  # commands and sentences that set the scene
    files: dict[str, bytes] = field(default_factory=dict)


def on_todo(label: str, **answers: str) -> Control:
    return Control("/todo", label, FIRST_TODO, answers or None, in_home=True)


def on_reminder(label: str, **answers: str) -> Control:
    return Control("/remindme list", label, FIRST_REMINDER, answers or None, in_home=True)


def on_overview(label: str, **answers: str) -> Control:
    return Control("/righto today", label, None, answers or None, in_home=True)


ONE = {"item": "1"}
MILK = "oat milk"
STRETCH = {"text": "stretch", "when": "in 2 hours"}
FACT = "I'm vegetarian"
KEEP_FACT = f"/righto remember {FACT}"
ALLOW = "/righto allow add todo"
CARD = f"add {MILK} to my list"
IMPORTED = "".join(f"imported task {number}\n" for number in range(20))

# fmt: off
FEATURES = [
    Feature("add_todo", MILK, CARD, f"/todo add {MILK}", {"text": MILK},
            on_overview("Add a to-do…", text=MILK)),
    Feature("list_todos", FIRST_TODO, "show my to-dos", "/todo", {}),
    Feature("list_todos, search", FIRST_TODO, "", "/todo search passport", {"search": "passport"}),
    Feature("list_todos, next page", "Page 2", control=Control("/todo", "Next")),
    Feature("complete_todo", FIRST_TODO, "complete to-do 1", "/todo done 1", ONE, on_todo("Done")),
    Feature("complete_todo, by its words", FIRST_TODO, f"mark {FIRST_TODO} as done",
            "/todo done passport", {"item": "passport"}),
    Feature("reopen_todo", FIRST_TODO, "reopen to-do 1", "/todo reopen 1", ONE,
            before=("/todo done 1",)),
    Feature("edit_todo", MILK, f"rename to-do 1 to {MILK}", f"/todo edit 1 {MILK}",
            ONE | {"text": MILK}, on_todo("Edit…", text=MILK)),
    Feature("snooze_todo", FIRST_TODO, "", "/todo snooze 1 in 2 hours", None,
            on_todo("Snooze…", when="in 2 hours")),
    Feature("remove_todo", FIRST_TODO, "remove to-do 1", "/todo remove 1", ONE, on_todo("Remove")),
    Feature("clear_todos", FIRST_TODO, "clear my to-do list", "/todo clear", {}),
    Feature("export_todos", "to-dos", "export my to-dos", "/todo export"),
    Feature("import_todos", "imported task", "import this",
            files={"tasks.txt": IMPORTED.encode()}),

    Feature("set_reminder", "stretch", "remind me in 2 hours to stretch",
            "/remindme in 2 hours to stretch", STRETCH, on_overview("Add a reminder…", **STRETCH)),
    Feature("list_reminders", FIRST_REMINDER, "what are my reminders?", "/remindme list", {}),
    Feature("edit_reminder", FIRST_REMINDER, "move my dentist reminder to every Friday",
            "/remindme move 1 to every Friday", ONE | {"when": "every Friday"},
            on_reminder("Edit…", when="every Friday")),
    Feature("snooze_reminder", "part", "snooze reminder 2 for 9 days",
            "/remindme snooze 2 for 9 days", None,
            Control("/remindme list", "Snooze…", 0, {"when": "in 9 days"})),
    Feature("skip_reminder", FIRST_REMINDER, "skip my dentist reminder", "/remindme skip 1", None,
            on_reminder("Skip next")),
    Feature("pause_reminder", FIRST_REMINDER, "pause my dentist reminder", "/remindme pause 1",
            None, on_reminder("Pause…", until="in 9 days")),
    Feature("control_reminder", FIRST_REMINDER, arguments=ONE | {"action": "pause"}),
    Feature("resume_reminder", FIRST_REMINDER, "resume my dentist reminder", "/remindme resume 1",
            before=("/remindme pause 1",)),
    Feature("complete_reminder", "part", "mark reminder 2 as done", "/remindme done 2", None,
            Control("/remindme list", "Done", 0)),
    Feature("cancel_reminder", FIRST_REMINDER, "cancel my dentist reminder", "/remindme cancel 1",
            ONE, on_reminder("Remove")),
    Feature("export_reminders", "reminders", "export my reminders", "/remindme export"),
    Feature("schedule_action", "weather", "every weekday at 8 send me the weather and my to-dos",
            "", {"request": "the weather", "when": "every weekday at 8"}),
    Feature("set_briefing", "briefing", "", "/righto briefing at 8", {"when": "every day at 8"},
            Control("/righto settings", "Daily briefing…", None, {"when": "at 8"})),

    Feature("show_overview", FIRST_TODO, "what's on today?", "/righto today", None,
            Control("/righto settings", "Back to today")),
    Feature("daily_briefing", FIRST_TODO, "show my briefing"),
    Feature("list_undelivered", "undelivered", "show my undelivered messages",
            "/righto undelivered"),
    Feature("remember_fact", FACT, f"remember that {FACT}", KEEP_FACT, {"fact": FACT}),
    Feature("list_facts", FACT, "what do you remember about me?", "/righto memory", None,
            Control("/righto settings", "Memory"), (KEEP_FACT,)),
    Feature("forget_fact", FACT, f"forget that {FACT}", "/righto forget 1", {"fact": "1"},
            Control("/righto memory", "Forget"), (KEEP_FACT,)),
    Feature("show_settings", "Leeds", "show my settings", "/righto settings", None,
            on_overview("Settings")),
    Feature("change_settings", "Tokyo", "my home town is Tokyo", "/righto set home town Tokyo",
            {"home_town": "Tokyo"},
            Control("/righto settings", "Change…", "Leeds", {"home_town": "Tokyo"})),
    Feature("always_allow", "add todo", "always allow add todo", ALLOW),
    Feature("list_allowances", "add todo", "what is always allowed?", "/righto allowed",
            before=(ALLOW, "yes")),
    Feature("revoke_allowance", "add todo", "always ask me first", "/righto revoke", None,
            Control("/righto allowed", "Revoke"), (ALLOW, "yes")),
    Feature("forget_me", "Nothing has happened yet", "forget me", "/righto forget me"),

    Feature("get_weather", "Tokyo", "weather in Tokyo", "/weather Tokyo", {"location": "Tokyo"}),
    Feature("get_time", "Tokyo", "what time is it in Tokyo", "/righto what time is it in Tokyo",
            {"location": "Tokyo"}),
    Feature("get_date", "December", "how many days until Christmas", "", {"day": "Christmas"}),
    Feature("calculate", "391", "what is 17 * 23", "/righto 17 * 23", {"expression": "17 * 23"}),
    Feature("show_help", "remind", "help", "/righto help"),

    Feature("confirm a card", "Added", "yes", control=Control(CARD, "Confirm"), before=(CARD,)),
    Feature("cancel a card", "Cancelled", "no", control=Control(CARD, "Cancel"),
            before=(CARD,)),
    Feature("undo", "Undone", "undo", control=Control("/todo done 1", "Undo"),
            before=(f"/todo add {MILK}",)),
]
# fmt: on

NAMED = {feature.name: feature for feature in FEATURES}
