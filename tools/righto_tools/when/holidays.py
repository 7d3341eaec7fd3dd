"""Major holidays. Where countries differ, the date is that of the United States."""

from datetime import date, timedelta

from dateutil.easter import easter

from .periods import Nth, period

_MONDAY, _THURSDAY, _SUNDAY = (0,), (3,), (6,)
_THANKSGIVING = Nth(4, _THURSDAY, 11)

# Stored rules hold these names. Each has a day of the year (None for Easter), the days after it,
# and other names that it goes by.
HOLIDAYS: dict[str, tuple[Nth | None, int, str]] = {
    "New Year's Day": (Nth(1, month=1), 0, "new year's, new year, new year day"),
    "Martin Luther King Day": (Nth(3, _MONDAY, 1), 0, "mlk day, martin luther king jr day"),
    "Valentine's Day": (Nth(14, month=2), 0, "valentine's, valentine day, st valentine's day"),
    "Presidents' Day": (Nth(3, _MONDAY, 2), 0, "president's day"),
    "St Patrick's Day": (Nth(17, month=3), 0, "saint patrick's day, st paddy's day"),
    "April Fools' Day": (Nth(1, month=4), 0, "april fool's day, april fool's"),
    "Good Friday": (None, -2, ""),
    "Easter": (None, 0, "easter sunday, easter day"),
    "Easter Monday": (None, 1, ""),
    "Mother's Day": (Nth(2, _SUNDAY, 5), 0, ""),
    "Memorial Day": (Nth(-1, _MONDAY, 5), 0, ""),
    "Father's Day": (Nth(3, _SUNDAY, 6), 0, ""),
    "Juneteenth": (Nth(19, month=6), 0, ""),
    "Independence Day": (Nth(4, month=7), 0, ""),
    "Labor Day": (Nth(1, _MONDAY, 9), 0, ""),
    "Columbus Day": (Nth(2, _MONDAY, 10), 0, "indigenous peoples day"),
    "Halloween": (Nth(31, month=10), 0, "hallowe'en, halloween day"),
    "Veterans Day": (Nth(11, month=11), 0, "veteran's day"),
    "Thanksgiving": (_THANKSGIVING, 0, "thanksgiving day"),
    "Black Friday": (_THANKSGIVING, 1, ""),
    "Cyber Monday": (_THANKSGIVING, 4, ""),
    "Christmas Eve": (Nth(24, month=12), 0, "xmas eve"),
    "Christmas Day": (Nth(25, month=12), 0, "christmas, xmas, xmas day"),
    "Boxing Day": (Nth(26, month=12), 0, ""),
    "New Year's Eve": (Nth(31, month=12), 0, "nye, new year eve"),
}


def holiday_in(year: int, name: str) -> date:
    nth, days_after, _ = HOLIDAYS[name]
    day = nth.within(*period(date(year, 1, 1), "year")) if nth else easter(year)
    assert day, "every holiday happens every year"
    return day + timedelta(days_after)
