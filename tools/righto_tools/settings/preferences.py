"""Showing and changing a person's settings."""

from datetime import time
from typing import Annotated, Any

from righto_tools.kit import Call, Change, Clock, IfAsked, Me, Reply, Row, Sentence, button, tool
from righto_tools.settings import values
from righto_tools.settings.allowances import allowance_rows
from righto_tools.weather.places import could_be_place
from righto_tools.when import find_zone

LABELS = {
    "home_town": "Home town",
    "units": "Units",
    "time_zone": "Time zone",
    "reminder_time": "Default reminder time",
    "quiet_hours": "Quiet hours",
}
SLOTS = {
    "units": rf"{values.METRIC}|{values.IMPERIAL}",
    "time_zone": r"[\w/+:'’-]+(?: [\w/+:-]+){0,2}",
    "reminder_time": r"[0-9][0-9:.]{0,4}(?: ?[ap]\.?m)?|noon",
    "quiet_hours": r"off|(?:from |between )?(?:[0-9]|midnight)(?:[0-9:. –-]|[ap]m|to|until|and)+",
}
UNIT_WORDS = IfAsked(rf"unit|degree|temperature|\b({values.METRIC}|{values.IMPERIAL})\b")
SET = "(set|change|switch|update) [my|the]"


def _said(template: str, **fixed: str) -> Sentence:
    return Sentence(template, SLOTS, fixed, _plausible)


def _plausible(arguments: dict[str, Any], _: Clock) -> dict[str, Any] | None:
    """Neither "I live in a flat" nor "my time zone is wrong" gives a setting."""
    town, zone = arguments.get("home_town"), arguments.get("time_zone")
    if town and not could_be_place(town):
        return None
    return None if zone and not (values.RESET.fullmatch(zone) or find_zone(zone)) else arguments


@tool(
    outside=True,
    commands=[
        "righto set (home town|hometown|home) [to] {home_town:place}",
        "righto set units [to] {units:system}",
        "righto set (time zone|timezone) [to] {time_zone:name}",
        "righto set [default] reminder time [to] {reminder_time:hour}",
        "righto set quiet hours [to] {quiet_hours:range}",
    ],
    sentences=[
        _said("[remember [that]] (my (home town|hometown|home city) is|i live in) {home_town}"),
        _said(f"{SET} (home town|hometown|home city|location) (to|as) {{home_town}}"),
        _said("(forget|clear) my (home town|hometown)", home_town="off"),
        _said(f"(use|i prefer|switch to|{SET} units to) {{units}} [units]"),
        _said("use my slack (time zone|timezone)", time_zone="slack"),
        _said(f"({SET} (time zone|timezone) to|my (time zone|timezone) is) {{time_zone}}"),
        _said(f"({SET}|my) default [reminder] time (to|is) {{reminder_time}}"),
        _said(f"[{SET}|my] quiet hours [to|are] {{quiet_hours}}"),
        _said("(turn off|no|clear|disable) [my] quiet hours", quiet_hours="off"),
    ],
    examples=["my home town is Leeds", "set my quiet hours to 10pm to 7am", "use metric units"],
)
async def change_settings(
    me: Me,
    home_town: Annotated[str, IfAsked(r"\b{}|moved|live|based|town|city|default")] = "",
    units: Annotated[str, "metric or imperial", UNIT_WORDS] = "",
    time_zone: Annotated[str, "A city, or slack"] = "",
    reminder_time: Annotated[str, "The default, e.g. 8am"] = "",
    quiet_hours: Annotated[str, "10pm to 7am, or off"] = "",
) -> Change | Reply:
    """Change your home town, units or other settings."""
    typed = zip(LABELS, (home_town, units, time_zone, reminder_time, quiet_hours), strict=True)
    given = {name: words for name, words in typed if words}
    if len(given) > 1:  # A model writes "none" for what it means to leave alone.
        given = {name: words for name, words in given.items() if words.lower() != "none"}
    if not given:
        return await _shown(me)
    chosen, found = await me.preferences(), {}
    for name, words in given.items():
        reset = values.RESET.fullmatch(words)
        match name:
            case "home_town":
                chosen.home_town = "" if reset else words
                found = {} if reset else {name: await values.check_town(me, words)}
            case "units":
                chosen.units = None if reset else values.read_units(words)
            case "time_zone":
                chosen.zone = "" if reset else values.read_zone(words)
            case "reminder_time":
                chosen.default_time = time(9) if reset else values.read_time(words, me.clock, name)
            case "quiet_hours":
                chosen.quiet_hours = None if reset else values.read_hours(words, me.clock)
    said = values.say_settings(chosen, me) | found
    what = "; ".join(f"{LABELS[name].lower()}: {said[name]}" for name in given)
    return Change(f"Set your {what}", f"Saved your {what}", put=[chosen])


@tool(
    read_only=True,
    for_model=False,
    commands=["righto (settings|preferences)"],
    sentences=[
        "[(show|open|list|view) [me]|what are] [my] (settings|preferences)",
        "(what's|what is|what are) my (home town|hometown|quiet hours|default reminder time)",
    ],
    examples=["show my settings", "/righto settings"],
)
async def show_settings(me: Me) -> Reply:
    """See and change your home town, units, time zone, reminder time and quiet hours."""
    return await _shown(me)


async def _shown(me: Me) -> Reply:
    chosen = await me.preferences()
    said = values.say_settings(chosen, me)
    if not chosen.units:
        said["units"] += f", now {'metric' if me.metric else 'imperial'}"
    rows = [
        Row(
            text=f"{label}: {said[name]}",
            buttons=[button("Change…", "change_settings", ask=(name,))],
        )
        for name, label in LABELS.items()
    ]
    if allowed := await allowance_rows(me):
        rows += [Row(text="Always allowed", heading=True), *allowed]
    buttons = [
        button("Daily briefing…", "set_briefing", ask=("when",)),
        button("Memory", "list_facts"),
        button("Back to today", "show_overview"),
    ]
    return Reply(
        text="Your settings",
        rows=rows,
        buttons=[each for each in buttons if each.call.tool in me.tools.tools],
        view=Call(tool="show_settings"),
    )
