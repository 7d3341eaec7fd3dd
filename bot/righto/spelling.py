"""Finds variables that look meant for Righto, but that nothing reads."""

from collections.abc import Mapping
from difflib import get_close_matches

from righto import logs
from righto.settings import Settings, SettingsError

PREFIX = "RIGHTO_"
SHARED_PREFIXES = ("SLACK_", "OPENAI_", "REDIS_")
SMTP = ("HOST", "PORT", "SECURITY", "FROM", "USER", "PASSWORD", "CA_FILE", "DOMAINS")
KNOWN = [*Settings.names(), *(f"RIGHTO_SMTP_{each}" for each in SMTP)]
OLD_NAMES = {"OPENAI_API_BASE": "OPENAI_BASE_URL"}
LIKENESS = 0.8
GUARDS = ("RIGHTO_ALLOWED_USERS", "RIGHTO_SMTP_DOMAINS")  # Unset, these allow everything.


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


def check_spelling(environment: Mapping[str, str]) -> None:
    """Warns of each near miss, and refuses one that would leave a guard off."""
    for meant, line in misspelt(environment).items():
        if meant in GUARDS and not environment.get(meant):
            raise SettingsError(line)
        logs.warn("unknown_setting", hint=line)
