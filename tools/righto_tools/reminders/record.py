"""A reminder, and when it next wakes."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile
from operator import not_
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field

from righto_tools.kit import Call, Change, Clock, Item, Me, Target
from righto_tools.reminders.delivery import MOST_COUNTED, deliver
from righto_tools.when import Schedule
from righto_tools.when.schedule import fixed

KEPT = timedelta(days=7)
NIGHT = (time(22), time(8))
MOST_NAGS = 10
BRIEFING = "0"  # Its fixed number keeps it to one per person, even with two cards waiting.

SPARSE = Field(exclude_if=not_)


class Action(BaseModel):
    """What runs in place of a message: calls that need no model, or else a prompt."""

    calls: list[Call] = Field(default_factory=list)
    prompt: str = ""
    failures: int = 0


class Reminder(Item):
    """`due` is the next occurrence. Its offset keeps its wall-clock time for a change of zone."""

    model_config = ConfigDict(defer_build=True)

    kind = "reminder"
    noun = "reminder"
    limit = 10_000

    schedule: Schedule
    due: datetime | None = None
    to: Annotated[Target | None, SPARSE] = None
    action: Annotated[Action | None, SPARSE] = None
    urgent: Annotated[bool, SPARSE] = False
    skipped: Annotated[tuple[date, ...], SPARSE] = ()
    paused: Annotated[bool, SPARSE] = False
    paused_until: Annotated[datetime | None, SPARSE] = None
    snoozed_until: Annotated[datetime | None, SPARSE] = None
    delivered_at: Annotated[datetime | None, SPARSE] = None
    nag_minutes: Annotated[int, SPARSE] = 0
    nags_left: Annotated[int, SPARSE] = 0

    @property
    def listed(self) -> bool:
        """Once nothing is left to send, it is kept a while for its buttons, out of the list."""
        return bool(self.due or self.snoozed_until or self.nags_left or self.paused)

    @property
    def next_at(self) -> datetime | None:
        """When it is next sent, allowing for snoozes, nags and quiet hours."""
        return self.wake_at if self.listed else None

    @property
    def reaches_others(self) -> bool:
        """The only thread with a person that it can go to is in the owner's own DM."""
        return bool(self.to and (self.to.kind == "channel" or not self.to.thread))

    @property
    def is_briefing(self) -> bool:
        return self.key == BRIEFING

    def is_paused(self, clock: Clock) -> bool:
        return self.paused or bool(self.paused_until and self.paused_until > clock.now)

    def occurrences(self, clock: Clock, since: datetime | None = None) -> Iterator[datetime]:
        """Those still to come, in UTC, leaving out any before `since`."""
        if self.due:
            if not since or self.due >= since:
                yield self.due.astimezone(UTC)
            if self.schedule.repeats:
                yield from self._after(max(self.due, just_before(since or self.due)), clock)

    def advance(self, past: datetime, clock: Clock) -> None:
        """Makes the first occurrence after a moment the next one."""
        following = None if self.paused else next(self._after(past, clock), None)
        self.due = following and fixed(following.astimezone(self.zone(clock)))
        self.skipped = tuple(day for day in self.skipped if day >= clock.now.date())
        self.arm(clock)

    def restart(self, clock: Clock) -> None:
        """Starts from now, or from the end of its pause, with no backlog."""
        self.snoozed_until, self.nags_left = None, 0
        if not self.is_paused(clock):
            self.paused_until = None
        self.advance(just_before(self.paused_until) if self.paused_until else clock.now, clock)

    def arm(self, clock: Clock) -> None:
        moments = (self.due and self.held(self.due, clock), self.snoozed_until, self._nag_at(clock))
        otherwise = None if self.paused else clock.now.astimezone(UTC) + KEPT
        self.wake_at = min((at.astimezone(UTC) for at in moments if at), default=otherwise)

    def held(self, moment: datetime, clock: Clock) -> datetime:
        """When an occurrence leaves. The owner's quiet hours are not other people's."""
        return moment if self.urgent or self.reaches_others else clock.awake(moment)

    def zone(self, clock: Clock) -> ZoneInfo:
        return ZoneInfo(self.schedule.zone) if self.schedule.zone else clock.zone

    def retime(self, me: Me) -> bool:
        """The next occurrence keeps its date, so none is doubled. One already past is sent now."""
        if not self.listed:
            return False
        clock, before = me.clock, (self.due, self.wake_at)
        if self.due and not self.schedule.moment:
            at = self.due.time() if self.schedule.has_time else clock.default_time
            wall = datetime.combine(self.due.date(), at, self.zone(clock))
            self.due = fixed(wall)
        self.arm(clock)
        return before != (self.due, self.wake_at)

    async def wake(self, me: Me) -> Change:
        if not self.listed or (self.reaches_others and not me.profile.active):
            return Change(delete=[self])
        clock, now, planned = me.clock, me.moment.astimezone(UTC), self.wake_at
        came = self._take_due(now, clock)
        snooze_ended = bool(self.snoozed_until and self.snoozed_until <= now)
        if came or snooze_ended:
            self.nags_left = MOST_NAGS if self.nag_minutes else 0
        elif (nag_at := self._nag_at(clock)) and nag_at <= now:
            self.nags_left, planned = self.nags_left - 1, None
        else:
            self.arm(clock)
            return Change(put=[self])
        if snooze_ended:
            self.snoozed_until = None
        self.delivered_at = now
        self.arm(clock)
        return deliver(me, self, planned, came)

    def _take_due(self, now: datetime, clock: Clock) -> list[datetime]:
        """Moves past all that has come due, and returns enough of it to count."""
        if not self.due or self.held(self.due, clock) > now:
            return []
        came = takewhile(lambda moment: moment <= now, self.occurrences(clock))
        counted = list(islice(came, MOST_COUNTED + 1))
        self.paused_until = self.due = None
        if self.schedule.repeats:
            self.advance(now, clock)
        return counted

    def _after(self, moment: datetime, clock: Clock) -> Iterator[datetime]:
        for local in clock.occurrences(self.schedule, moment):
            if local.date() not in self.skipped:
                yield local.astimezone(UTC)

    def _nag_at(self, clock: Clock) -> datetime | None:
        if not (self.nags_left and self.delivered_at) or self.snoozed_until:
            return None
        at = self.delivered_at + timedelta(minutes=self.nag_minutes)
        return clock.awake(max(at, clock.now.astimezone(UTC)), otherwise=NIGHT)


def just_before(moment: datetime) -> datetime:
    return moment.astimezone(UTC) - timedelta.resolution
