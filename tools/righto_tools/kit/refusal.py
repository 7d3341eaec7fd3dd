"""How a tool says no."""


class Refusal(Exception):
    """Says why, in a sentence for the person. In a form it appears under `field`."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


class NotFound(Refusal):
    """The place, item or time is missing, so a matched sentence goes to the model, if any."""


class Unavailable(Refusal):
    """An outside service failed. The request itself was fine."""
