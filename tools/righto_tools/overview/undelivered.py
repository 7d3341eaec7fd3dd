"""Messages that could not be delivered, kept for their owner."""

from righto_tools.kit import Call, Change, Me, Reply, Row, Undelivered, button, paged, tool


@tool(
    read_only=True,
    for_model=False,
    commands=["righto undelivered"],
    sentences=["(show|list) [me] [my] undelivered messages"],
    examples=["/righto undelivered"],
)
async def list_undelivered(me: Me, page: int = 1) -> Reply:
    """See the messages that I could not deliver."""

    def row(message: Undelivered) -> Row:
        return Row(
            text=f"#{message.key} {message.text}",
            note=f"{me.clock.say(message.at, relative=True)} · {message.cause}",
            buttons=[button("Dismiss", "clear_undelivered", item=message.key)],
        )

    messages = await me.all(Undelivered)
    title = "Messages that I could not deliver" if messages else "No message is undelivered."
    reply = paged(title, messages[::-1], row, Call(tool="list_undelivered"), page)
    if len(messages) > 1:
        reply.buttons.append(button("Dismiss all", "clear_undelivered"))
    reply.buttons.append(button("Back to today", "show_overview"))
    return reply


@tool(
    for_model=False,
    commands=["righto undelivered clear [{item:number}]"],
    sentences=["(clear|dismiss) [all] [my] undelivered messages"],
    examples=["/righto undelivered clear"],
)
async def clear_undelivered(me: Me, item: str = "") -> Change | Reply:
    """Dismiss one undelivered message, or all of them."""
    messages = [await me.find(Undelivered, item)] if item else await me.all(Undelivered)
    if not messages:
        return Reply(text="No message is undelivered.")
    what = f"{len(messages):,} undelivered messages"
    if len(messages) == 1:
        what = f"the undelivered message “{messages[0].text}”"
    return Change(f"Dismiss {what}", f"Dismissed {what}", delete=messages)
