"""Why a phrase was refused."""

EXAMPLES = "Try something like “in 20 minutes”, “Friday at 3pm” or “every weekday at 9”."


class WhenError(ValueError):
    """A refusal. Its text is a sentence for the person."""


class NotATimeError(WhenError):
    """The words do not add up to a time, as opposed to naming a past or impossible one."""
