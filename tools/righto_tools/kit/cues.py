"""A quick test that a template cannot match, so that most are never compiled or tried.

A cue is a few letters of one of the template's words. Each part that is not optional has a set
of them, and a text that matches holds one cue from every set.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

LENGTH = 4
PIECE = re.compile(r"\{[^}]+\}|[a-z]+|[][()|]")

Cues = frozenset[str]


class Index:
    """Templates, each filed under its rarest cues."""

    def __init__(self, templates: Iterable[str]) -> None:
        self._cues = [_group(iter(PIECE.findall(each.lower()))) for each in templates]
        self._filed: defaultdict[str, set[int]] = defaultdict(set)
        for at, sets in enumerate(self._cues):
            for cue in _rarest(sets) if sets else [""]:
                self._filed[cue].add(at)

    def possible(self, text: str) -> list[int]:
        """The positions of those that may match, in order."""
        present = {""} | {
            word[at : at + length]
            for word in re.findall("[a-z]+", text.lower())
            for at in range(len(word))
            for length in range(1, LENGTH + 1)
        }
        near = {at for cue in present & self._filed.keys() for at in self._filed[cue]}
        return sorted(at for at in near if not any(map(present.isdisjoint, self._cues[at])))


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
    return [frozenset().union(*map(_rarest, choices))]


def _rarest(sets: list[Cues]) -> Cues:
    return max(sets, key=lambda cues: (min(map(len, cues)), -len(cues)))
