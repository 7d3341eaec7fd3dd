"""A quick test that a template cannot match, so that most are never compiled or tried.

A cue is a few letters of one of the template's words. Each part that is not optional has a set
of them, and a text that matches holds one cue from every set.
"""

import re
from collections.abc import Iterator

LENGTH = 4
PIECE = re.compile(r"\{[^}]+\}|[a-z]+|[][()|]")

Cues = frozenset[str]


def cues_of(template: str) -> list[Cues]:
    return _group(iter(PIECE.findall(template.lower())))


def cues_in(text: str) -> set[str]:
    return {
        word[at : at + length]
        for word in re.findall("[a-z]+", text.lower())
        for at in range(len(word))
        for length in range(1, LENGTH + 1)
    }


def _group(pieces: Iterator[str]) -> list[Cues]:
    """Reads up to the bracket that closes it."""
    choices: list[list[Cues]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            choices.append([])
        elif piece == "(":
            choices[-1] += _group(pieces)
        elif piece == "[":
            _group(pieces)
        elif piece.isalpha():
            choices[-1].append(frozenset({piece[:LENGTH]}))
    if len(choices) == 1:
        return choices[0]
    if not all(choices):
        return []
    rarest = (max(choice, key=lambda cues: min(map(len, cues))) for choice in choices)
    return [frozenset().union(*rarest)]
