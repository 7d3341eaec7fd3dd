"""Forget me."""

from righto_tools.kit import Change, Me, Row, tool

GOES = (
    "Your to-dos, on every list, done or not",
    "Your reminders, scheduled actions and briefing: none will arrive",
    "What I remember about you, your settings and Always allow",
    "My record of our conversations, and what any other tool keeps for you",
)


@tool(
    for_model=False,
    commands=["righto forget me"],
    sentences=[
        "forget [about] me",
        "(forget|delete|erase) (everything|all) [you (know|have|remember)] (about|on) me",
        "(forget|delete|erase|wipe) [all [of]] my data",
    ],
    examples=["forget me"],
)
async def forget_me(me: Me) -> Change:
    """Erase everything that I keep about you."""
    return Change(
        "Erase everything that I keep about you, for good. This cannot be undone. Messages already"
        " in Slack, and any backups that the operator made, stay",
        "Erased everything that I kept about you",
        rows=[Row(text=line) for line in GOES],
        careful=True,
        erase=True,
    )
