"""Whom a reminder may reach, and how often."""

from datetime import timedelta
from itertools import islice, pairwise

from righto_tools.kit import Me, Refusal, Target
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.times import given

FLOOR = timedelta(hours=1)
GAPS_CHECKED = 50

_MYSELF = frozenset({"", "me", "myself", "self", "user", "you", "dm"})
_HERE = frozenset({"here", "channel", "this channel", "this thread"})


def recipient(me: Me, to: str) -> Target | None:
    """Only what came with the message can name others. None is the person's own DM."""
    to = given(to).casefold()
    mentions = {name.casefold(): target for name, target in me.scene.mentions.items()}
    if target := mentions.get(to) or mentions.get(f"@{to}") or mentions.get(f"#{to}"):
        return None if target.id == me.id else target
    if to.lstrip("@") in _MYSELF or to.lstrip("@") == me.profile.name.casefold():
        return None
    if to.lstrip("@") in _HERE:
        here = me.scene.here
        return here if here and (here.kind == "channel" or here.thread) else None
    raise Refusal(f"I don't know who “{to}” is. In Slack, mention them as @name or #channel.", "to")


async def vet(me: Me, reminder: Reminder) -> None:
    """Refuses one that would pester other people, or run the model too often."""
    if reminder.nag_minutes and (reminder.reaches_others or reminder.action):
        raise Refusal("Only a plain reminder to yourself can nag.", "nag")
    if reminder.action and reminder.action.prompt and _too_often(me, reminder):
        raise Refusal("That needs the model, so it can run at most once an hour.", "when")
    if not (reminder.to and reminder.reaches_others):
        return
    if _too_often(me, reminder):
        raise Refusal("I remind other people at most once an hour.", "when")
    if not await me.workspace.reaches(me.id, reminder.to):
        label = reminder.to.label
        if reminder.to.kind == "channel":
            raise Refusal(f"I can only remind channels that you belong to, so not {label}.", "to")
        raise Refusal(f"I can't remind {label}, who isn't an active colleague here.", "to")


def _too_often(me: Me, reminder: Reminder) -> bool:
    # From the schedule, since a paused reminder has no occurrences of its own.
    coming = islice(me.clock.occurrences(reminder.schedule, me.moment), GAPS_CHECKED)
    gaps = (later.timestamp() - earlier.timestamp() for earlier, later in pairwise(coming))
    return any(gap < FLOOR.total_seconds() for gap in gaps)
