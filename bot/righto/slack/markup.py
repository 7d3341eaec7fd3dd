"""Slack's markup, both ways. People's text is escaped here, once."""

import re
from collections.abc import Iterator, Mapping

from righto_tools.kit import Link, Target

BRACKETED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
URL = re.compile(r"(https?://[^\s<>|`]{1,1000}(?<![.,;:!?)\]”’\"']))")
STYLING = re.compile(r"```|(?<![^\W_])([*_~`])[^\n]{1,500}?\1(?![^\W_])")
LINKABLE = re.compile(r"(?:https?://|mailto:)[^\s<>|]{1,1000}")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def literal(text: str) -> str:
    """Text that can notify nobody. Its web addresses can still be clicked."""
    if "://" not in text:
        return escape(text)
    pieces = map(escape, URL.split(text))
    return "".join(f"<{piece}>" if at % 2 else piece for at, piece in enumerate(pieces))


def would_style(text: str) -> bool:
    """Whether mrkdwn, which has no escape for them, would eat some of its *, _, ~ or `."""
    return bool(STYLING.search(URL.sub("", text)))


def linked(link: Link) -> str:
    label = escape(link.label[:200])
    return f"<{escape(link.url)}|{label}>" if LINKABLE.fullmatch(link.url) else label


def pieces(markup: str, limit: int) -> Iterator[str]:
    """Cuts at a line's end or else a space, and never inside a link or an escape."""
    start = 0
    while len(markup) - start > limit:
        window = markup[start : start + limit]
        cut = next((at for gap in "\n " if (at := window.rfind(gap)) > limit // 2), limit)
        for opening, closing in ("<>", "&;"):
            if (at := window.rfind(opening, 0, cut)) > max(0, window.rfind(closing, 0, cut)):
                cut = at
        yield window[:cut]
        start += cut + (markup[start + cut] == "\n")
    yield markup[start:]


def mentioned(markup: str) -> dict[str, str]:
    """Each person and channel ("@U1", "#C1") in a message, with its name if that came along."""
    return {what: label for what, label in BRACKETED.findall(markup) if what[:1] in ("@", "#")}


def read(markup: str, names: Mapping[str, str]) -> tuple[str, dict[str, Target]]:
    """A message as its author typed it, and whom each "@name" and "#name" in it stands for."""
    targets: dict[str, Target] = {}

    def typed(found: re.Match[str]) -> str:
        what, label = found[1], found[2] or ""
        if what.startswith("!"):
            return label or f"@{what[1:]}"
        if what[:1] not in ("@", "#"):
            bare = re.sub(r"^(?:https?://|mailto:|tel:)", "", what)
            return what if not label else label if label in (bare, what) else f"{label} ({what})"
        name = what[0] + "_".join((names.get(what) or label or what[1:]).split())
        if name in targets and targets[name].id != what[1:]:  # Two people share a name.
            name += f"_{what[1:]}"
        targets[name] = Target(
            kind="person" if what[0] == "@" else "channel", id=what[1:], label=name
        )
        return escape(name)

    return unescape(BRACKETED.sub(typed, markup)), targets
