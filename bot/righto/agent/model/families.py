"""What a model's name and address say about the requests that it accepts."""

import re
from functools import cache

SMALL = 10e9  # parameters
LEAST = 50e6  # Anything less, as in gpt-4.1-1m, is the size of its context.
SIZE = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z\d])")


@cache
def is_openai_reasoner(name: str) -> bool:
    return bool(re.search(r"(^|/)(gpt-[5-9]|o\d)", name))


@cache
def can_skip_reasoning(name: str) -> bool:
    """These answer sooner with no reasoning, and over Chat Completions call tools only so."""
    return bool(re.search(r"(^|/)gpt-(5\.6|6-luna|6-sol)", name))


def is_large(name: str) -> bool:
    """These hosted models refuse a low temperature or do worse with one."""
    return is_openai_reasoner(name) or is_gemini(name) or bool(re.search("(?i)claude|kimi", name))


def size_in(name: str) -> float | None:
    """Its number of parameters, from a name such as qwen3:8b."""
    sizes = [float(n) * {"b": 1e9, "m": 1e6}[unit] for n, unit in SIZE.findall(name.lower())]
    return max((size for size in sizes if size > LEAST), default=None)


def is_local(base_url: str | None) -> bool:
    return (base_url or "").lower().startswith("http://")


def is_gemini(name: str) -> bool:
    return "gemini" in name.lower()
