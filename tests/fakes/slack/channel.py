"""A conversation and the messages in it."""

import time
from bisect import bisect_left, insort
from dataclasses import replace


class Channel:
    def __init__(self, slack, id, name, kind, members, has_bot=True, shared=False):
        self.slack, self.id, self.name = slack, id, name
        self.kind = kind  # "channel", "group" (private), "im" or "mpim".
        self.members = {person.id: person for person in members}
        self.has_bot, self.shared = has_bot, shared
        self.archived = False
        self.refusal = None  # The error that posting here gets, if any.
        self.tag = f"<#{id}|{name}>"
        self.by_ts = {}
        self.timeline = []  # The sorted timestamps of messages outside threads.
        self.threads = {}  # Those of each thread's replies, by the parent's.

    @property
    def messages(self):
        """The bot's messages here that every member can see, as they are now."""
        return [each for each in self.by_ts.values() if each.from_bot and not each.ephemeral]

    def join(self, person):
        self.members[person.id] = person

    def leave(self, person):
        del self.members[person.id]

    def archive(self):
        self.archived = True

    def add(self, message):
        if not message.ephemeral:
            insort(self._listing(message), message.ts)
        return self._show(message)

    def change(self, message, **changes):
        return self._show(replace(message, edits=message.edits + 1, at=time.time(), **changes))

    def remove(self, message):
        del self.by_ts[message.ts]
        if not message.ephemeral:
            listing = self._listing(message)
            del listing[bisect_left(listing, message.ts)]
        self.slack.deleted.append(message)
        self.slack.changes.notify()

    def _listing(self, message):
        return self.threads.setdefault(message.thread, []) if message.thread else self.timeline

    def _show(self, message):
        self.by_ts[message.ts] = message
        if message.from_bot:
            self.slack.posts.append(message)
            self.slack.changes.notify()
            for person in [message.only_for] if message.ephemeral else self.members.values():
                person.show(message)
        return message

    def as_json(self):
        if self.kind == "im":
            return {"id": self.id, "is_im": True, "user": next(iter(self.members))}
        return {
            "id": self.id,
            "name": self.name,
            "is_channel": self.kind != "mpim",
            "is_im": False,
            "is_mpim": self.kind == "mpim",
            "is_private": self.kind != "channel",
            "is_archived": self.archived,
            "is_member": self.has_bot,
            "is_ext_shared": self.shared,
        }

    def __repr__(self):
        return f"<Channel {self.name}>"
