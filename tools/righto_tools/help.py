"""Help, drawn from the registry."""

import re
from collections.abc import Iterable, Mapping

from righto_tools.kit import Me, Reply, Row, Tool, tool

FIRST_TRIES = ("add_todo", "set_reminder", "get_weather", "calculate", "get_time")
EXTRAS = "Added here"


def renamed(settings: Mapping[str, str]) -> dict[str, str]:
    """The operator's names for slash commands, from RIGHTO_COMMANDS="todo=task,weather=wx"."""
    given = re.sub(r"\s*=\s*", "=", settings.get("RIGHTO_COMMANDS", ""))
    pairs = (each.partition("=") for each in re.split(r"[\s,]+", given))
    return {old.strip("/").lower(): new.strip("/").lower() for old, _, new in pairs if old}


def slash(me: Me, line: str) -> str:
    """A command as people here type it."""
    name, space, rest = line.removeprefix("/").partition(" ")
    return f"/{renamed(me.settings).get(name, name)}{space}{rest}"


def usages(tools: Iterable[Tool], name: str = "") -> list[str]:
    """How each command is written: all of them, or those that start with `name`."""
    every = dict.fromkeys(command.usage for each in tools for command in each.commands)
    return [usage for usage in every if name in ("", usage.split()[0])]


def things_to_try(me: Me, lead: str) -> Reply:
    tools = [me.tools.tools[name] for name in FIRST_TRIES]
    rows = [Row(text=_typed(me, each.examples[0])) for each in tools]
    return Reply(text=lead, rows=rows, footer=f"{slash(me, 'righto help')} lists everything.")


@tool(
    read_only=True,
    for_model=False,
    commands=["righto [help]", "(todo|remindme|weather) help"],
    sentences=["(help|help me|what can you do|what do you do|how do I use you)"],
    examples=["help"],
)
async def show_help(me: Me) -> Reply:
    """List what Righto can do."""
    areas: dict[str, list[Row]] = {_area(me.tools.tools[name]): [] for name in FIRST_TRIES}
    for each in sorted(me.tools, key=lambda each: each.name not in FIRST_TRIES):
        if each.serves(me.id) and (each.examples or each.commands or _area(each) == EXTRAS):
            row = Row(text=each.description, note=" · ".join(_ways(me, each)))
            areas.setdefault(_area(each), []).append(row)
    rows = [row for area, own in areas.items() for row in (Row(text=area, heading=True), *own)]
    return Reply(text="Here is what I can do. Say it in your own words, or like this:", rows=rows)


def _area(tool: Tool) -> str:
    package, module, *_ = [*tool.function.__module__.split("."), ""]
    if package != __package__ or tool.needs:
        return EXTRAS
    return {"todo": "To-dos", "clock": "Time"}.get(module, module.title())


def _ways(me: Me, tool: Tool) -> list[str]:
    sentence = [f"“{each}”" for each in tool.examples if not each.startswith("/")][:1]
    commands = [slash(me, command.usage) for command in tool.commands[:1]]
    return sentence + commands or [slash(me, f"righto {tool.name}")]


def _typed(me: Me, example: str) -> str:
    return slash(me, example) if example.startswith("/") else example
