"""Long lists: their first few rows, or a page at a time."""

from collections.abc import Callable, Sequence

from righto_tools.kit.reply import Button, Call, Reply, Row

PAGE_SIZE = 20
FEW = 10


def first_few[T](items: Sequence[T], row: Callable[[T], Row]) -> list[Row]:
    more = [Row(text=f"… and {len(items) - FEW:,} more")] if len(items) > FEW else []
    return [*map(row, items[:FEW]), *more]


def paged[T](
    title: str,
    items: Sequence[T],
    row: Callable[[T], Row],
    view: Call,
    page: int = 1,
    heading: Callable[[T], str] | None = None,
) -> Reply:
    """One page of `items`. `view` is the call that lists them; its tool takes `page`.

    With `heading`, a heading stands wherever it changes from one item to the next.
    """

    def at(number: int) -> Call:
        return Call(tool=view.tool, arguments={**view.arguments, "page": number})

    last = max(1, -(-len(items) // PAGE_SIZE))
    page = min(max(page, 1), last)
    reply = Reply(text=title, view=at(page))
    above = ""
    for item in items[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        if heading and (group := heading(item)) != above:
            reply.rows.append(Row(text=group, heading=True))
            above = group
        reply.rows.append(row(item))
    if last > 1:
        reply.footer = f"Page {page} of {last}, {len(items):,} in all"
    if page > 1:
        reply.buttons.append(Button(label="Previous", call=at(page - 1)))
    if page < last:
        reply.buttons.append(Button(label="Next", call=at(page + 1)))
    return reply
