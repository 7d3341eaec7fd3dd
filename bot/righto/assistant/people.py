"""Who is asking: their profile, kept in step with the front end, and whether they are served."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Protocol

from righto.jobs import Request, Retime
from righto.outbox import Courier
from righto.store import Conflict, Queue
from righto.worker import Work
from righto_tools.kit import Edit, Me, Preferences, Profile, Registry, Target, Web, Workspace

FRESH_FOR = 3600
SINGLES = (Profile.kind, Preferences.kind)


class Front(Workspace, Courier, Protocol):
    """Slack or the terminal."""

    async def profile(self, person: str, known: Profile | None) -> dict[str, Any]:
        """The profile's fields as they are now. If one is `known`, it need not wait for them."""

    async def read(self, text: str) -> tuple[str, dict[str, Target]]:
        """Marked-up text as it was typed, and whom its "@names" and "#names" stand for."""

    def busy(self, request: Request) -> AbstractAsyncContextManager[object]:
        """Shows, in the front end's own way, that a message is being worked on."""


@dataclass(frozen=True)
class People:
    front: Front
    tools: Registry
    web: Web
    settings: Mapping[str, str]
    serves: Callable[[str, Profile], bool]

    async def load(self, work: Work, request: Request, fresh_for: float = FRESH_FOR) -> Me:
        """The person, with a profile that is asked for again once it is `fresh_for` seconds old."""
        person, shelf = request.person, work.shelf(request.person)
        stored, chosen = await shelf.singles(*SINGLES)
        known = Profile.load("me", stored) if stored else None
        news: dict[str, Any] = {}
        if not known or time.time() - known.checked >= fresh_for:
            news = await self.front.profile(person, known) | {"checked": time.time()}
        if request.address.kind == "home" and not (known and known.has_home):
            news["has_home"] = True
        profile = (known or Profile()).model_copy(update=news)
        # Only their own request starts a profile, so work left over after "forget me" does not.
        if news and (known or (not request.unprompted and self.serves(person, profile))):
            with suppress(Conflict):
                await self._save(work, person, stored, profile)
        return Me(
            person,
            datetime.fromtimestamp(request.at, UTC),
            profile,
            Preferences.load("me", chosen) if chosen else Preferences(),
            shelf,
            request.scene,
            self.front,
            self.web,
            self.settings,
            self.tools,
        )

    async def update(self, work: Work, person: str, news: Mapping[str, Any]) -> None:
        """Takes in a change that the front end announced, if Righto knows the person at all."""
        while stored := await work.shelf(person).get(Profile.kind, "me"):
            with suppress(Conflict):
                profile = Profile.load("me", stored).model_copy(update=news)
                return await self._save(work, person, stored, profile)

    async def _save(self, work: Work, person: str, stored: str | None, profile: Profile) -> None:
        tx = work.store.begin(person)
        tx.edit([Edit(Profile.kind, "me", stored, profile.model_dump_json())])
        if stored and Profile.load("me", stored).zone != profile.zone:
            tx.enqueue(Queue.ACT, person, Retime(person=person).dump())
        await work.commit(tx)
