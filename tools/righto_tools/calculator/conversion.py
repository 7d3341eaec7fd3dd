"""Conversions as people write them: "72F in C", "5'11\" to cm", "how many cups in a litre"."""

import math
import re
from dataclasses import dataclass
from functools import cache

lazy from lark import Token, Tree

from righto_tools.calculator.functions import ZERO, round_to
from righto_tools.calculator.grammar import evaluate, parse
from righto_tools.calculator.number import Number, derive
from righto_tools.calculator.units import Unit, units
from righto_tools.kit import Refusal

MARKS = str.maketrans("’‘′”“″º℃℉", "'''\"\"\"°cf")
INTO = (
    r"(?:convert |change |turn )?(?P<source>.+)"
    r" (?:in|to|into|in to|as|=|->|→|(?:is|equals) how (?:many|much)(?: in)?) (?P<target>.+)"
)
HOW_MANY = (
    r"how many (?P<target>.+?) "
    r"(?:(?:are |is )?(?:there )?(?:in|to)|is|are|per|make(?: up)?|equals?) (?P<source>.+)"
)
DEGREES = r"(?:°|(?<![a-z])deg(?:rees?)?\b) ?"
SHOWN, LONGEST_SHOWN = 6, 15


@dataclass(frozen=True)
class Conversion:
    """Amounts that add up, as in 5 ft 11 in, and one or two units to give the total in."""

    amounts: list[tuple[Tree[Token], Unit]]
    targets: list[Unit]

    @property
    def possible(self) -> bool:
        return len({unit.kind for unit in self._units}) == 1

    @property
    def _units(self) -> list[Unit]:
        return [*(unit for _, unit in self.amounts), *self.targets]

    def work_out(self) -> tuple[str, str, bool]:
        """What was understood, the result, and whether that is exact."""
        if not self.possible:
            kinds = " into ".join(list(dict.fromkeys(unit.kind for unit in self._units))[:2])
            raise Refusal(f"I can't turn {kinds}: they measure different things.", "expression")
        terms = [(evaluate(tree), unit) for tree, unit in self.amounts]
        total = sum((unit.to_base(term.number) for term, unit in terms), ZERO)
        if self.targets[0].kind == "temperature" and total.value < 0:
            raise Refusal("That is colder than absolute zero.", "expression")
        understood = " ".join(unit.label(term.text) for term, unit in terms)
        if len(self.targets) == 2:
            return understood, *self._in_two(total)
        figures, exact = self.targets[0].from_base(total).show(SHOWN, LONGEST_SHOWN)
        return understood, self.targets[0].label(figures), exact

    def _in_two(self, total: Number) -> tuple[str, bool]:
        small, large = sorted(self.targets, key=lambda unit: unit.size)
        amount, each = small.from_base(total), derive(large.size / small.size)
        rounded = round_to(amount, derive(2))
        count = derive(math.trunc((rounded / each).value))
        rest = rounded - count * each
        return f"{large.label(count.show()[0])} {small.label(rest.show()[0])}", rounded == amount


def read_conversion(text: str) -> Conversion | None:
    """The conversion that a text asks for, if it names units on both sides."""
    text = text.translate(MARKS).replace("''", '"').replace(" converted ", " ")
    if not (asked := re.fullmatch(HOW_MANY, text) or re.fullmatch(INTO, text)):
        return None
    names = re.sub(DEGREES, "", asked["target"]).split(" and ", 1)
    if not all(name in units() for name in names):
        return None
    *pieces, left_over = _unit_names().split(_explicit(asked["source"], units()[names[0]][0]))
    if not pieces or left_over.strip():
        return None
    meanings = _agree([units()[name] for name in [*pieces[1::2], *names]])
    if len(meanings) > 2 and any(unit.zero or unit.size < 0 for unit in meanings):
        return None
    amounts = [parse(_amount(piece)) for piece in pieces[::2]]
    return Conversion(list(zip(amounts, meanings, strict=False)), meanings[len(amounts) :])


def _explicit(source: str, target: Unit) -> str:
    """Adds what people leave out: the inches of 5'11, and the scale of "70 degrees in celsius"."""
    source = re.sub(r"(?:'|ft|foot|feet) ?[\d.]++$", r"\g<0> in", source)
    source = re.sub(r"(?:st|stone) ?[\d.]++$", r"\g<0> lb", source)
    source = re.sub(r"^(?:an?|one) (\w+) and a half$", r"1.5 \1", source)
    other_scale = {"°C": " f", "°F": " c"}.get(target.singular, "")
    return re.sub(DEGREES, " ", re.sub(f"{DEGREES}$", other_scale, source))


def _amount(piece: str) -> str:
    """ "a mile" is 1, and "half a mile" is half."""
    return re.sub(r"^(?:and|,) |(?:^| of | )an?$| of$", "", piece.strip()) or "1"


def _agree(choices: list[list[Unit]]) -> list[Unit]:
    """One meaning for each name, all of the same kind if that can be."""
    for kind in (unit.kind for unit in choices[0]):
        fitting = [unit for meanings in choices for unit in meanings if unit.kind == kind]
        if len(fitting) == len(choices):
            return fitting
    return [meanings[0] for meanings in choices]


@cache
def _unit_names() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(units(), key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])({names})(?![a-z(])")
