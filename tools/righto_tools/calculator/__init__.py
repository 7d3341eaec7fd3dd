"""Exact sums and unit conversions."""

import re
from typing import Annotated

from righto_tools.calculator.conversion import read_conversion
from righto_tools.calculator.functions import HUNDRED
from righto_tools.calculator.grammar import Term, evaluate, parse
from righto_tools.calculator.number import LONGEST_SHOWN, derive
from righto_tools.kit import Clock, Refusal, Sentence, tool
from righto_tools.kit.sentence import Arguments

__all__ = ["calculate"]

LONGEST = 1000

TELL = (
    "[tell me|show me|give me|let me know|do you know|help me [with|to]|how (do|can) i [get]"
    "|(i (need|want|would like)|i'd like) to [know]|i need [help with]]"
)
ASK = (
    "((what do (you|i) get|what('s| is) the (answer|result)) when (you|i)|what do (you|i) get for"
    "|what's|what [[number] is|does|do|are|would [be]|will [be]]"
    "|how (much|many) (is|are|does|would|will)|how (far|long|heavy|hot) is)"
)
ORDER = (
    "(calculate|calc|[quick|do the] math[s]|compute|evaluate|solve [for]|work out|figure out"
    "|find [out]|do)"
)
ANSWER = "[[the] (answer|result|solution|value|equivalent) (to|of|for)]"
EQUALS = "[(is|equals|equal|equal to|make|makes|come to|comes to|be) [what|how much]] [for me]"

PHONE = r"(?:\+|0)\d[\d ()-]+|(?:\d+[ -])*\d{3}[ -]\d{4}|\d+(?:-\d\d+){2,}"
DATE = r"\d{4}[/-]\d\d?[/-]\d\d?|\d\d?[/-]\d\d?[/-](?:\d\d|\d{4})|24/7|9/11"
SPOKEN_FRACTION = r"(?:\w+ and )?(?:\w+[ -])?(?:half|third|quarter|\w+th)s?|\d* ?[¼-¾⅐-⅞]"
# With no question round them, "3/4", "9-5" and "round two" may be answers to something else.
DAY = r"(?:[1-9]|[12]\d|3[01])"
TWO_WORDS = r"(?!sqrt|double|triple)[a-z]+ (?!squared|cubed)\w+"
PROSE = r".+ (?:than|at) \d.*"  # "2 pills at 8 each"
DOUBTFUL = rf"{DAY}[/-]{DAY}|{DAY}/20\d\d|20\d\d-\d+|\d+ ?e|{TWO_WORDS}|{PROSE}"
TALK = r"\b(?:i|we|you|me|my|it|this|that)\b"  # No sum has these, so chat is not parsed.
WORKING = {"add", "multiply", "beside", "raise_to", "share", "call"}


def _a_sum(arguments: Arguments, _: Clock) -> Arguments | None:
    """Only what asks for some working out: not a number alone, a date or a phone number."""
    text = _tidy(arguments["expression"])
    if re.search(TALK, text) or re.fullmatch(f"{PHONE}|{DATE}|{SPOKEN_FRACTION}", text):
        return None
    try:
        if conversion := read_conversion(text):
            return arguments if conversion.possible else None
        rules = {rule.data for rule in parse(text).iter_subtrees()}
    except Refusal:
        return None
    working = rules & WORKING or ("suffix" in rules and text.endswith(("!", "factorial")))
    return arguments if working else None


def _a_sum_unasked(arguments: Arguments, clock: Clock) -> Arguments | None:
    doubtful = re.fullmatch(DOUBTFUL, _tidy(arguments["expression"]))
    return None if doubtful else _a_sum(arguments, clock)


@tool(
    read_only=True,
    sentences=[
        Sentence(f"{TELL} ({ASK}|{ORDER}[:]) {ANSWER} {{expression}} {EQUALS}", refine=_a_sum),
        Sentence(f"{TELL} {ANSWER} {{expression}} {EQUALS}", refine=_a_sum_unasked),
    ],
    examples=["what is 15% of 80", "(100 / 4) * 2", "72F in C"],
)
async def calculate(expression: Annotated[str, "e.g. 15% of 80, 5 miles in km"]) -> str:
    """Do arithmetic or convert units."""
    if len(expression) > LONGEST:
        raise Refusal(f"That sum is too long: I stop at {LONGEST:,} characters.", "expression")
    if not (text := _tidy(expression)):
        raise Refusal("What shall I work out? Try “15% of 80”.", "expression")
    if conversion := read_conversion(text):
        return _equation(*conversion.work_out())
    term = evaluate(parse(text))
    return _equation(term.text, *_result(term))


def _tidy(expression: str) -> str:
    text = " ".join(expression.lower().split()).strip("`").lstrip("=").rstrip("=?. ")
    return re.sub(r"^(?:what is|what['’]?s|calculate) ", "", text).strip()


def _result(term: Term) -> tuple[str, bool]:
    if term.unit == "%":
        figures, exact = (term.number * HUNDRED).show()
        return f"{figures}%", exact
    figures, exact = term.number.show(
        longest=LONGEST_SHOWN if term.number.value.denominator == 1 else 40
    )
    if term.unit:
        if not exact and abs(term.number.value) >= 1:
            figures = derive(round(term.number.value, 2)).show(longest=20)[0]
        figures = re.sub(r"^-?", rf"\g<0>{term.unit}", figures) + "0" * (figures[-2:-1] == ".")
    return figures, exact


def _equation(understood: str, result: str, exact: bool) -> str:
    return f"{understood} = {result}" if exact else f"{understood} ≈ {result} (rounded)"
