"""The one way that a call runs: validate it, ask if needed, commit it, and undo it."""

from righto.dispatch.answers import Answers
from righto.dispatch.applying import Stop, apply, mark_due, notify, start
from righto.dispatch.cards import Card, Control
from righto.dispatch.dispatcher import Dispatcher
from righto.dispatch.steps import ERROR, WAITING, Context, Origin, Result, Step, needs_care

__all__ = [
    "ERROR",
    "WAITING",
    "Answers",
    "Card",
    "Context",
    "Control",
    "Dispatcher",
    "Origin",
    "Result",
    "Step",
    "Stop",
    "apply",
    "mark_due",
    "needs_care",
    "notify",
    "start",
]
