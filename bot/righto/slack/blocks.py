"""Neutral replies as Block Kit, split to fit Slack's limits."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from righto.outbox import Message
from righto.slack import controls
from righto.slack.api import Json
from righto.slack.markup import escape, linked, literal, pieces, would_style
from righto_tools.kit import Button, Reply, Row
lazy from righto.slack.markdown import passages  # Only marked-up prose needs the parser.

SECTION = 2900
MESSAGE_BLOCKS = 50
MESSAGE_TEXT = 11_000
HOME_BLOCKS = 100
HOME_TEXT = 50_000
SHORT_ROW = 300
# One line that means the same as Markdown and as text.
UNMARKED = re.compile(r"[^\W\d_][^\x00-\x1f*_~`\[<&\\]*(?<!\s)")


def messages(message: Message) -> list[Json]:
    """The Slack messages that hold it: usually one, and none if it has no parts."""
    groups: list[list[Json]] = []
    room = 0
    for block in _Drawing(message).blocks(message.parts):
        if (room := room - len(_markup(block))) < 0 or not 0 < len(groups[-1]) < MESSAGE_BLOCKS:
            groups.append([])
            room = MESSAGE_TEXT - len(_markup(block))
        groups[-1].append(block)
    return [{"text": _fallback(blocks), "blocks": blocks} for blocks in groups]


def home(message: Message) -> Json:
    """Home cannot be split, so if a page's rows are too long for it they are shortened."""
    parts = dict(reversed(message.parts.items()))  # A receipt goes on top, where it is seen.
    blocks = list(_Drawing(message).blocks(parts))
    if len(blocks) > HOME_BLOCKS or sum(len(_markup(block)) for block in blocks) > HOME_TEXT:
        for row in (row for reply in parts.values() for row in reply.rows):
            if len(row.text) > SHORT_ROW:
                row.text = f"{row.text[:SHORT_ROW]}… (its list shows all of it)"
        blocks = list(_Drawing(message).blocks(parts))
    return {"type": "home", "blocks": blocks}


class _Drawing:
    def __init__(self, message: Message) -> None:
        self._message = message
        self._ids = map(str, count())

    def blocks(self, parts: dict[str, Reply]) -> Iterator[Json]:
        for part, reply in parts.items():
            seat = controls.Seat(self._message.owner, self._message.id, part, reply.view)
            yield from self._reply(reply, seat)

    def _reply(self, reply: Reply, seat: controls.Seat) -> Iterator[Json]:
        if reply.markdown and not UNMARKED.fullmatch(reply.text):
            yield from _sections(_packed(passages(reply.text, SECTION)))
        else:
            yield from _alone(Row(text=reply.text))
        for apart, rows in groupby(reply.rows, key=lambda row: bool(row.buttons) or _is_plain(row)):
            if apart:
                yield from (block for row in rows for block in self._row(row, seat))
            else:
                yield from _sections(["\n".join(map(_line, rows))])
        notes = [literal(reply.footer), linked(reply.link) if reply.link else ""]
        for piece in filter(None, pieces(" · ".join(filter(None, notes)), SECTION)):
            yield {"type": "context", "elements": [_mrkdwn(piece)]}
        yield from self._actions(reply.buttons, seat)

    def _row(self, row: Row, seat: controls.Seat) -> Iterator[Json]:
        sections = _alone(row)
        id = seat.action_id(next(self._ids))
        accessory = None
        if len(row.buttons) == 1:
            accessory = controls.button(row.buttons[0], id)
        elif row.buttons:
            accessory = controls.menu(row.buttons, id)
        if accessory and sections:
            sections[0]["accessory"] = accessory
        yield from sections
        yield from () if accessory else self._actions(row.buttons, seat)

    def _actions(self, buttons: list[Button], seat: controls.Seat) -> Iterator[Json]:
        drawn = (controls.button(each, seat.action_id(next(self._ids))) for each in buttons)
        elements = list(filter(None, drawn))
        for start in range(0, len(elements), 25):
            yield {"type": "actions", "elements": elements[start : start + 25]}


def _is_plain(row: Row) -> bool:
    return not row.heading and would_style(row.text)


def _alone(row: Row) -> list[Json]:
    """Text that mrkdwn would restyle is sent as plain text, with its link underneath."""
    if not _is_plain(row):
        return list(_sections([_line(row)]))
    words = escape("  ·  ".join(filter(None, [row.text, row.note])))
    texts = [
        {"type": "plain_text", "text": each} for each in pieces(words, SECTION) if each.strip()
    ]
    link = _sections([linked(row.link)] if row.link else [])
    return [*({"type": "section", "text": text} for text in texts), *link]


def _line(row: Row) -> str:
    text = f"*{escape(row.text)}*" if row.heading else literal(row.text)
    return "  ·  ".join(
        filter(None, [text, literal(row.note), linked(row.link) if row.link else ""])
    )


def _packed(passages: Iterable[str]) -> Iterator[str]:
    """Joins passages while they fit one section, so that code is never cut across two."""
    packed = ""
    for passage in passages:
        if len(packed) + len(passage) + 2 > SECTION:
            yield packed
            packed = ""
        packed += f"\n\n{passage}" if packed else passage
    yield packed


def _sections(markups: Iterable[str]) -> Iterator[Json]:
    for markup in markups:
        for piece in pieces(markup, SECTION):
            if piece.strip():
                yield {"type": "section", "text": _mrkdwn(piece)}


def _mrkdwn(markup: str) -> Json:
    # Without "verbatim", a bare @here would notify the channel.
    return {"type": "mrkdwn", "text": markup, "verbatim": True}


def _markup(block: Json) -> str:
    if block["type"] == "actions":
        return " ".join(element["text"]["text"] for element in block["elements"])
    return str((block.get("text") or block["elements"][0])["text"])


def _fallback(blocks: list[Json]) -> str:
    """What a notification or a screen reader says."""
    words = "\n".join(_markup(block) for block in blocks if block["type"] != "actions")
    return next(pieces(words, SECTION)) or "Choose what to do."
