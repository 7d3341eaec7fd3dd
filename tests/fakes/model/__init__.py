"""A strict, scripted model server on loopback."""

from tests.fakes.model.server import FakeModel
from tests.fakes.model.steps import breaks_off, calls, fails, hangs, in_turn, nonsense, says

__all__ = ["FakeModel", "breaks_off", "calls", "fails", "hangs", "in_turn", "nonsense", "says"]
