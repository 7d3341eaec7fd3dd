"""Results as a table, with each target met or missed."""

import math
from collections.abc import Sequence


class Table:
    """Prints each row as it comes, so a run that is cut short still leaves its figures."""

    def __init__(self, *columns: str) -> None:
        self._blank = [""] * len(columns)
        self._print("", columns, "target")

    def row(self, name: str, *cells: str, target: str = "", met: bool = False) -> None:
        verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
        self._print(name, [*cells, *self._blank[len(cells) :]], verdict)

    def _print(self, name: str, cells: Sequence[str], last: str) -> None:
        line = f"{name:<48}{''.join(f'{cell:>15}' for cell in cells)}  {last}"
        print(line.rstrip(), flush=True)


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always one of the values."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def ms(seconds: float) -> str:
    return "too late" if math.isinf(seconds) else f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"


def secs(seconds: float) -> str:
    return "too late" if math.isinf(seconds) else f"{seconds:,.2f} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"
