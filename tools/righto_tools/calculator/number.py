"""Numbers that stay exact where they can, know when they did not, and never grow past a bound."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

from righto_tools.kit import Refusal

EXACT = 1000
"""The digits that an exact number may have, and the largest power of ten either way."""
PRECISE = 50
SHOWN = 12
LONGEST_SHOWN = 200
BOUND = 10**EXACT


@dataclass(frozen=True)
class Number:
    """A fraction, and how many of its digits can be trusted."""

    value: Fraction
    digits: int = EXACT

    @classmethod
    def read(cls, figures: str) -> Number:
        mantissa, _, exponent = figures.partition("e")
        check_size(int(exponent or 0), margin=len(mantissa))
        return derive(Fraction(figures))

    @property
    def exact(self) -> bool:
        return self.digits == EXACT

    @property
    def settled(self) -> Fraction:
        """Without the doubtful last digits, so that √2 × √2 counts as a whole number."""
        return self.value if self.exact else Fraction(decimal(self.value, self.digits - 2))

    def __neg__(self) -> Number:
        return Number(-self.value, self.digits)

    def __add__(self, other: Number) -> Number:
        digits = min(self.digits, other.digits)
        cancels = Number(self.value, digits).settled == Number(-other.value, digits).settled
        return derive(0 if cancels else self.value + other.value, self, other)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __mul__(self, other: Number) -> Number:
        return derive(self.value * other.value, self, other)

    def __truediv__(self, other: Number) -> Number:
        return derive(self.value / _divisor(other), self, other)

    def __mod__(self, other: Number) -> Number:
        divisor = _divisor(other)
        return self - other * derive(math.floor(derive(self.value / divisor, self, other).known))

    @property
    def known(self) -> Fraction:
        """The value, for work that depends on its last whole digit."""
        if not self.exact and abs(self.value) >= 10 ** (self.digits - 2):
            raise Refusal("That number is too large for me to know its last digits.", "expression")
        return self.settled

    def show(self, digits: int = SHOWN, longest: int = LONGEST_SHOWN) -> tuple[str, bool]:
        """Its figures, and whether they are the whole truth. If not, there are about `digits`."""
        shown = decimal(self.value, longest)
        whole = self.exact and shown == self.value
        if not whole:
            # Rounding spares the whole part and two places, while that is short enough to read.
            needed = shown.adjusted() + 3
            shown = decimal(
                self.value, needed if digits < needed < min(self.digits, 24) else digits
            )
        shown = shown.normalize(Context(longest))
        if not -SHOWN <= shown.adjusted() < (longest if whole else min(self.digits, 21)):
            mantissa, exponent = f"{shown:e}".split("e")
            return f"{mantissa} × 10^{int(exponent)}", whole
        return f"{shown:,f}" if abs(shown) >= 10_000 else f"{shown:f}", whole


def derive(value: Fraction | Decimal | float, *sources: Number, digits: int = EXACT) -> Number:
    """A result within bounds, and no surer than the numbers that it came from."""
    value = Fraction(value)
    if max(abs(value.numerator), value.denominator) >= BOUND:
        check_size(magnitude(value))
        value, digits = Fraction(decimal(value)), min(digits, PRECISE)
    return Number(value, min([digits, *(source.digits for source in sources)]))


def check_size(power_of_ten: Fraction | float, margin: int = 0) -> None:
    if power_of_ten >= EXACT + margin:
        raise Refusal(f"That is too large: I stop at 10^{EXACT}.", "expression")
    if power_of_ten <= -EXACT - margin:
        raise Refusal(f"That is too small: I stop at 10^-{EXACT}.", "expression")


def magnitude(value: Fraction) -> float:
    return math.log10(abs(value.numerator)) - math.log10(value.denominator)


def decimal(value: Fraction, digits: int = PRECISE) -> Decimal:
    return Context(digits, "ROUND_HALF_UP").divide(value.numerator, value.denominator)


def _divisor(number: Number) -> Fraction:
    if not number.value:
        raise Refusal("I can't divide by zero.", "expression")
    return number.value
