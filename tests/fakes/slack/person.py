"""Someone in the workspace, and everything that they can do there."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.fakes.slack import markup, views
from tests.fakes.slack.files import new_file
from tests.fakes.slack.response_urls import ResponseUrl
from tests.fakes.slack.screen import Screen
from tests.fakes.slack.surfaces import Message


class Person(Screen):
    def __init__(self, slack, name, tz, locale, team, profile):
        super().__init__(slack, name)
        self.id = slack.new_id("U")
        self.tag = f"<@{self.id}>"
        self.tz, self.locale, self.team, self._profile = tz, locale, team, profile
        self.deleted = False
        self.dm = slack.channel(f"DM with {name}", [self], kind="im")

    async def say(self, text, thread=None, files=None, **options):
        """Send the bot a direct message."""
        return await self.post(self.dm, text, thread, files, **options)

    async def mention(self, channel, text, thread=None, files=None, *, raw=False, **options):
        text = f"{self.slack.bot_tag} {text if raw else markup.typed(text)}"
        return await self.post(channel, text, thread, files, raw=True, **options)

    async def post(self, channel, text, thread=None, files=None, *, raw=False, ago=0):
        """`files` maps names to bytes, `raw` text is markup already, and `ago` is in seconds."""
        slack = self.slack
        channel.join(self)
        message = Message(
            channel,
            slack.new_ts(ago),
            self.id,
            text if raw else markup.typed(text),
            thread=thread.thread or thread.ts if isinstance(thread, Message) else thread,
            from_bot=False,
            files=tuple(new_file(slack, name, len(b), b) for name, b in (files or {}).items()),
        )
        channel.add(message)
        event = slack.delivery.message_event(channel, self._event(message))
        slack.events[message.ts] = list(filter(None, (event, self._mention_event(message))))
        await _let_it_leave()
        return message

    async def edit(self, message, text, *, raw=False):
        new = message.channel.change(message.now, fallback=text if raw else markup.typed(text))
        self.slack.delivery.change_event(message, new)
        self._mention_event(new)
        await _let_it_leave()
        return new

    async def command(self, line, channel=None, *, raw=False):
        """Type a slash command, in the DM with the bot unless a channel is given."""
        slack, channel = self.slack, channel or self.dm
        command, _, text = line.partition(" ")
        answers = ResponseUrl(slack, self, channel)
        payload = {
            "command": command,
            "text": text if raw else markup.typed(text),
            "team_id": slack.team_id,
            "api_app_id": slack.app_id,
            "user_id": self.id,
            "user_name": self.name.lower(),
            "channel_id": channel.id,
            "channel_name": "directmessage" if channel.kind == "im" else channel.name,
            "is_enterprise_install": "false",
            "response_url": answers.url,
            "trigger_id": views.new_trigger(slack, self),
        }
        if ack := await slack.delivery.interact("slash_commands", payload):
            with slack.noting(f"the ack of {command}"):
                answers.show(ack)
        return ack

    async def press(self, surface, label, row=None, *, value=None):
        """Press a button or pick a menu option, even on a stale copy. `value` forges its value."""
        action = surface.control(label, row).action | {"action_ts": self.slack.new_ts()}
        if value is not None and "selected_option" in action:
            action["selected_option"] = action["selected_option"] | {"value": value}
        elif value is not None:
            action["value"] = value
        if not isinstance(surface, Message):
            container = {"type": "view", "view_id": surface.body["id"]}
            where = {"container": container, "view": surface.body}
            return await self._interact("block_actions", actions=[action], **where)
        container = {
            "type": "message",
            "message_ts": surface.ts,
            "channel_id": surface.channel.id,
            "is_ephemeral": surface.ephemeral,
            **({"thread_ts": surface.thread} if surface.thread else {}),
        }
        where = self._about(surface, pressed=surface)
        return await self._interact("block_actions", actions=[action], container=container, **where)

    async def shortcut(self, name, message):
        """Use a message shortcut, named by its callback id or, given a manifest, its label."""
        name = self.slack.shortcuts.get(name, name)
        stamps = {"message_ts": message.ts, "action_ts": self.slack.new_ts()}
        where = self._about(message)
        return await self._interact("message_action", callback_id=name, **stamps, **where)

    async def submit(self, form, /, **answers):
        """Fill in a form and send it. Returns the ack's payload: empty if the form closed."""
        view = form.body | {"state": {"values": form.filled(answers)}}
        ack = await self._interact("view_submission", view=view, response_urls=[])
        with self.slack.noting("the ack of a form"):
            views.answer_submission(self.slack, self, form, ack)
        return ack

    async def open_home(self, tab="home"):
        opened = {"type": "app_home_opened", "user": self.id, "channel": self.dm.id, "tab": tab}
        await self._tell(opened | ({"view": self.home.body} if self.home else {}))

    async def move_to(self, tz):
        self.tz = tz
        await self._tell({"type": "user_change", "user": self.as_json()})

    async def deactivate(self):
        self.deleted = True
        self.refuse_dms("user_disabled")
        await self._tell({"type": "user_change", "user": self.as_json()})

    def refuse_dms(self, error="messages_tab_disabled"):
        """Make posts to this person's DM fail; None lets them through again."""
        self.dm.refusal = error

    def as_json(self, with_locale=False):
        user = {"id": self.id, "team_id": self.team, "name": self.name.lower(), "is_bot": False}
        user["profile"] = {"real_name": self.name, "display_name": self.name, "team": self.team}
        if not self.deleted:
            offset = int(datetime.now(ZoneInfo(self.tz)).utcoffset().total_seconds())
            user |= {"real_name": self.name, "tz": self.tz, "tz_offset": offset}
        locale = {"locale": self.locale} if with_locale else {}
        return user | locale | {"deleted": self.deleted} | self._profile

    async def _tell(self, event):
        self.slack.delivery.event(event | {"event_ts": self.slack.new_ts()})
        await _let_it_leave()

    def _event(self, message):
        # `user_team` is left out, as Slack sometimes does: only users.info can be relied on.
        return message.as_json() | {"team": self.team}

    def _mention_event(self, message):
        slack, channel = self.slack, message.channel
        heard = channel.has_bot and channel.kind != "im" and slack.has_scope("app_mentions:read")
        if not heard or slack.bot_tag not in message.fallback:
            return None
        mention = {"type": "app_mention", "channel": channel.id, "event_ts": message.ts}
        return slack.delivery.event(self._event(message) | mention, channel.shared)

    def _about(self, message, pressed=None):
        channel = message.channel
        return {
            "channel": {
                "id": channel.id,
                "name": "directmessage" if channel.kind == "im" else channel.name,
            },
            "response_url": ResponseUrl(self.slack, self, channel, pressed).url,
            **({} if message.ephemeral else {"message": message.as_json()}),
        }

    async def _interact(self, kind, **fields):
        slack = self.slack
        payload = {
            "type": kind,
            "team": {"id": slack.team_id, "domain": "example"},
            "user": {"id": self.id, "username": self.name.lower(), "team_id": self.team},
            "api_app_id": slack.app_id,
            "is_enterprise_install": False,
            "trigger_id": views.new_trigger(slack, self),
        }
        return await slack.delivery.interact("interactive", payload | fields)

    def __repr__(self):
        return f"<Person {self.name}>"


async def _let_it_leave():
    """Events are sent by tasks; give them their turn, so that what comes next follows them."""
    await asyncio.sleep(0)
