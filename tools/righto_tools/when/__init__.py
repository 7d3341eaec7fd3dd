"""Times as people say them. A phrase is understood whole, or refused with the reason.

A phrase becomes `tokens`, which get `roles`, which the `grammar` gathers into what was `said`.
`once` or `series` resolves that, against the moment of speaking, into a `Schedule`.
"""

from .errors import WhenError
from .locales import day_first
from .phrases import answer, parse
from .schedule import Schedule
from .sentences import Split, split, split_due
from .wording import say_count, say_day, say_moment
from .zones import find_zone

__all__ = [
    "Schedule",
    "Split",
    "WhenError",
    "answer",
    "day_first",
    "find_zone",
    "parse",
    "say_count",
    "say_day",
    "say_moment",
    "split",
    "split_due",
]
