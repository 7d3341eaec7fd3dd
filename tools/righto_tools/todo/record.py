"""A to-do, and how it reminds."""

from datetime import UTC, datetime
from typing import Literal

from righto_tools.kit import Call, Change, Clock, Item, Me, Notice, Reply, button
from righto_tools.todo.due import Due

Priority = Literal["high", "medium", "low", ""]


class Todo(Item):
    """The default list has no name. `reminded` means that `due` has been announced."""

    kind = "todo"
    noun = "to-do"
    limit = 10_000

    list_name: str = ""
    priority: Priority = ""
    due: Due | None = None
    done_at: datetime | None = None
    reminded: bool = False
    snoozed_until: datetime | None = None

    def is_on(self, list_name: str) -> bool:
        return self.list_name.casefold() == list_name.casefold()

    def set_due(self, due: Due | None, clock: Clock) -> None:
        """A time that has already passed does not remind."""
        self.due, self.snoozed_until = due, None
        self.reminded = bool(due and due.at and due.overdue(clock))
        self._arm(clock)

    def complete(self, clock: Clock) -> None:
        """Finishes it or, if it repeats, moves it on."""
        following = self.due and self.due.following(clock, after=clock.now)
        if not following:
            self.done_at = clock.now.astimezone(UTC)
        self.set_due(following or self.due, clock)

    def snooze(self, until: datetime, clock: Clock) -> None:
        """Reminds then, in place of the reminder for `due` if that would come sooner."""
        self.snoozed_until = until
        self.reminded = self.reminded or bool(self.due and self.due.at and self.due.at <= until)
        self._arm(clock)

    def _arm(self, clock: Clock) -> None:
        """Sets `wake_at` for the next reminder, outside quiet hours."""
        due = self.due.following(clock) if self.due and self.reminded else self.due
        moments = [moment for moment in (due and due.at, self.snoozed_until) if moment]
        is_waiting = moments and not self.done_at
        self.wake_at = clock.awake(min(moments)).astimezone(UTC) if is_waiting else None

    def retime(self, me: Me) -> bool:
        before = self.due, self.wake_at
        if self.due and not self.done_at:
            self.due = self.due.travelled(me.clock)
        self._arm(me.clock)
        return before != (self.due, self.wake_at)

    async def wake(self, me: Me) -> Change:
        clock, planned = me.clock, self.wake_at
        self.set_due(self.due and self.due.latest(clock), clock)
        reply = Reply(
            text=f"To-do #{self.key}: {self.text}",
            footer=f"Due {self.due.say(clock)}" if self.due else "",
            link=self.source.link if self.source else None,
            foreign=bool(self.source and self.source.borrowed),
            buttons=[
                button("Done", "complete_todo", item=self.key, reminded=True),
                button("In 1 hour", "snooze_todo", item=self.key, when="in 1 hour"),
                button("Tomorrow", "snooze_todo", item=self.key, when="tomorrow"),
                button("Snooze…", "snooze_todo", ask=("when",), item=self.key),
            ],
        )
        about = Call(tool="list_todos", arguments={"search": f"#{self.key}"})
        return Change(put=[self], notices=[Notice(reply=reply, due=planned, about=about)])
