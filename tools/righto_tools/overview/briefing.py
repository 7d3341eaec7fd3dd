"""The daily briefing."""

from righto_tools.kit import Me, Refusal, Reply, Row, Sentence, tool
from righto_tools.overview.agenda import agenda, agenda_page
from righto_tools.reminders import Reminder
from righto_tools.todo.rows import OVERDUE, TODAY
from righto_tools.weather import get_weather
from righto_tools.when import say_day


@tool(
    read_only=True,
    outside=True,
    for_model=False,
    sentences=[
        Sentence("((show|give) [me] my [daily] briefing|brief me) [now]", fixed={"asked": True})
    ],
    examples=["show my briefing"],
)
async def daily_briefing(me: Me, asked: bool = False) -> Reply:
    """See what is due today, today's reminders and the weather at home."""
    due = [entry for entry in await agenda(me) if entry.period in (OVERDUE, TODAY)]
    # A scheduled action, the briefing among them, is not something for the person to do.
    due = [entry for entry in due if not (isinstance(entry.item, Reminder) and entry.item.action)]
    if not (due or asked):
        return Reply()
    today = me.clock.now.date()
    title = f"Your briefing for {say_day(today, today, relative=False)}"
    reply = agenda_page(me, title if due else f"{title}: nothing is due", due)
    if (await me.preferences()).home_town:
        weather = await _weather(me)
        reply.rows += [Row(text="Weather", heading=True), Row(text=weather.text), *weather.rows]
        reply.link = weather.link
    return reply


async def _weather(me: Me) -> Reply:
    try:
        weather = await get_weather.run(me, {})
    except Refusal as refusal:
        return Reply(text=str(refusal))
    assert isinstance(weather, Reply), "it only reads"
    return weather
