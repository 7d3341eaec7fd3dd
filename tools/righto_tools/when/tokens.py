"""Cut text into tokens. Nothing is refused here: an unknown word is a token too."""

import re
from dataclasses import dataclass
from typing import Any

from .vocabulary import Meaning, openings, vocabulary
from .zones import ABBREVIATIONS, find_zone


@dataclass(slots=True)
class Token:
    kind: str
    value: Any = None
    text: str = ""  # in lower case
    start: int = 0
    end: int = 0
    lead: str = ""  # the filler just before it, such as "the" or a comma

    def recast(self, kind: str, value: Any = None) -> Token:
        return Token(kind, value, self.text, self.start, self.end, self.lead)


NOTHING = Token("")

_SHAPES = re.compile(
    r"""
      (?P<ZONE>     (?:utc|gmt)\ ?[+-]\ ?[0-9]{1,2}(?::?[0-9]{2})?
                  | (?:(?<=:[0-9]{2}:[0-9]{2})|(?<=t[0-9]{2}:[0-9]{2}))
                    (?:\.[0-9]+)?\ ?(?:z\b|[+-][0-9]{2}:?[0-9]{2}(?![:0-9]))
                  | (?:africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific
                       |etc|us|canada)(?:/[a-z_+0-9-]+)+ )
    | (?P<SKIP>     (?<=:[0-9]{2}:[0-9]{2})\.[0-9]+ )
    | (?P<DATE>     [0-9]{1,4}(?P<sign>[/.-])[0-9]{1,2}(?P=sign)[0-9]{1,4}(?![0-9:])
                  | (?:19|20|21)[0-9]{6}(?![0-9]) )
    | (?P<DIGITS>   (?:(?<=[0-9])t)?[0-9]{1,2}:[0-9]{2}(?:[:.][0-9]{2})?(?![0-9])
                  | [0-9]{1,2}h[0-9]{2}(?![0-9]|\ ?(?:m|mins?|minutes?)(?![a-z])) )
    | (?P<MEETING>  1(?::|-on-)1s?(?![0-9]) )
    | (?P<MINUTE>   (?<![^ ]):[0-5][0-9](?![0-9]) )
    | (?P<PAIR>     [0-9]{1,2}\ ?/\ ?[0-9]{1,2}(?![0-9]) )
    | (?P<DECIMAL>  (?:[0-9]+|(?<![^ ]))\.[0-9]+ | [0-9]+,[0-9]{1,2}(?=\ ?h) )
    | (?P<ORDINAL>  [0-9]+\ ?(?:st|nd|rd|th)(?![a-z]) )
    | (?P<YEAR>     (?<![a-z0-9])'[0-9]{2}\b )
    | (?P<PRIME>    (?<=[0-9])['"](?![a-z0-9]) )
    | (?P<NUMBER>   [0-9]{1,3}(?:,000)+(?![0-9]) | [0-9]+ )
    | (?P<MERIDIEM> [ap]\.?\ ?m(?![a-z'])(?:(?<=\.m)\.)? | (?<=[0-9])[ap](?![a-z]) | p\b(?!') )
    | (?P<HYPHEN>   (?<=[a-z])-(?=[a-z]) | -(?=ish) )
    | (?P<WORD>     q[1-4]\b | '?[^\W0-9_]+(?:'[^\W0-9_]*)* | [^\s.!?] )
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans("’‘–—−\u00a0\u202f\u2009\tİ", "''---    i")
_ZONE_FOLLOWS = {"DIGITS", "MERIDIEM", "NOON", "OCLOCK", "NUMBER", "DECIMAL", "IN"}
_ZONE_ENDS = ("time", "timezone", "zone")
_LONGEST_ZONE = 5


def tokenise(text: str) -> list[Token]:
    """The tokens of a text, each with its place in it."""
    text = text.translate(_PLAIN).lower()
    pieces = [
        Token(match.lastgroup or "", None, match[0], match.start(), match.end())
        for match in _SHAPES.finditer(text)
    ]
    tokens: list[Token] = []
    lead, at = "", 0
    while at < len(pieces):
        piece = pieces[at]
        if piece.kind == "WORD":
            after = tokens[-1].kind if tokens else ""
            length, name, meanings = _look_up(pieces, at, after)
        else:
            length, name, meanings = 1, piece.text, (_read_shape(piece),)
        at += length
        for kind, value in meanings:
            if kind == "FILL":
                lead = name
            else:
                tokens.append(Token(kind, value, name, piece.start, pieces[at - 1].end, lead))
                lead = ""
    return tokens


def _read_shape(piece: Token) -> Meaning:
    kind, text = piece.kind, piece.text
    if kind in ("HYPHEN", "SKIP"):
        return "FILL", None
    if kind == "MEETING":
        return "WORD", None
    if kind == "PRIME":
        return "UNIT", ("minute" if text == "'" else "second", 1)
    if kind == "MERIDIEM":
        return kind, text[0] + "m"
    if kind == "ZONE":
        zone = find_zone("utc" if re.fullmatch("[.0-9 ]*z", text) else text.lstrip(".0123456789"))
        return ("ZONE", zone.key) if zone else ("WORD", None)
    numbers = [int(digits) for digits in re.findall("[0-9]+", text.replace(",000", "000"))]
    return kind, numbers[0] if kind in ("NUMBER", "ORDINAL", "YEAR", "MINUTE") else numbers


def _look_up(pieces: list[Token], at: int, after: str) -> tuple[int, str, tuple[Meaning, ...]]:
    """The longest entry that starts here: how many pieces it takes, its name and its meaning."""
    words, unfinished = vocabulary(), openings()
    name = pieces[at].text
    found = (1, name, words[name]) if name in words else None
    end = at + 1
    while name in unfinished and end < len(pieces):
        end += 1
        if pieces[end - 1].kind != "HYPHEN":
            name += " " + pieces[end - 1].text
            if name in words:
                found = (end - at, name, words[name])
    return found or _look_up_zone(pieces, at, after) or (1, pieces[at].text, (("WORD", None),))


def _look_up_zone(
    pieces: list[Token], at: int, after: str
) -> tuple[int, str, tuple[Meaning, ...]] | None:
    """A ZONE is plainly one ("PT", "London time"); a PLACE is one only if nothing else fits."""
    words = [piece.text for piece in pieces[at : at + _LONGEST_ZONE]]
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        plainly = name in ABBREVIATIONS or words[length - 1] in _ZONE_ENDS
        if (plainly or after in _ZONE_FOLLOWS) and (zone := find_zone(name)):
            return length, name, (("ZONE" if plainly else "PLACE", zone.key),)
    return None
