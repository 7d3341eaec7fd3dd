"""Writes docs/tools.md from the registry: `python -m tests.extend.reference`."""

from importlib import import_module

from righto.toolbox import BUILT_IN
from righto_tools.kit import Registry
from tests.extend.guide import DOCS

PAGE = DOCS / "tools.md"
HEAD = """\
# Tools

<!-- Generated from the registry by `python -m tests.extend.reference`. -->

Every built-in tool. Any of them also runs as `/righto NAME TEXT`, which fills its first
parameter, or `/righto NAME a="…" b=2`. A tool that *changes* your data asks first when a message
leads to it. [extending.md](extending.md) shows how to add your own.
"""


class EverySetting(dict):
    """Switches on the tools that need a setting."""

    def __bool__(self):
        return True

    def get(self, name, default=None):
        return "set"


def page():
    parts, seen = [HEAD], set()
    for area in BUILT_IN:
        tools = Registry([import_module(f"righto_tools.{area}")], EverySetting())
        parts.append(f"## {'To-dos' if area == 'todo' else area.capitalize()}\n")
        parts += [entry(each) for each in tools if each.name not in seen]
        seen |= tools.tools.keys()
    return "\n".join(parts)


def entry(tool):
    effect = "Reads" if tool.read_only else "Changes" if tool.plans else "Always asks first"
    notes = [effect, *["not offered to the model"] * (not tool.for_model)]
    notes += [f"off until `{tool.needs}` is set"] * bool(tool.needs)
    lines = [parameter(tool, name) for name in tool.schema["parameters"]["properties"]]
    if tool.commands:
        lines.append("- Commands: " + ", ".join(f"`/{each.usage}`" for each in tool.commands))
    if tool.examples:
        lines.append("- Try: " + ", ".join(f"`{each}`" for each in tool.examples))
    head = f"### `{tool.name}`\n\n{tool.description} *{'; '.join(notes)}.*\n"
    return "\n".join([head, *lines, ""]) if lines else head


def parameter(tool, name):
    parameters = tool.schema["parameters"]
    schema = parameters["properties"][name]
    kind = " or ".join(map(str, schema.get("enum", ()))) or schema.get("type", "any")
    optional = "" if name in parameters.get("required", ()) else ", optional"
    about = f": {schema['description']}" if "description" in schema else ""
    return f"- `{name}` ({kind}{optional}){about}"


if __name__ == "__main__":
    PAGE.write_text(page())
