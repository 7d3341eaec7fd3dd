"""Always allow: the tools that may change a person's things without a card."""

import re

from righto_tools.kit import (
    Allowance,
    Call,
    Change,
    Me,
    NotFound,
    Refusal,
    Reply,
    Row,
    Sentence,
    button,
    tool,
)

TOOL = {"name": r"[a-z-]+(?:[ _][a-z-]+){1,2}"}


@tool(
    for_model=False,
    commands=["righto allow {name:tool}"],
    sentences=[Sentence("always allow {name}", TOOL)],
    examples=["always allow add todo"],
)
async def always_allow(me: Me, name: str) -> Change | Reply:
    """Let one tool run without asking. Changes in bulk, or that reach others, still ask."""
    served = [each for each in me.tools if each.serves(me.id)]
    if not (found := next((each for each in served if _same(each.name, name)), None)):
        some = ", ".join(each.title for each in served if each.plans and each.for_model)
        raise NotFound(f"I have no tool named “{name}”. You can allow: {some}.", "name")
    if found.read_only:
        return Reply(text=f"“{found.title}” only reads, so it needs no allowing.")
    if found.name in (always_allow.name, revoke_allowance.name):
        raise Refusal(f"“{found.title}” changes what is allowed, so it always asks.", "name")
    if not found.plans:
        raise Refusal(f"“{found.title}” cannot be undone, so it always asks.", "name")
    if await me.get(Allowance, found.name):
        return Reply(text=f"“{found.title}” is already always allowed.")
    return Change(
        f"Always allow “{found.title}”. Changes in bulk, for good or that reach others still ask",
        f"“{found.title}” is now always allowed",
        put=[Allowance(key=found.name)],
        careful=True,
    )


@tool(
    for_model=False,
    commands=["righto revoke [{name:tool}]"],
    sentences=[
        "always ask [me] (first|before (doing|changing) anything)",
        "(revoke|turn off|stop|reset) [all] always allow",
        Sentence("(stop always allowing|revoke always allow for) {name}", TOOL),
    ],
    examples=["always ask me first"],
)
async def revoke_allowance(me: Me, name: str = "") -> Change | Reply:
    """Go back to asking first, for one tool or for all."""
    allowed = await me.all(Allowance)
    if name not in ("", "all"):
        allowed = [each for each in allowed if _same(each.key, name)]
        if not allowed:
            raise NotFound(f"“{name}” is not always allowed.", "name")
    if not allowed:
        return Reply(text="I already ask first.")
    what = "Always allow for " + ", ".join(f"“{_title(each)}”" for each in allowed)
    return Change(f"Revoke {what}", f"Revoked {what}", delete=allowed)


@tool(
    read_only=True,
    for_model=False,
    commands=["righto (allowed|allow)"],
    sentences=["(what's|what is) always allowed", "what (have i|did i) always (allow|allowed)"],
    examples=["what is always allowed?"],
)
async def list_allowances(me: Me) -> Reply:
    """See which tools run without asking."""
    rows = await allowance_rows(me)
    title = "Always allowed" if rows else "Nothing is always allowed: I ask first."
    return Reply(text=title, rows=rows, view=Call(tool="list_allowances"))


async def allowance_rows(me: Me) -> list[Row]:
    return [
        Row(text=_title(each), buttons=[button("Revoke", "revoke_allowance", name=each.key)])
        for each in await me.all(Allowance)
    ]


def _title(allowance: Allowance) -> str:
    return allowance.key.replace("_", " ")


def _same(name: str, words: str) -> bool:
    """People write add_todo as "add to-dos"."""
    first, second = (re.sub(r"[\W_]", "", each.lower()).removesuffix("s") for each in (name, words))
    return first == second
