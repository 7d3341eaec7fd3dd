"""Reading the thread that Righto was mentioned in."""

from righto_tools.kit import Me, Reply, tool


@tool(
    read_only=True,
)
async def read_thread(me: Me) -> Reply:
    """Read the Slack thread that this message is in."""
    messages = await me.workspace.read_thread(me.scene)
    lines = "\n".join(f"{author}: {text}" for author, text in messages)
    return Reply(aside=f"The person asking is {me.profile.name}.\n{lines}", foreign=True)
