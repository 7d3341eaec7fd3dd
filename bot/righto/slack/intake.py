"""Saves what Slack sends while Slack waits for the ack, and holds messages while Redis is away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from righto import logs
from righto.assistant import TOO_FAST, Assistant
from righto.jobs import Command, Press, ProfileChange, Say
from righto.outbox import TryAgain, Undeliverable
from righto.slack.api import SlackApi
from righto.store import Admission, Queue, StoreDown

SAVE_WITHIN = 2.4  # Slack waits three seconds for an ack.
HOLD_FOR = 360
MOST_HELD = 1000
HELD = (
    "I can't reach my storage right now. I'll answer if it is back within five minutes. "
    "If not, please send that again."
)
NOT_SAVED = "I can't reach my storage right now, so I may not have saved that. Check in a moment."


class Intake:
    def __init__(self, assistant: Assistant, api: SlackApi) -> None:
        self._assistant = assistant
        self._api = api
        self._arriving: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._held: dict[str, asyncio.Task[None]] = {}

    async def message(self, say: Say, addressed: bool) -> bool:
        """Whether it may be acked. If not `addressed`, it counts only in a thread they began."""
        began = f"began-{say.conversation}"

        async def save() -> bool:
            if addressed or await self._assistant.store.shelf(say.person).note(began):
                begins = say.address.public and say.address.thread and not say.in_thread
                await self._assistant.admit(say, began if begins else "")
            return True

        if await self._saving(say.person, save):
            return True
        if addressed and say.id not in self._held and len(self._held) < MOST_HELD:
            self._held[say.id] = asyncio.create_task(self._hold(say, save))
        return False

    async def request(self, request: Command | Press) -> str:
        """Why the request will not be done, or nothing if it will."""
        admission = await self._saving(request.person, lambda: self._assistant.admit(request))
        if admission in (Admission.TOO_FAST, Admission.STILL_TOO_FAST):
            return str(TOO_FAST)
        return "" if admission else NOT_SAVED

    async def change(self, change: ProfileChange) -> bool:
        """Whether it may be acked."""
        person, store = change.person, self._assistant.store

        async def save() -> bool:
            tx = store.begin(person)
            tx.enqueue(Queue.ACT, person, change.dump())
            await store.commit(tx)
            return True

        return bool(await self._saving(person, save))

    async def _hold(self, say: Say, save: Callable[[], Awaitable[bool]]) -> None:
        """Says so while Redis is away, and saves the message as soon as it is back."""
        try:
            with suppress(TryAgain, Undeliverable):
                thread = {"thread_ts": say.address.thread} if say.in_thread else {}
                to = {"channel": say.place, "user": say.person, **thread}
                await self._api.call("chat.postEphemeral", text=HELD, **to)
            await self._saving(say.person, save, HOLD_FOR)
        finally:
            del self._held[say.id]

    async def _saving[T](
        self, person: str, save: Callable[[], Awaitable[T]], patience: float = SAVE_WITHIN
    ) -> T | None:
        """Saves in the order of arrival, and keeps trying for as long as Slack will wait."""
        lock = self._arriving.setdefault(person, asyncio.Lock())
        with suppress(TimeoutError):
            async with asyncio.timeout(patience), lock:
                while True:
                    with suppress(StoreDown):
                        return await save()
                    await asyncio.sleep(0.2)
        logs.warn("request_not_saved", person=person)
        return None
