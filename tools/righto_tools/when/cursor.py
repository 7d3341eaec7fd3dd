"""A place in a run of tokens, for looking at neighbours while giving roles."""

from typing import Any

from .tokens import NOTHING, Token

Roles = list[tuple[str, Any]] | None  # the kinds and values that replace a token; None keeps it

WEEKDAY = {"WEEKDAY", "WEEKDAYS"}
TIME = {"NUMBER", "DIGITS", "DECIMAL", "NOON"}
OFFSET = {"AFTER", "BEFORE", "LATER"}
LIST = {"AND", "TO", "THROUGH", "DASH", "UNTIL"}
ONE_MINUTE = ("UNIT", ("minute", 1))


class Cursor:
    """Tokens behind it have their roles; those ahead still have their plain kinds."""

    def __init__(self, tokens: list[Token], day_first: bool) -> None:
        self.ahead = tokens[::-1]
        self.done: list[Token] = []
        self.day_first = day_first
        kinds = {token.kind for token in tokens}
        self.repeats = not kinds.isdisjoint(("EVERY", "WEEKDAYS", "COUNT", "OTHER"))
        by_the_clock = any(is_unit(token, "minute", "hour") for token in tokens)
        self.hourly = "MINUTE" in kinds or (self.repeats and by_the_clock)

    def next(self, n: int = 1) -> Token:
        return self.ahead[-n] if n <= len(self.ahead) else NOTHING

    def last(self, n: int = 1) -> Token:
        return self.done[-n] if n <= len(self.done) else NOTHING

    def take(self, count: int = 1) -> None:
        """Use up tokens ahead that belong to the present one."""
        del self.ahead[len(self.ahead) - count :]

    def after_list(self, *kinds: str) -> Token:
        """What follows a list such as "1st, 2nd and last"."""
        skipped = LIST.union(kinds)
        return next((token for token in reversed(self.ahead) if token.kind not in skipped), NOTHING)

    def has_other_time(self) -> bool:
        """Whether the hour is given somewhere else, so that a bare number is not it."""
        return any(token.kind in ("HOUR", "NOON") for token in self.done) or any(
            token.kind in ("MERIDIEM", "DIGITS", "NOON")
            or (token.kind == "AT" and after.kind in TIME)
            for after, token in zip([NOTHING, *self.ahead], self.ahead, strict=False)
        )


def is_unit(token: Token, *names: str) -> bool:
    return token.kind == "UNIT" and token.value[0] in names
