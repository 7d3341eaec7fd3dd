"""Figures that a small model miscopies or leaves out."""

import re

from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.weighing import SUM
from righto.agent.words import FIGURES
from righto_tools.kit import Call
from righto_tools.when.wording import MONTH_NAMES

FIGURE = re.compile(rf"(?<![\d.]){FIGURES}")
MONTH = "(?:" + "|".join(f"{name}|{name[:3]}" for name in MONTH_NAMES[1:]) + "|sept)"
DAY_NUMBER = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"(?i)\b(?:{DAY_NUMBER} (?:of )?{MONTH}|{MONTH} {DAY_NUMBER})(?:,? \d{{4}})?\b"
    r"|\d{4}-\d\d-\d\d"
)
COUNTING_DAYS = re.compile(r"(?i)\b(?:how many days|in days|days (?:between|apart)|how long)\b")
THE_FIGURE = re.compile(
    r"(?i)\b(?:(?:that|the) (?:\w+ )?(?:amount|figure|(?<!phone )(?<!order )number|total|result)"
    r"|that much)\b(?! is)"
)


def miscopied_figure(call: Call, talk: Talk) -> None:
    """Its 46000 is the 46,500 that it left unused."""
    expression = given(call, "expression")
    grouped = " ".join(each for each in FIGURE.findall(talk.message) if "," in each)
    known, unused = _figures(talk.whole), _figures(grouped) - _figures(expression)

    def meant(found: re.Match[str]) -> str:
        figure = found[0].replace(",", "")
        alike = [each for each in unused if len(each) == len(figure) > 3 and each[:2] == figure[:2]]
        return alike[0] if talk.is_english and len(alike) == 1 and figure not in known else found[0]

    call.arguments["expression"] = FIGURE.sub(meant, expression)


def dates_as_a_sum(call: Call, talk: Talk) -> None:
    dates = DATE.findall(talk.message)
    is_all = len(dates) == 2 and not FIGURE.search(DATE.sub("", talk.message))
    if is_all and not talk.made and COUNTING_DAYS.search(talk.message):
        call.tool, call.arguments = "get_date", {"day": dates[1], "since": dates[0]}


def left_out_figure(call: Call, talk: Talk) -> None:
    """It was asked to put "the amount" of a sum in the text."""
    text, totals = given(call, "text"), SUM.findall("\n".join(talk.results))
    if len(totals) == 1 and THE_FIGURE.search(talk.message) and not FIGURE.search(text):
        call.arguments["text"] = f"{text} ({totals[0]})"


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in FIGURE.findall(text)}
