"""A model's Markdown, as Slack's own markup."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from righto.slack.markup import escape, linked, literal, pieces
from righto_tools.kit import Link

WRAPS = {"strong": "*", "em": "_", "s": "~"}
FENCE = "```"


def passages(markdown: str, limit: int) -> Iterator[str]:
    """Paragraphs, lists and code. Long code is cut into fenced pieces that fit the limit."""
    for node in Node(_parser().parse(markdown)).children:
        yield from _block(node, limit)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def _block(node: Node, limit: int) -> Iterator[str]:
    inside = (passage for child in node.children for passage in _block(child, limit))
    match node.type:
        case "inline":
            yield _inline(node)
        case "fence" | "code_block" | "table":
            code = _table(node) if node.type == "table" else node.content.rstrip("\n")
            for piece in pieces(escape(code), limit - 2 * len(FENCE) - 2):
                yield f"{FENCE}\n{piece}\n{FENCE}"
        case "heading":
            yield f"*{''.join(inside).strip('*')}*"
        case "hr":
            yield "———"
        case "blockquote":
            yield from ("> " + passage.replace("\n", "\n> ") for passage in inside)
        case "bullet_list" | "ordered_list":
            yield "\n".join(_items(node, limit))
        case _:
            yield from inside


def _items(node: Node, limit: int) -> Iterator[str]:
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        mark = "•" if node.type == "bullet_list" else f"{number}."
        first, *rest = list(_block(item, limit)) or [""]
        yield f"{mark} {first}"
        for passage in rest:
            yield passage if passage.startswith(FENCE) else "    " + passage.replace("\n", "\n    ")


def _inline(node: Node) -> str:
    if node.type == "code_inline":
        return f"`{escape(node.content)}`"
    if node.type in ("link", "image"):
        url = str(node.attrs.get("href") or node.attrs.get("src", ""))
        return linked(Link(label=_words(node) or url, url=url))
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if not node.children:
        return literal(node.content)
    wrap = node.markup if _is_literal(node) else WRAPS.get(node.type, "")
    return wrap + "".join(map(_inline, node.children)) + wrap


def _is_literal(node: Node) -> bool:
    """The marks in 2*3*4 or __init__.py are not emphasis, and Slack cannot style part of a word."""
    if node.type not in WRAPS:
        return False
    before, after = (
        each.content if each and each.type == "text" else ""
        for each in (node.previous_sibling, node.next_sibling)
    )
    return bool(re.search(r"\w$", before[-1:]) or re.match(r"\.?\w", after))


def _words(node: Node) -> str:
    if node.type == "link" and (url := node.attrs.get("href")) and _in_table(node):
        return f"{''.join(map(_words, node.children))} ({url})"
    if node.children or not node.token:
        wrap = node.markup if _is_literal(node) else ""
        return wrap + "".join(map(_words, node.children)) + wrap
    return node.content


def _in_table(node: Node) -> bool:
    return node.type == "table" or (node.parent is not None and _in_table(node.parent))


def _table(node: Node) -> str:
    rows = [
        [_words(cell) for cell in row.children] for part in node.children for row in part.children
    ]
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows)
