"""Numbers as people write and say them, rewritten as plain figures."""

import re
import unicodedata
from decimal import Context, Decimal

ONES = "zero|one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
SMALL = {word: value for value, word in enumerate(f"{ONES}|{TEENS}".split("|"))}
SMALL |= {word: value * 10 for value, word in enumerate(TENS.split("|"), 2)} | {"a": 1}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
MULTIPLES = SCALES | {"dozen": 12, "hundred": 100, "k": 10**3, "bn": 10**9}
PARTS = "half|third|quarter|fifth|sixth|seventh|eighth|ninth|tenth"
DENOMINATORS = {word: value for value, word in enumerate(PARTS.split("|"), 2)}
DENOMINATORS |= {"halve": 2, "fourth": 4, "twelfth": 12, "sixteenth": 16, "hundredth": 100}

FIGURES = r"(?<![\d.])(?:\d++(?:\.\d++)?|\.\d++)"
BELOW_100 = rf"(?:(?:{TENS})(?:[ -](?:{ONES}))?|{TEENS}|{ONES})\b"
BELOW_1000 = rf"(?:(?:{BELOW_100}|a) hundred\b(?: (?:and )?{BELOW_100})?|{BELOW_100})"
GROUP = rf"(?:{BELOW_1000}|a) (?:{'|'.join(SCALES)})\b"
SPOKEN = rf"\b(?:{GROUP}(?: {GROUP})*(?: (?:and )?{BELOW_1000})?|{BELOW_1000}|a(?= dozen))"
DECIMALS = r"(?:(\d) )?\bpoint((?: \d++)+)"
MULTIPLE = rf"({FIGURES}) ?({'|'.join(MULTIPLES)})\b"
AND_A_HALF = rf"\b({'|'.join(MULTIPLES)}) and a half\b"  # of a dozen, not of one
PART = rf"\b(?:(\d++|an?)[ -])?({'|'.join(DENOMINATORS)})s?\b(?! root| power)"
GROUPED = r"(?<![\d.])[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}(?:,\d{3})*|(?:[ _]\d{3})+(?!/\d))(?!\d)"
# A list with no spaces, such as max(100,200), has no thousands separators.
TIGHT_LIST = r"\b(?:min|max|sum|average|median|gcd|lcm|pow|root) ?\((?:[^(), ]|,(?! ))*\)"


def in_figures(text: str) -> str:
    """ "two and a half" becomes "(2+1/2)", "1,200" "1200" and "1.5 million" "1500000"."""
    text = re.sub(TIGHT_LIST, lambda call: call[0].replace(",", ", "), text)
    text = re.sub(GROUPED, lambda number: re.sub(r"\D", "", number[0]), text)
    text = re.sub(AND_A_HALF, lambda m: f"{m[1]} and {{{MULTIPLES[m[1]]}/2}}", text)
    text = re.sub(SPOKEN, _spoken, text)
    text = re.sub(DECIMALS, lambda m: f"{m[1] or 0}.{m[2].replace(' ', '')}", text)
    text = re.sub(MULTIPLE, _multiple, text)
    text = re.sub(PART, _part, text)
    text = re.sub(r"[¼-¾⅐-⅞]", _vulgar, text)
    text = re.sub(r"(?<![\d.])(\d++)(?: and)? ?\{(\d++/\d++)\}", r"(\1+\2)", text)
    text = re.sub(r"(?<![\d./])(\d++) (\d++/\d++)(?![./])", r"(\1+\2)", text)
    return re.sub(r"\{(\d++/\d++)\}", r"(\1)", text)


def _spoken(words: re.Match[str]) -> str:
    total = group = 0
    for word in re.split("[ -]", words[0]):
        if word in SCALES:
            total, group = total + group * SCALES[word], 0
        else:
            group = group * 100 if word == "hundred" else group + SMALL.get(word, 0)
    return str(total + group)


def _multiple(found: re.Match[str]) -> str:
    room = Context(len(found[0]) + 20)
    return f"{room.multiply(Decimal(found[1]), MULTIPLES[found[2]]).normalize(room):f}"


def _part(found: re.Match[str]) -> str:
    """Braces mark a fraction that may yet join a whole number before it."""
    count = found[1] if found[1] and found[1].isdigit() else 1
    return f"{{{count}/{DENOMINATORS[found[2]]}}}"


def _vulgar(sign: re.Match[str]) -> str:
    return "{" + unicodedata.normalize("NFKD", sign[0]).replace("⁄", "/") + "}"
