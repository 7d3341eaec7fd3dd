"""Sums as people write and say them, rewritten as symbols."""

import re
from collections.abc import Callable

from righto_tools.calculator.numerals import FIGURES, in_figures

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SIGNS = str.maketrans({"−": "-", "–": "-", "·": "*", "×": "*", "[": "(", "]": ")", "π": " pi "})
CURRENCIES = "$€£¥₹"
CURRENCY_WORDS = {"dollar": "$", "buck": "$", "euro": "€", "quid": "£", "yen": "¥", "rupee": "₹"}

NAMES = {
    "square root|squareroot|sq root|√": "sqrt",
    "cubed? root|∛": "cbrt",
    "natural log(?:arithm)?": "ln",
    "logarithm": "log",
    "arc ?sine?": "asin",
    "arc ?cos(?:ine)?": "acos",
    "arc ?tan(?:gent)?": "atan",
    "sine": "sin",
    "cosine": "cos",
    "tangent": "tan",
    "absolute value": "abs",
    "ceiling": "ceil",
    "mean|avg": "average",
    "greatest common (?:divisor|factor)|highest common factor|hcf|gcf": "gcd",
    "(?:least|lowest) common multiple": "lcm",
    "per ?cent(?:age)?|pct": "%",
    "plus|added to": "+",
    "minus|take away|less(?! than)|negative": "-",
    "times|multipl(?:y|ied) (?:by|with)|x": "*",
    "divided? by|over|÷": "÷",
    "modulo|modulus": "mod",
    "squared": "^2",
    "cubed": "^3",
    "the": "",
}
NAMED = "|".join(f"(?<![a-z])({words})(?![a-z])" for words in NAMES)
ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
ORDINAL = rf"(\d++(?=st|nd|rd|th)|{'|'.join(ORDINALS)})(?:st|nd|rd|th)?"
AMOUNT = rf"[{CURRENCIES}]?[\d.]+"
CHARGE = r"(?:tip|(?:sales )?tax|vat)"
VERBS = {"add": " + ", "subtract": " - ", "multiply": " * ", "divide": " ÷ "}
LIST = r",? and |, ?"


def _ordinal(word: str) -> str:
    return word if word.isdigit() else str(ORDINALS.index(word) + 2)


def _joined(sign: str) -> Callable[[re.Match[str]], str]:
    return lambda found: re.sub(f"{LIST}| to | by | with ", sign, found[1])


def _bracketed(template: str) -> Callable[[re.Match[str]], str]:
    """Fills a template, with brackets round each part that is more than one number."""
    return lambda found: template.format(
        *(part if re.fullmatch(r"\W?[\d.]+ ?%?", part) else f"({part})" for part in found.groups())
    )


