import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import calculator
from righto_tools.calculator.functions import FUNCTIONS
from righto_tools.calculator.grammar import evaluate, parse
from righto_tools.calculator.units import units
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)


async def work_out(expression):
    return (await Trial(calculator).call("calculate", expression=expression)).text


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("0.1+0.2", "0.1 + 0.2 = 0.3"),
        ("what is (100 / 4) * 2", "(100/4) × 2 = 50"),
        ("1/3*3", "1/3 × 3 = 1"),
        ("what's 2/3?", "2/3 ≈ 0.666666666667 (rounded)"),
        ("calculate 2**10", "2^10 = 1024"),
        ("2^3^2", "2^3^2 = 512"),
        ("-2^2", "-2^2 = -4"),
        ("2^1000", "2^1000 ≈ 1.07150860719 × 10^301 (rounded)"),
        (
            "99999999999 x 99999999999",
            "99,999,999,999 × 99,999,999,999 = 9,999,999,999,800,000,000,001",
        ),
        ("15% of 80", "15% of 80 = 12"),
        ("80 + 15%", "80 + 15% = 92"),
        ("25 percent off $60", "25% off $60 = $45"),
        ("what percent of 80 is 20", "20 out of 80 = 25%"),
        ("10 % 3", "10 mod 3 = 1"),
        ("1,386/7", "1386/7 = 198"),
        ("$1,200.50 × 3", "$1200.50 × 3 = $3601.50"),
        ("split £100 between 3", "£100 ÷ 3 ≈ £33.33 (rounded)"),
        ("6!", "6! = 720"),
        ("√81 + 2³", "sqrt(81) + 2^3 = 17"),
        ("what's the square root of 1/4", "sqrt(1/4) = 0.5"),
        ("the cube root of -27", "cbrt(-27) = -3"),
        ("8^(2/3)", "8^(2/3) = 4"),
        ("sqrt 2", "sqrt(2) ≈ 1.41421356237 (rounded)"),
        ("floor(sqrt(2)^2)", "floor(sqrt(2)^2) = 2"),
        ("log(1,000)", "log10(1000) = 3"),
        ("gcd(120,180)", "gcd(120, 180) = 60"),
        ("round(2.675, 2)", "round(2.675, 2) = 2.68"),
        ("sin(30 degrees)", "sin(30°) ≈ 0.5 (rounded)"),
        ("sin(pi)", "sin(π radians) ≈ 0 (rounded)"),
        ("2(3+4)", "2 × (3 + 4) = 14"),
        ("Eighty seven minus fourteen", "87 - 14 = 73"),
        ("two thousand three hundred and six times two", "2306 × 2 = 4612"),
        ("what is the sum of 4, 5 and six", "4 + 5 + 6 = 15"),
        ("take 7 from 3", "3 - 7 = -4"),
        ("1/2 divided by 1/4", "1/2 ÷ (1/4) = 2"),
        ("100 / 25% of 80", "100 / 25% of 80 = 5"),
        ("1 1/2 + 2½", "(1 + 1/2) + (2 + 1/2) = 4"),
        ("2 dozen and a half", "(24 + 12/2) = 30"),
        ("two thirds of 1.5 million", "(2/3) of 1,500,000 = 1,000,000"),
        ("average of 1, 2 and 6", "average(1, 2, 6) = 3"),
        ("72F in C", "72 °F ≈ 22.2222 °C (rounded)"),
        ("-40 degrees in fahrenheit", "-40 °C = -40 °F"),
        ("convert 5 miles to kilometers", "5 miles = 8.04672 km"),
        ("how many cups in a litre", "1 litre ≈ 4.22675 US cups (rounded)"),
        ("5’11” in cm", "5 feet 11 inches = 180.34 cm"),
        ("12 in in cm", "12 inches = 30.48 cm"),
        ("182.87 cm in feet and inches", "182.87 cm ≈ 6 feet 0 inches (rounded)"),
        ("30 mpg in L/100km", "30 US mpg ≈ 7.84049 l/100 km (rounded)"),
        ("8 oz in ml", "8 US fl oz = 236.5882365 ml"),
        ("8 oz in g", "8 oz = 226.796185 g"),
        ("10k in miles", "10 km ≈ 6.21371 miles (rounded)"),
    ],
)
async def test_a_sum_is_repeated_and_answered(said, answer):
    assert (await Trial(calculator).say(said)).text == answer


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("9**9**9**9", "too large"),
        ("3999999**3999999", "too large"),
        ("99999999999!", "too large"),
        ("(10^999)!", "too large"),
        ("10^999 * 10^999", "too large"),
        ("1e99999999999", "too large"),
        ("exp(exp(exp(9)))", "too large"),
        ("sin(1e999)", "too large"),
        ("round(1, 10^900)", "too large"),
        ("(pi * 10^60) mod 7", "too large"),
        ("1e-99999999999", "too small"),
        ("0.5^9^9", "too small"),
        ("(" * 400 + "1+(" * 20 + "1" + ")" * 420, "= 21"),
        ("1+(" * 200 + "1" + ")" * 200, "nested too deeply"),
        ("-" * 999 + "1", "nested too deeply"),
        ("1+" * 499 + "1", "= 500"),
        ("1+" * 600 + "1", "too long"),
        ("2^1e-999", "≈ 1 (rounded)"),
        ("(1 + 1e-900)^1e900", "≈ 2.71828182846"),
        ("1/0", "divide by zero"),
        ("0 mpg in l/100km", "divide by zero"),
        ("sqrt(-4)", "no real answer"),
        ("tan(90°)", "undefined"),
        ("asin(2)", "no real value"),
        ("log(0)", "above 0"),
        ("2.5!", "whole number"),
        ("sqrt(1, 2)", "at most 1 number"),
        ("3,5 + 1", "decimals with a point"),
        ("(2 + 3", "brackets"),
        ("2 +", "stops too soon"),
        ("$5 + €5", "currencies"),
        ("1 cup in grams", "volume into weight"),
        ("-300 C in F", "absolute zero"),
        ("__import__('os')", "I don't know “__import__”"),
        ("", "What shall I work out"),
    ],
    ids=lambda text: text[:24],
)
async def test_hard_and_bad_input_ends_with_an_answer_or_the_reason(expression, reason):
    try:
        said = await work_out(expression)
    except Refusal as refusal:
        said = str(refusal)
    assert reason in said


