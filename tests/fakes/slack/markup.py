"""Slack's text format: what typing turns into, what is read, and who is notified."""

import re

LINK = re.compile(r"https?://[^\s<>|]*[^\s<>|.,;:!?)]")
ADDRESS = re.compile(r"(?<!\S)[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
MENTION = re.compile(r"<(?:@|!subteam\^|!(?=(?:channel|here|everyone)[|>]))(\w+)(?:\|[^>]*)?>")
BARE_BROADCAST = re.compile(r"(?<!\w)@(channel|here|everyone)\b")


def typed(text):
    """What an app receives when a person types this."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return ADDRESS.sub(r"<mailto:\g<0>|\g<0>>", LINK.sub(r"<\g<0>>", text))


def unescape(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def texts(node, skip=()):
    """Every text object in some blocks, in reading order, except those under the keys in `skip`."""
    if isinstance(node, list):
        for child in node:
            yield from texts(child, skip)
    elif isinstance(node, dict):
        if isinstance(node.get("text"), str):
            yield node
            return
        for key, child in node.items():
            if key not in skip and isinstance(child, list | dict):
                yield from texts(child, skip)


def reading(blocks):
    """What a person reads in these blocks, without the labels of their controls."""
    prose = [block for block in blocks if block["type"] != "actions"]
    return "\n".join(unescape(text["text"]) for text in texts(prose, ("accessory", "element")))


def notified(fallback, blocks, link_names):
    """The ids, and the broadcasts ("here", "channel", "everyone"), that a message pings."""
    parsed = [(fallback, link_names)] + [
        (text["text"], not text.get("verbatim"))
        for text in texts(blocks)
        if text.get("type") in ("mrkdwn", "markdown")
    ]
    found = {name for text, _ in parsed for name in MENTION.findall(text)}
    return found | {name for text, bare in parsed if bare for name in BARE_BROADCAST.findall(text)}


def has_link(fallback, blocks):
    marked_up = [text["text"] for text in texts(blocks) if text.get("type") != "plain_text"]
    return any(LINK.search(text) for text in (fallback, *marked_up))


def matches(text, wanted):
    """Whether the text holds each of these: words in any case, or compiled patterns."""
    folded = text.casefold()
    return all(
        each.search(text) if isinstance(each, re.Pattern) else each.casefold() in folded
        for each in wanted
    )
