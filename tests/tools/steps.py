"""What the tests of tools do with a Trial: press buttons, and let time pass."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from righto_tools.kit import Change, Preferences
from righto_tools.reminders import Reminder

NEW_YORK = ZoneInfo("America/New_York")


def january(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=NEW_YORK)


async def notices(ann, now):
    return [notice for change in await ann.wake(now) for notice in change.notices]


async def sent_until(ann, end):
    """When messages go out, with a worker that is always on time."""
    sent = []
    while True:
        wakes = [each.wake_at for each in await ann.all(Reminder) if each.wake_at]
        if not wakes or min(wakes) > end:
            ann.now = end
            return sent
        now = max(min(wakes), ann.now.astimezone(UTC))
        sent += [now for _ in await notices(ann, now)]


async def press(ann, reply, label, **typed):
    [call] = [button.call for button in reply.buttons if button.label == label]
    return await ann.call(call.tool, **{**call.arguments, **typed})


async def prefer(ann, **choices):
    await ann.commit(ann.me(), Change(put=[Preferences(**choices)]))
    return await retime(ann)


async def retime(ann):
    me = ann.me()
    moved = [each for each in await me.all(Reminder) if each.retime(me)]
    await ann.commit(me, Change(put=moved))
    return [each.text for each in moved]


async def listed(ann):
    return [row.text for row in (await ann.say("/remindme")).rows]