@pytest.mark.parametrize(
    "text",
    [
        *("42", "-5", "100%", "two thirds", "round two", "1 of 3", "3/4", "9-5", "4e"),
        *("2027-01-04", "what is 1/4/2027", "555-0134", "(212) 555-0134", "+44 20 7946 0958"),
        *("what is love", "add 2 eggs", "20 pounds in dollars", "5 miles in an hour"),
    ],
)
def test_what_is_not_a_sum_is_left_alone(text):
    assert Trial(calculator).understand(text) is None


def test_the_expression_is_captured_as_typed():
    call = Trial(calculator).understand("Please tell me what 1,200 X Three is")
    assert call.arguments == {"expression": "1,200 X Three"}


def combined(parts):
    (left, a), symbol, (right, b) = parts
    if symbol == "/" and b:
        return f"({left})/({right})", a / b
    return (f"({left})-({right})", a - b) if symbol == "-" else (f"({left})*({right})", a * b)


decimals = st.decimals(-9999, 9999, places=3).map(lambda number: (f"{number:f}", Fraction(number)))
sums = st.recursive(decimals, lambda s: st.tuples(s, st.sampled_from("-*/"), s).map(combined))


@quick
@given(sums)
def test_arithmetic_is_exact(example):
    text, value = example
    number = evaluate(parse(text)).number
    assert (number.value, number.exact) == (value, True)


@quick
@given(st.sampled_from(["sin", "cos", "tan", "sqrt", "exp", "log10"]), st.integers(1, 50_000))
def test_functions_agree_with_the_standard_library(name, hundredths):
    number = evaluate(parse(f"{name}({hundredths}/100)")).number
    assert float(number.value) == pytest.approx(getattr(math, name)(hundredths / 100), rel=1e-8)


SYMBOLS = "0 1 2 9 .5 999 1e999 1e-999 1,000 pi e + - * / ^ ! % ° ( ) , $ ½ ² '"
WORDS = "of off mod in to and a point million third root squared sum what is"
PIECES = [*SYMBOLS.split(), *WORDS.split(), *FUNCTIONS, *sorted(units())[::40]]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=30))
async def test_any_text_gets_an_equation_or_a_refusal(text):
    try:
        said = await work_out(text)
    except Refusal as refusal:
        assert refusal.field == "expression"
    else:
        assert " = " in said or said.endswith("(rounded)")
