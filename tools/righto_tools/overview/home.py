"""The overview, which is also App Home."""

from righto_tools.kit import Me, Reply, Row, Undelivered, button, tool
from righto_tools.overview.agenda import agenda, agenda_page
from righto_tools.when import say_count, say_day

TO_TRY = (
    "add oat milk to my shopping list",
    "remind me in 10 minutes to stretch",
    "weather in Tokyo",
)
MY_DAY = "my (day|agenda|overview)"


@tool(
    read_only=True,
    for_model=False,
    commands=["righto (today|overview)"],
    sentences=[
        "(what's|what is|what do i have|what have i got) (on|due|planned) [for] today",
        "(what do i have|what have i got|what's on my agenda [for]) today",
        "(what's|what is) (due|coming up|on my agenda)",
        f"(show [me]|open) {MY_DAY}",
        "(what does|how does) my day look [like] [today]",
    ],
    examples=["what's on today?", "/righto today"],
)
async def show_overview(me: Me, page: int = 1) -> Reply:
    """See what is overdue, due today and coming up: to-dos and reminders together."""
    today, entries = me.clock.now.date(), await agenda(me)
    reply = agenda_page(me, f"Your day, {say_day(today, today, relative=False)}", entries, page)
    if not entries:
        reply.text = "You have no to-dos or reminders. Send me a message like one of these:"
        reply.rows = [Row(text=f"“{example}”") for example in TO_TRY]
    if missed := len(await me.all(Undelivered)):
        warning = f"{say_count(missed, 'message')} could not be delivered"
        reply.rows.insert(0, Row(text=warning, buttons=[button("Show", "list_undelivered")]))
    reply.buttons += [
        button("Add a to-do…", "add_todo", ask=("text", "due", "list_name", "priority")),
        button("Add a reminder…", "set_reminder", ask=("text", "when")),
        button("Settings", "show_settings"),
    ]
    return reply