EARLY: list[Rewrite] = [
    (r"\b(?:math|np)\.", ""),
    (r"\bfourty\b", "forty"),
    (r"(?<=\d) (add|subtract|multiply|divide) (?=\d)", lambda found: VERBS[found[1]]),
    (r"\b(?:the (?:two |three )?|these )numbers\b:?|(?<=sum )these:?| as a decimal$", ""),
    (r"^how many times (?:does|can|will) (.+) (?:go|fit) in ?(?:to)? (.+)", r"divide \2 by \1"),
    (r"\b(square|cube) of ([\w.]+)$", r"\2 \1d"),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda found: "^" + found[0].translate(RAISED)),
    (r"([√∛÷])", r" \1 "),
    (r"(?<=\d/\d)(?:rd|th)s?\b", ""),
    (r"\b(?:raised )?to (?:the )?power(?: of)?\b", "^"),
    (rf"\b(?:raised )?to the {ORDINAL}(?: power)?\b", lambda found: "^" + _ordinal(found[1])),
    (r"\braised to\b|\*\*", "^"),
    (NAMED, lambda found: f" {list(NAMES.values())[(found.lastindex or 0) - 1]} "),
]
LATE: list[Rewrite] = [
    (
        rf"({FIGURES}) ?({'|'.join(CURRENCY_WORDS)})s?\b",
        lambda found: CURRENCY_WORDS[found[2]] + found[1],
    ),
    (rf"({FIGURES}) ?([{CURRENCIES}])(?! ?\d)", r"\2\1"),
    (r"^what % (?:of|out of) (.+?) is (.+)", _bracketed("{1} as%of {0}")),
    (r"^what % is (.+?) (?:out of|of) (.+)", _bracketed("{0} as%of {1}")),
    (r"^(.+?) (?:is what|as a|as) % of (.+)", _bracketed("{0} as%of {1}")),
    (r"^(.+?) (?:out of|of) (.+?) (?:as a|as|in|is what) %$", _bracketed("{0} as%of {1}")),
    (r"^([\d.]+ ?/ ?[\d.]+) (?:as a|as|in) %$", lambda found: found[1].replace("/", " as%of ")),
    (rf"^% (?:increase|change) from ({AMOUNT}) to ({AMOUNT})$", r"(\2 - \1) as%of \1"),
    (rf"^({AMOUNT}(?: %|%)?) more than ({AMOUNT})$", r"\2 + \1"),
    (rf"^({AMOUNT}(?: %|%)?) less than ({AMOUNT})$", r"\2 - \1"),
    (rf"^add ([\d.]+ ?%) (?:{CHARGE} )?to ({AMOUNT})$", r"\2 + \1"),
    (rf"^{CHARGE} (?:on|for) ({AMOUNT}) at ([\d.]+ ?%)$", r"\2 of \1"),
    (rf"^(?:(?:split|divide) ({AMOUNT})|({AMOUNT}) split) (\d+) ways$", r"\1\2 ÷ \3"),
    (rf"^((?:split|divide) {AMOUNT} (?:between|among|by) \d+) (?:people|friends)$", r"\1"),
    (rf"^([\d.]+) ([a-z]+?)s? at ({AMOUNT}) ?(?:each|(?:an?|per|/) ?\2)$", r"\1 * \3"),
    (r"^(?:add up|add together|add|(?:sum|total)(?: of| up)?) (?!\()(.+)", _joined(" + ")),
    (r"^(?:multiply|product of) (.+)", _joined(" * ")),
    (r"^(?:subtract|take) (.+?) (?:away )?from (.+)", _bracketed("{1} - {0}")),
    (r"^difference (?:between|of) (.+?) and (.+)", r"abs(\1 - (\2))"),
    (r"^(?:divide|split|quotient of) (.+?) (?:by|between|among|and) (.+)", _bracketed("{} ÷ {}")),
    (r"^remainder (?:of|when) (.+?) (?:is )?[÷/] ?(.+)", _bracketed("{} mod {}")),
    (r"^round (.+?) to (\d+) (?:decimal places?|decimals?|places?|dp)$", r"round(\1, \2)"),
    (r"^log base (\S+) of (.+)", r"log(\2, \1)"),
    (
        r"^(average|median|min|max|gcd|lcm)(?:imum)? (?:of )?(?!\()(.+)",
        lambda found: f"{found[1]}({re.sub(LIST, ', ', found[2])})",
    ),
    (
        rf"(?<!\w){ORDINAL} root of (-? ?[\d.]+)",
        lambda found: f"root({found[2]}, {_ordinal(found[1])})",
    ),
    (r"(?<=[\d)]) factorial\b", "!"),
    (r"(?<=[\di)]) ?deg(?:rees?)?\b(?! ?\()", "°"),
    (r"(?<=[\di)]) ?rad(?:ians?)?\b(?! ?\()", ""),
    (r"(?<=[a-z])(?<!pi) of\b", ""),
    (r"\b(?:double|twice)\b", "2 *"),
    (r"\btriple\b", "3 *"),
    (r"(/\d\)) (?=\d)", r"\1 of "),
    (rf"(?:^a )?([\d.]++) ?% {CHARGE} (?:on|of|for)\b", r"\1% of"),
    # In "1/2 ÷ 1/4" the spacing shows which divisions are fractions.
    (r"(?:÷| / ) ?(\d+/\d+)(?![\d./^!])", r"÷ (\1)"),
    (r"(?<=[a-z]) (\d+/\d+)(?![\d./^!])", r" (\1)"),
    (r"(?<![\d.])(\d++ ?/ ?\d++) of\b", r"(\1) of"),
    (r"(?<!as)%(?= ?[\d(])", " mod "),
]


def in_symbols(text: str) -> str:
    """ "eighty seven minus the square root of 4" becomes "87 - sqrt 4"."""
    return _rewrite(in_figures(_rewrite(text.translate(SIGNS), EARLY)), LATE)


def _rewrite(text: str, rewrites: list[Rewrite]) -> str:
    for pattern, replacement in rewrites:
        text = " ".join(re.sub(pattern, replacement, text).split())
    return text
