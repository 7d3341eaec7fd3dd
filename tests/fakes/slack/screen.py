"""What one person can see, and waiting for it."""

from collections import OrderedDict

from tests.fakes.loopback import Changes
from tests.fakes.slack.markup import matches


class Screen:
    def __init__(self, slack, name):
        self.slack, self.name = slack, name
        self.home = None
        self.shown = []  # Every version of every message from the bot, deleted ones too.
        self._unread = OrderedDict()
        self._new_form = None
        self._changes = Changes()

    @property
    def seen(self):
        """The bot's messages that this person can see, as they are now."""
        return list(filter(None, {each.ts: each.now for each in self.shown}.values()))

    @property
    def unread(self):
        """Those that are new or updated since `sees` returned them."""
        return [now for versions in self._unread.values() if (now := versions[-1].now)]

    def catch_up(self):
        """Mark everything so far as read."""
        self._unread.clear()

    async def sees(self, *words, button=None, where=None, timeout=None):
        """The oldest unread message with all these words, and this button, in this channel."""

        def wanted(message):
            return (
                where in (None, message.channel)
                and matches(message.text, words)
                and (button is None or any(matches(each, [button]) for each in message.buttons))
            )

        def complaint():
            unread = {message.ts for message in self.unread}
            lines = [f"\n  {'new ' if m.ts in unread else 'read'} {m!r}" for m in self.seen[-20:]]
            looked_for = f"{words}" + f" with the button {button!r}" * bool(button)
            return self._never_saw(looked_for, "".join(lines) or "nothing")

        return await self._changes.until(lambda: self._take(wanted), complaint, timeout)

    async def home_shows(self, *words, without=None, timeout=None):
        """The Home tab, once it has all these words and not those in `without`."""

        def find():
            shows = self.home and matches(self.home.text, words)
            return shows and not (without and matches(self.home.text, [without])) and self.home

        def complaint():
            return self._never_saw(f"{words}, without {without!r}, in Home", self.home)

        return await self._changes.until(find, complaint, timeout)

    async def form(self, timeout=None):
        """The form that has just opened or changed."""
        await self._changes.until(
            lambda: self._new_form, lambda: self._never_saw("a form", self.unread), timeout
        )
        form, self._new_form = self._new_form, None
        return form

    def _never_saw(self, what, instead):
        violations = "".join(f"\nViolation: {each}" for each in self.slack.violations[-5:])
        return f"{self.name} never saw {what}, but: {instead}{violations}"

    def _take(self, wanted):
        for ts, versions in self._unread.items():
            for at in reversed(range(len(versions))):
                if wanted(message := versions[at]):
                    del versions[: at + 1]
                    if not versions:
                        del self._unread[ts]
                    return message
        return None

    def show(self, message):
        self.shown.append(message)
        self._unread.setdefault(message.ts, []).append(message)
        self._changes.notify()

    def show_home(self, view):
        self.home = view
        self._changes.notify()

    def show_form(self, view):
        self._new_form = view
        self._changes.notify()
