"""What a check finds, and keeping secrets out of it."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote

SECRET_NAME = re.compile("TOKEN$|SECRET|KEY$|PASSWORD")
SECRET_IN_URL = re.compile(r"://[^:/@]*:([^/]+)@|(?:password|key|token)=([^&]+)", re.IGNORECASE)
SHORTEST_SECRET = 4  # Hiding a shorter one would blot out ordinary words.


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    SKIP = "skip"
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def fail(text: str) -> Finding:
    return Finding(Verdict.FAIL, text)


def printable(text: str, environment: Mapping[str, str]) -> str:
    """One line with no secret, though it may quote a plugin's or a server's own words."""
    secrets = {value.strip() for name, value in environment.items() if SECRET_NAME.search(name)}
    for value in environment.values():
        for found in map("".join, SECRET_IN_URL.findall(value)):
            secrets |= {found, unquote(found)}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", text)
    return "".join(each if each.isprintable() else " " for each in text)
