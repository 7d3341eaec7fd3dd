"""Powers, roots, constants and the usual functions. Each checks its cost before it starts."""

import math
import statistics
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from righto_tools.calculator.number import (
    EXACT,
    PRECISE,
    Number,
    check_size,
    decimal,
    derive,
    magnitude,
)
from righto_tools.kit import Refusal

FLOAT = 15
LARGEST_ANGLE = 10**12
MANY = 1000

PI = Number(Fraction("3.14159265358979323846264338327950288419716939937510582"), PRECISE)
E = Number(Fraction("2.71828182845904523536028747135266249775724709369995957"), PRECISE)
ZERO, ONE, TWO, THREE, TEN, HUNDRED = (derive(each) for each in (0, 1, 2, 3, 10, 100))
DEGREE = Number(PI.value / 180, PRECISE)
CONSTANTS = {"pi": PI, "tau": Number(PI.value * 2, PRECISE), "e": E}


def power(base: Number, exponent: Number) -> Number:
    x, n = base.value, exponent.settled
    if x == 0:
        return ONE / base if n < 0 else derive(int(n == 0), base)
    if x < 0:
        _require(n.denominator % 2 == 1, "That has no real answer: it is a root of a negative.")
        size = power(-base, exponent)
        return -size if exponent.known.numerator % 2 else size
    logarithm = _ln(base) * exponent.value
    check_size(logarithm / Fraction(math.log(10)))
    if base.exact and exponent.exact and (exact := _exact_root(x, n.denominator)):
        length = max(exact.numerator, exact.denominator).bit_length() - 1
        if length * abs(n.numerator) <= 4 * EXACT:
            return derive(exact**n.numerator)
    if not base.exact:
        _require(abs(n) < 10 ** (base.digits - 13), "That power is too large to get right.")
    return derive(Context(PRECISE + 5).exp(decimal(logarithm, 60)), base, exponent, digits=PRECISE)


def root(number: Number, degree: Number) -> Number:
    return power(number, ONE / degree)


def factorial(number: Number) -> Number:
    n = _whole(number)
    _require(n >= 0, "A factorial needs a number that is 0 or more.")
    check_size(n)  # From 25 on, n! has more than n digits.
    return derive(math.factorial(n), number)


def log(number: Number, base: Number = TEN) -> Number:
    _require(min(number.value, base.value) > 0, "A logarithm needs a number above 0.")
    result = derive(_ln(number), number, digits=PRECISE) / derive(_ln(base), base)
    whole = result.settled.denominator == 1 and abs(result.value) < 4 * EXACT
    if whole and power(base, candidate := derive(result.settled)) == number and number.exact:
        return candidate
    return result


def sin(angle: Number, quarters_ahead: int = 0) -> Number:
    _require(abs(angle.value) <= LARGEST_ANGLE, "That angle is too large.")
    # Whole quarter turns come off first, so that sin(π) is 0 and tan(90°) has no value.
    quarters = round(angle.value / PI.value * 2)
    rest = (angle - derive(PI.value * quarters / 2, PI)).value
    quarters += quarters_ahead
    size = math.cos(rest) if quarters % 2 else rest if abs(rest) < 1e-9 else math.sin(rest)
    return derive(size if quarters % 4 < 2 else -size, angle, digits=FLOAT if rest else EXACT)


def tan(angle: Number) -> Number:
    cosine = sin(angle, 1)
    _require(cosine.value != 0, "The tangent of that angle is undefined.")
    return sin(angle) / cosine


def round_to(number: Number, places: Number = ZERO) -> Number:
    """Halves go away from zero, as at school."""
    scale = power(TEN, derive(_whole(places)))
    scaled = (number * scale).known
    size = math.floor(abs(scaled) + Fraction(1, 2))
    return derive(size if scaled > 0 else -size) / scale


class Function(NamedTuple):
    apply: Callable[..., Number]
    fewest: int = 1
    most: int = 1


def _approximate(function: Callable[[float], float]) -> Function:
    def apply(number: Number) -> Number:
        try:
            return derive(function(float(number.settled)), number, digits=FLOAT)
        except ValueError:
            raise Refusal(f"{function.__name__} has no real value there.", "expression") from None
        except OverflowError:
            raise Refusal(f"That is too large for {function.__name__}.", "expression") from None

    return Function(apply)


def _over(function: Callable[[list[Fraction]], Fraction]) -> Function:
    return Function(lambda *each: derive(function([x.value for x in each]), *each), most=MANY)


def _pairwise(function: Callable[[int, int], int]) -> Function:
    def apply(a: Number, b: Number) -> Number:
        return derive(function(_whole(a), _whole(b)))

    return Function(lambda *each: reduce(apply, each), 2, MANY)


def _total(*numbers: Number) -> Number:
    return sum(numbers, ZERO)


FUNCTIONS = {
    "sqrt": Function(lambda x: root(x, TWO)),
    "cbrt": Function(lambda x: root(x, THREE)),
    "root": Function(root, 2, 2),
    "pow": Function(power, 2, 2),
    "exp": Function(lambda x: power(E, x)),
    "factorial": Function(factorial),
    "log": Function(log, most=2),
    "log10": Function(log),
    "log2": Function(lambda x: log(x, TWO)),
    "ln": Function(lambda x: log(x, E)),
    "sin": Function(sin),
    "cos": Function(lambda x: sin(x, 1)),
    "tan": Function(tan),
    **{
        function.__name__: _approximate(function)
        for function in (math.asin, math.acos, math.atan, math.sinh, math.cosh, math.tanh)
    },
    "radians": Function(lambda x: x * DEGREE),
    "degrees": Function(lambda x: x / DEGREE),
    "abs": Function(lambda x: derive(abs(x.value), x)),
    "round": Function(round_to, most=2),
    "floor": Function(lambda x: derive(math.floor(x.known))),
    "ceil": Function(lambda x: derive(math.ceil(x.known))),
    "min": _over(min),
    "max": _over(max),
    "median": _over(statistics.median),
    "sum": Function(_total, most=MANY),
    "average": Function(lambda *each: _total(*each) / derive(len(each)), most=MANY),
    "gcd": _pairwise(math.gcd),
    "lcm": _pairwise(math.lcm),
}


def _ln(number: Number) -> Fraction:
    x = number.value
    if abs(x - 1) < Fraction(1, 10**30):  # Too near 1 for a decimal to hold the difference.
        return (x - 1) - (x - 1) ** 2 / 2
    return Fraction(Context(PRECISE + 10).ln(decimal(x, 2 * PRECISE)))


def _exact_root(x: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or x == 1:
        return x
    if degree > 100:
        return None
    top, bottom = (_whole_root(part, degree) for part in x.as_integer_ratio())
    return Fraction(top, bottom) if Fraction(top, bottom) ** degree == x else None


def _whole_root(n: int, degree: int) -> int:
    """Newton's method, coming down from a guess that is a little too high."""
    size = magnitude(Fraction(n)) / degree
    guess = math.ceil(Fraction(10 ** (size % 1) * 1.000001) * 10 ** int(size))
    while (better := ((degree - 1) * guess + n // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return int(guess)


def _whole(number: Number) -> int:
    _require(number.known.denominator == 1, "That needs a whole number.")
    return int(number.known)


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise Refusal(reason, "expression")
