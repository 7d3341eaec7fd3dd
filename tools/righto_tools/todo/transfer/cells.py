"""What spreadsheets do to cells: run them as formulas, and spell values their own way."""

import re
import unicodedata
from datetime import datetime, timedelta

SERIAL_ZERO = datetime(1899, 12, 30)

# Text that already begins with apostrophes gets one more, so that it comes back as it was.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def keyword(cell: str) -> str:
    """A priority or a status, however it was typed: "Done." is "done" and "1.0" is "1"."""
    words = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
    return re.sub(r"(?<=\w)(?:\.|[.,]00?)$", "", words)


def unserial(cell: str) -> str:
    """A date that lost its format is a count of days, such as 46395, or 46395.5 for its noon."""
    if not re.fullmatch(r"[3-6][0-9]{4}(?:[.,][0-9]+)?", cell):
        return cell
    minutes = round(float(cell.replace(",", ".")) * 24 * 60)
    return f"{SERIAL_ZERO + timedelta(minutes=minutes):%Y-%m-%d %H:%M}".removesuffix(" 00:00")
