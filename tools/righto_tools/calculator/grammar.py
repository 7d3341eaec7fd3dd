"""The grammar of a sum, and what each of its rules is worth."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

lazy from lark import Lark, Token, Tree, UnexpectedInput

from righto_tools.calculator import functions
from righto_tools.calculator.functions import CONSTANTS, DEGREE, FUNCTIONS, HUNDRED, ONE
from righto_tools.calculator.number import Number
from righto_tools.calculator.phrases import CURRENCIES, in_symbols
from righto_tools.kit import Refusal

DEEPEST = 100

GRAMMAR = rf"""
?start:   sum | sum "as%of" sum                  -> share
?sum:     product | sum (PLUS | MINUS) product   -> add
?product: portion
        | product TIMES portion                  -> multiply
        | product (group | constant_power)       -> beside
?portion: signed | signed OF portion             -> multiply
?signed:  power
        | (PLUS | MINUS) signed                  -> sign
        | FUNCTION bare                          -> call
?bare:    amount | constant | MINUS amount       -> sign
        | bare SUFFIX                            -> suffix
?power:   suffixed | suffixed "^" signed         -> raise_to
?constant_power: constant | constant "^" signed  -> raise_to
?suffixed: amount | constant | group
        | suffixed SUFFIX                        -> suffix
?group:   "(" sum ")"                            -> brackets
        | FUNCTION "(" sum ("," sum)* ")"        -> call
amount:   CURRENCY? NUMBER
constant: CONSTANT

PLUS:     "+"
MINUS:    "-"
TIMES:    /[*\/÷]|mod/
OF:       /off?/
SUFFIX:   /[!%°]/
CURRENCY: /[{CURRENCIES}]/
NUMBER:   /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/
FUNCTION.2: /{"|".join(sorted(FUNCTIONS, key=len, reverse=True))}/
CONSTANT: /{"|".join(CONSTANTS)}/
%ignore " "
"""
WORDS = {*FUNCTIONS, *CONSTANTS, "mod", "of", "off", "as"}
OPERATIONS: dict[str, tuple[str, Callable[[Number, Number], Number]]] = {
    "*": ("×", operator.mul),
    "of": ("of", operator.mul),
    "off": ("off", lambda share, price: (ONE - share) * price),
    "/": ("/", operator.truediv),
    "÷": ("÷", operator.truediv),
    "mod": ("mod", operator.mod),
}


def parse(text: str) -> Tree[Token]:
    """The structure of a sum in words or symbols, with nothing worked out."""
    symbols = in_symbols(text)
    if unknown := [word for word in re.findall(r"[^\W\d]+", symbols) if word not in WORDS]:
        raise _unreadable(f"I don't know “{unknown[0]}”")
    if symbols.count("(") != symbols.count(")"):
        raise _unreadable("its brackets don't pair up")
    if unclear := re.search(r"!!|(?<![\d.])\d++ of ", symbols):
        raise _unreadable(f"“{unclear[0].strip()}” could mean two things")

    try:
        return _parser().parse(symbols)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise _unreadable("it stops too soon") from None
        rest = symbols[error.pos_in_stream :]
        hint = ". Write decimals with a point" if re.match(r",\d", rest) else ""
        raise _unreadable(f"I got lost at “{rest[:20]}”{hint}") from None


def _unreadable(reason: str) -> Refusal:
    return Refusal(f"I can't read that as a sum or a conversion: {reason}.", "expression")


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


@dataclass(frozen=True)
class Term:
    """Part of a sum: its value, how it was understood, and any currency sign or "%"."""

    number: Number
    text: str
    unit: str = ""


def evaluate(node: Any, depth: int = 0) -> Any:
    """The Term that a parsed sum comes to."""
    # A long chain such as 1+1+1 leans left, and is walked without recursion.
    chain = []
    while not isinstance(node, str):
        chain.append(node)
        node = node.children[0]
    if chain and depth > DEEPEST:
        raise Refusal(f"That is nested too deeply: I stop at {DEEPEST} levels.", "expression")
    for link in reversed(chain):
        rest = [evaluate(child, depth + 1) for child in link.children[1:]]
        node = RULES[link.data](node, *rest)
    return node


def amount(*tokens: str) -> Term:
    *currency, figures = tokens
    number = Number.read(figures)
    shown = figures if "e" in figures or number.value < 10_000 else number.show(longest=1000)[0]
    return Term(number, "".join(currency) + shown, "".join(currency))


def constant(name: str) -> Term:
    return Term(CONSTANTS[name], name.replace("pi", "π"))


def brackets(inner: Term) -> Term:
    return replace(inner, text=f"({inner.text})")


def sign(symbol: str, term: Term) -> Term:
    return Term(-term.number if symbol == "-" else term.number, symbol + term.text, term.unit)


def suffix(term: Term, symbol: str) -> Term:
    if symbol == "%":
        return Term(term.number / HUNDRED, f"{term.text}%", "%")
    number = term.number * DEGREE if symbol == "°" else functions.factorial(term.number)
    return Term(number, term.text + symbol)


def add(left: Term, symbol: str, right: Term) -> Term:
    change = right.number
    if right.unit == "%" and left.unit != "%":  # As on a till: 80 + 15% is 92.
        change *= left.number
    number = left.number + change if symbol == "+" else left.number - change
    unit = "%" if left.unit == right.unit == "%" else _currency(left, right)
    return Term(number, f"{left.text} {symbol} {right.text}", unit)


def multiply(left: Term, symbol: str, right: Term) -> Term:
    if symbol == "off" and left.unit != "%":
        return add(right, "-", brackets(left) if " " in left.text else left)
    shown, operation = OPERATIONS[symbol]
    tight = shown == "/" and (left.text[-1] + right.text).isdigit()
    text = f"{left.text}/{right.text}" if tight else f"{left.text} {shown} {right.text}"
    currency = _currency(left, right)
    ratio = operation is operator.truediv and right.unit == currency
    return Term(operation(left.number, right.number), text, "" if ratio else currency)


def beside(left: Term, right: Term) -> Term:
    return multiply(left, "*", right)


def raise_to(base: Term, exponent: Term) -> Term:
    return Term(functions.power(base.number, exponent.number), f"{base.text}^{exponent.text}")


def share(part: Term, whole: Term) -> Term:
    _currency(part, whole)
    return Term(part.number / whole.number, f"{part.text} out of {whole.text}", "%")


def call(name: str, *terms: Term) -> Term:
    apply, fewest, most = FUNCTIONS[name]
    if not fewest <= len(terms) <= most:
        takes = f"at least {fewest}" if len(terms) < fewest else f"at most {most}"
        raise Refusal(f"{name} takes {takes} number{'s' * (most > 1)}.", "expression")
    inside = ", ".join(term.text for term in terms)
    if name in ("sin", "cos", "tan") and "°" not in inside:
        inside += " radians"
    shown = "log10" if name == "log" and len(terms) == 1 else name
    return Term(apply(*(term.number for term in terms)), f"{shown}({inside})", _currency(*terms))


def _currency(*terms: Term) -> str:
    signs = {term.unit for term in terms} - {"", "%"}
    if len(signs) > 1:
        raise Refusal("That mixes currencies, and I have no exchange rates.", "expression")
    return "".join(signs)


RULES: dict[str, Callable[..., Term]] = {
    rule.__name__: rule
    for rule in (
        amount,
        constant,
        brackets,
        sign,
        suffix,
        add,
        multiply,
        beside,
        raise_to,
        share,
        call,
    )
}
