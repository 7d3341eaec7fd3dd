"""How a tool says no."""


class Refusal(Exception):
    """Says why, in a sentence for the person. In a form it appears under `field`."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


class NotFound(Refusal):
    """The place or item does not exist, so a matched sentence may have meant something else."""


class Unavailable(Refusal):
    """An outside service failed. The request itself was fine."""
