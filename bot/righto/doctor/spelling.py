"""Finds variables that look meant for Righto, but that nothing reads."""

from collections.abc import Mapping
from difflib import get_close_matches

from righto.settings import Settings

PREFIX = "RIGHTO_"
SHARED_PREFIXES = ("SLACK_", "OPENAI_", "REDIS_")
SMTP = ("HOST", "PORT", "SECURITY", "FROM", "USER", "PASSWORD", "CA_FILE", "DOMAINS")
KNOWN = [*Settings.names(), *(f"RIGHTO_SMTP_{each}" for each in SMTP)]
OLD_NAMES = {"OPENAI_API_BASE": "OPENAI_BASE_URL"}
LIKENESS = 0.8


def misspelt(environment: Mapping[str, str]) -> dict[str, str]:
    """A line for each near miss, under the real name. Plugins' own names are far from any."""
    real = {name.removeprefix(PREFIX): name for name in KNOWN} | OLD_NAMES
    found = {}
    for name in sorted(environment.keys() - real.values()):
        ours = name.upper().startswith(PREFIX)
        if not environment[name] or not (ours or name.upper().startswith(SHARED_PREFIXES)):
            continue
        for near in get_close_matches(name.upper().removeprefix(PREFIX), real, 1, LIKENESS):
            # Other programs have variables such as REDIS_TLS_URL, which do no harm beside ours.
            if ours or not environment.get(real[near]):
                found[real[near]] = f"{name} is not a setting. Did you mean {real[near]}?"
    return found
