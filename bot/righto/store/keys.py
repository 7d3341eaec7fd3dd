"""The names of keys. All carry the workspace as their hash tag, so one script can touch any."""

from functools import lru_cache
from urllib.parse import quote

LASTING = (
    r"person:[^:]+:records:[^:]+",
    r"due",
    r"queue:[a-z]+",
    r"lane:[a-z]+:.+",
    r"undelivered",
)
"""Patterns for the only keys that do not expire, after the prefix."""


@lru_cache(4096)
def safe(name: str) -> str:
    """A name that holds no separator, hash tag or glob character."""
    return name if name.isascii() and name.replace("-", "").isalnum() else quote(name, safe="")


class Keys:
    def __init__(self, workspace: str) -> None:
        self.prefix = f"righto:{{{safe(workspace)}}}:"
        self.due = f"{self.prefix}due"
        self.undelivered = f"{self.prefix}undelivered"

    def queue(self, name: str) -> str:
        return f"{self.prefix}queue:{name}"

    def person(self, person: str) -> str:
        """What starts every key that is kept about one person."""
        return f"{self.prefix}person:{safe(person)}:"

    def records(self, person: str, kind: str) -> str:
        return f"{self.person(person)}records:{safe(kind)}"

    def note(self, person: str, name: str) -> str:
        return f"{self.person(person)}note:{safe(name)}"

    def history(self, person: str, conversation: str) -> str:
        return f"{self.person(person)}history:{safe(conversation)}"

    def counter(self, name: str, of: str) -> str:
        return f"{self.prefix}{name}:{safe(of)}"
