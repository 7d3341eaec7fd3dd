"""The time and the date, here or anywhere."""

from righto_tools.clock.dates import get_date
from righto_tools.clock.times import get_time

__all__ = ["get_date", "get_time"]
