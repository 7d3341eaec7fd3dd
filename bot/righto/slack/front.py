"""What the assistant and its tools ask of Slack: people, channels, threads and files."""

import asyncio
import math
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from cachetools import TTLCache

from righto import logs
from righto.jobs import Request
from righto.outbox import TryAgain, Undeliverable
from righto.settings import Settings
from righto.slack import markup
from righto.slack.api import Json, SlackApi
from righto.slack.courier import SlackCourier
from righto_tools import when
from righto_tools.kit import Profile, Refusal, Scene, Target, Unavailable
from righto_tools.kit.scene import LARGEST_FILE

PATIENCE = 5
MOST_NAMES = 30
LONGEST_THREAD = 14_000


class SlackFront(SlackCourier):
    """`identity` is Slack's answer to auth.test."""

    def __init__(self, api: SlackApi, identity: Json, settings: Settings) -> None:
        super().__init__(api)
        self._identity = identity
        self._settings = settings
        self._names: TTLCache[str, str] = TTLCache(10_000, 3600)

    async def profile(self, person: str, known: Profile | None) -> dict[str, Any]:
        """With no profile yet it waits for Slack, since a guessed time zone could be wrong."""
        try:
            async with asyncio.timeout(2 if known else None):
                found = await self._api.insist(
                    "users.info", 0 if known else math.inf, user=person, include_locale="true"
                )
        except (TryAgain, Undeliverable, TimeoutError) as error:
            logs.warn("profile_unavailable", person=person, cause=str(error))
            if known:
                return {}
            raise Unavailable(f"Slack won't tell me who you are ({error}).") from None
        return self.describe(found["user"])

    def describe(self, user: Json) -> dict[str, Any]:
        ours = self._identity
        organisation = (user.get("enterprise_user") or {}).get("enterprise_id")
        insider = user.get("team_id") == ours["team_id"] or (
            organisation and organisation == ours.get("enterprise_id")
        )
        zone = when.find_zone(user.get("tz") or "")
        fields = {
            "name": _name(user),
            "zone": zone and zone.key,
            "locale": user.get("locale"),
            "active": not user.get("deleted") and not user.get("is_bot"),
            "outsider": not insider,
        }
        return {name: value for name, value in fields.items() if value is not None}

    async def read(self, text: str) -> tuple[str, dict[str, Target]]:
        unnamed = [what for what, label in markup.mentioned(text).items() if not label][:MOST_NAMES]
        names = await asyncio.gather(*map(self._name_of, unnamed))
        return markup.read(text, dict(zip(unnamed, names, strict=True)))

    @asynccontextmanager
    async def busy(self, request: Request) -> AsyncIterator[None]:
        """In Slack's agent view a thread has a status. Elsewhere a draft shows the work."""
        address = request.address
        if not (self._settings.agent_view and address.kind == "dm" and address.thread):
            yield
            return
        working = asyncio.create_task(self._set_status(request, "processing"))
        try:
            yield
        finally:
            await working
            await self._set_status(request, "active")

    async def reaches(self, person: str, target: Target) -> bool:
        with _asking("check that"), suppress(Undeliverable):
            if target.kind == "person":
                user = await self._api.insist("users.info", PATIENCE, user=target.id)
                profile = Profile(**self.describe(user["user"]))
                return profile.active and self._settings.serves(target.id, profile)
            pages = self._api.pages("conversations.members", "members", PATIENCE, channel=target.id)
            members = {member async for member in pages}
            if person in members and self._identity["user_id"] not in members:
                raise Refusal(f"I'm not in {target.label}. Invite me there first.")
            return person in members
        return False

    async def read_thread(self, scene: Scene) -> list[tuple[str, str]]:
        """Its first message and as many of the latest as fit."""
        here = scene.here
        if not (here and here.kind == "channel" and here.thread):
            raise Refusal("I can read a thread only when I am mentioned in it, in a channel.")
        with _asking("read the thread"):
            pages = self._api.pages(
                "conversations.replies", "messages", PATIENCE, channel=here.id, ts=here.thread
            )
            messages = list({each["ts"]: each async for each in pages}.values())
        kept: list[tuple[str, str]] = []
        room = LONGEST_THREAD
        for message in [*messages[:1], *reversed(messages[1:])]:
            text, _ = await self.read(message.get("text", ""))
            if len(text) > LONGEST_THREAD - 100:
                text = f"{text[: LONGEST_THREAD - 100]} [The rest of this message is left out.]"
            if (room := room - len(text)) < 0:
                kept.insert(1, ("(note)", "Some replies are left out: the thread is too long."))
                break
            author = await self._name_of(f"@{message['user']}") if "user" in message else "An app"
            kept.insert(min(1, len(kept)), (author, text))
        return kept

    async def read_file(self, scene: Scene, name: str) -> bytes:
        if name not in scene.files:
            raise Refusal("Send me the file in a DM, and I'll show you what is in it.")
        with _asking(f"fetch {name}"):
            return await self._api.download(scene.files[name], LARGEST_FILE)

    async def _name_of(self, what: str) -> str:
        if what not in self._names:
            with suppress(TryAgain, Undeliverable):
                if what.startswith("@"):
                    name = _name((await self._api.call("users.info", user=what[1:]))["user"])
                else:
                    found = await self._api.call("conversations.info", channel=what[1:])
                    # The name of a private channel is not for whoever happens to have its id.
                    name = "" if found["channel"].get("is_private") else found["channel"]["name"]
                self._names[what] = name
        return self._names.get(what) or what[1:]

    async def _set_status(self, request: Request, status: str) -> None:
        thread = {"channel_id": request.place, "thread_ts": request.address.thread}
        with suppress(TryAgain, Undeliverable):
            await self._api.call("agents.sessions.setStatus", status=status, **thread)


def _name(user: Json) -> str:
    profile = user.get("profile") or {}
    return str(
        profile.get("display_name") or user.get("real_name") or user.get("name") or user["id"]
    )


@contextmanager
def _asking(what: str) -> Iterator[None]:
    try:
        yield
    except (TryAgain, Undeliverable) as error:
        raise Unavailable(f"Slack wouldn't let me {what} ({error}).") from None
