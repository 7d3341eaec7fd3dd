"""Which way round a locale writes numeric dates."""

_MONTH_FIRST_REGIONS = {"us", "ph", "pr"}
# Locales that write year/month/day leave the month first when they drop the year.
_MONTH_FIRST_LANGUAGES = {"ja", "zh", "ko", "hu", "lt", "mn"}


def day_first(locale: str) -> bool:
    """Whether 3/4 is 3 April in a locale such as en-GB. No locale means en-US."""
    language, *rest = locale.strip().lower().replace("_", "-").split("-")
    if not language or language in _MONTH_FIRST_LANGUAGES:
        return False
    if language == "en" and rest in ([], ["ca"]):
        return False
    return _MONTH_FIRST_REGIONS.isdisjoint(rest)
