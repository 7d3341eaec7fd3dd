"""What a model's name says about the requests that it accepts."""

import re


def is_openai_reasoner(name: str) -> bool:
    return bool(re.search(r"(^|/)(gpt-[5-9]|o\d)", name))


def can_skip_reasoning(name: str) -> bool:
    """These answer sooner with no reasoning, and over Chat Completions call tools only so."""
    return bool(re.search(r"(^|/)gpt-(5\.6|6-luna|6-sol)", name))


def takes_temperature(name: str) -> bool:
    """The large hosted models refuse one, or do worse with a low one."""
    return not (is_openai_reasoner(name) or re.search(r"gemini|claude|kimi", name.lower()))


def is_gemini(name: str) -> bool:
    return "gemini" in name.lower()
