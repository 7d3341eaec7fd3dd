"""What the model does when it is asked once."""

import asyncio
import json
from dataclasses import dataclass
from itertools import chain, repeat


@dataclass(frozen=True)
class Step:
    text: str = ""
    calls: tuple = ()  # (name, arguments as a string)
    after: asyncio.Event | None = None  # Start only once this is set.
    delay: float = 0  # Seconds before the first byte.
    pause: float = 0  # Seconds between the pieces of a stream.
    finish_after: asyncio.Event | None = None  # Stream the text, and end once this is set.
    cut: str | None = None  # "length" or "content_filter".
    tokens: int | None = None  # The usage to report; 0 reports none.
    ends_early: bool = False
    raw: tuple | None = None  # (status, content type, body), in place of an answer.


def says(text, **options):
    return Step(text, **options)


def calls(*wanted, **options):
    """Each call is `(name, arguments)` or a bare name. Arguments given as text go out as is."""
    pairs = [(each, {}) if isinstance(each, str) else each for each in wanted]
    sent = [(name, args if isinstance(args, str) else json.dumps(args)) for name, args in pairs]
    return Step(calls=tuple(sent), **options)


def fails(status=500, message="Something went wrong.", code=None, **options):
    body = json.dumps({"error": {"message": message, "type": "error", "code": code}})
    return Step(raw=(status, "application/json", body), **options)


def nonsense(body="<html>It works!</html>", content_type="text/html", **options):
    return Step(raw=(200, content_type, body), **options)


def breaks_off(text=""):
    return Step(text, ends_early=True)


def hangs():
    return Step(after=asyncio.Event())


def in_turn(*steps):
    """A step that differs each time it is asked for; the last one repeats."""
    remaining = chain(steps, repeat(steps[-1]))
    return lambda request: next(remaining)
