"""The Bolt app. Each listener saves its request in Redis, and only then is Slack acked."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from righto import logs
from righto.assistant import TOO_FAST, Assistant
from righto.jobs import HOME, Address, Command, Press, ProfileChange, Say
from righto.outbox import TryAgain, Undeliverable
from righto.settings import Settings
from righto.slack import controls, forms, markup
from righto.slack.api import Json, SlackApi
from righto.slack.envelopes import Envelopes, by_a_person
from righto.slack.front import SlackFront
from righto.slack.manifest import SHORTCUTS
from righto.store import Admission, Queue, StoreDown
from righto_tools.kit import Button, Call

T = TypeVar("T")

SAVE_WITHIN = 2.4  # Slack waits three seconds for an ack.
HOLD_FOR = 360
MOST_HELD = 1000
EXCERPT = 2000
HELD = (
    "I can't reach my storage right now. I'll answer if it is back within five minutes. "
    "If not, please send that again."
)
NOT_SAVED = "I can't reach my storage right now, so I may not have saved that. Check in a moment."
UNACKED = BoltResponse(status=503)


class Listeners:
    def __init__(
        self,
        assistant: Assistant,
        api: SlackApi,
        front: SlackFront,
        identity: Json,
        settings: Settings,
    ) -> None:
        self._assistant = assistant
        self._api = api
        self._front = front
        self._identity = identity
        self._settings = settings
        self._standard = settings.standard_names
        self._read = Envelopes(
            identity["user_id"],
            identity.get("url") or "https://slack.com",
            settings.channels,
            settings.agent_view,
        )
        self._arriving: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._held: dict[str, asyncio.Task[None]] = {}

    def app(self) -> AsyncApp:
        async def authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
            """Bolt's own would call auth.test again for every event of a cold burst."""
            return AuthorizeResult(
                enterprise_id=enterprise_id,
                team_id=team_id,
                bot_user_id=self._identity["user_id"],
                bot_id=self._identity.get("bot_id"),
            )

        app = AsyncApp(
            name="bolt",
            client=self._api.client(self._settings.slack_api_url),
            authorize=authorize,
            signing_secret=self._settings.slack_signing_secret,
            process_before_response=True,
            attaching_function_token_enabled=False,
        )
        anything = re.compile("")
        app.event(re.compile("^(message|app_mention)$"))(self._message)
        app.command(anything)(self._command)
        app.block_action(anything)(self._action)
        app.view_submission(forms.CALLBACK)(self._submission)
        app.message_shortcut(anything)(self._shortcut)
        app.event("app_home_opened")(self._home_opened)
        app.event("user_change")(self._user_change)
        app.event(anything)(self._ignore)  # Bolt never acks what nothing listens to.
        return app

    async def _message(self, event: Json) -> BoltResponse | None:
        if not by_a_person(event):
            return None
        addressed = self._read.addresses(event)
        if not addressed and "thread_ts" not in event:
            return None
        say = self._read.message(event)
        began = f"began-{say.conversation}"

        async def save() -> bool:
            if addressed or await self._assistant.store.note(say.person, began):
                begins = say.address.public and say.address.thread and not say.in_thread
                await self._assistant.admit(say, began if begins else "")
            return True

        if await self._saving(say.person, save):
            return None
        if addressed and say.id not in self._held and len(self._held) < MOST_HELD:
            self._held[say.id] = asyncio.create_task(self._hold(say, save))
        return UNACKED  # It comes again: at once, after a minute and after five.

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

    async def _command(self, ack: AsyncAck, body: Json) -> None:
        name = body["command"].removeprefix("/")
        await ack(await self._admit(self._read.command(body, self._standard.get(name, name))))

    async def _action(self, ack: AsyncAck, body: Json, action: Json) -> None:
        await ack()
        try:
            button, seat = controls.pressed(action)
        except ValueError:
            return logs.warn("unknown_button", person=body["user"]["id"])
        await self._press(body, button, self._read.press(body, button.call, seat))

    async def _shortcut(self, ack: AsyncAck, body: Json) -> None:
        await ack()
        if shortcut := SHORTCUTS.get(body["callback_id"]):
            written = body["message"].get("text", "")
            text, _ = markup.read(written, {})
            with suppress(TimeoutError):
                text, _ = await asyncio.wait_for(self._front.read(written), 1)
            text = text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
            call = Call(tool=shortcut.call.tool, arguments={"text": text.strip() or "This message"})
            button = shortcut.model_copy(update={"call": call})
            await self._press(body, button, self._read.shortcut(body, call))

    async def _submission(self, ack: AsyncAck, body: Json, view: Json) -> None:
        press = forms.submitted(view, body["user"]["id"])
        objection = None
        with suppress(StoreDown):
            objection = await self._assistant.objection(press)
        if reason := str(objection or "") or await self._admit(press):
            errors = forms.errors(view, objection.field if objection else "", reason)
            await ack(response_action="errors", errors=errors)
        else:
            await ack()

    async def _home_opened(self, event: Json) -> None:
        if event.get("tab", "home") == "home":
            await self._admit(Press(person=event["user"], call=HOME, address=Address(kind="home")))

    async def _user_change(self, event: Json) -> BoltResponse | None:
        person, store = event["user"]["id"], self._assistant.store

        async def save() -> bool:
            tx = store.begin(person)
            change = ProfileChange(person=person, news=self._front.describe(event["user"]))
            tx.enqueue(Queue.ACT, person, change.dump())
            await store.commit(tx)
            return True

        return None if await self._saving(person, save) else UNACKED

    async def _ignore(self) -> None:
        pass

    async def _press(self, body: Json, button: Button, press: Press) -> None:
        tool = self._assistant.people.tools.tools.get(button.call.tool)
        try:
            if tool and button.ask and set(button.ask) <= set(tool.parameters.model_fields):
                if "text" in button.ask and "item" in button.call.arguments:
                    words = await self._assistant.words_of(press.person, button.call)
                    button.call.arguments.setdefault("text", words)
                view = forms.modal(button, tool, press)
                await self._api.call("views.open", trigger_id=body["trigger_id"], view=view)
            elif (trouble := await self._admit(press)) and (url := body.get("response_url")):
                how = {"response_type": "ephemeral", "replace_original": False}
                await self._api.send(url, json={"text": trouble, **how})
        except (TryAgain, Undeliverable) as error:
            logs.warn("press_unanswered", person=press.person, cause=str(error))

    async def _admit(self, request: Say | Command | Press) -> str:
        """Why the request will not be done, or nothing if it will."""
        admission = await self._saving(request.person, lambda: self._assistant.admit(request))
        if admission in (Admission.TOO_FAST, Admission.STILL_TOO_FAST):
            return str(TOO_FAST)
        return "" if admission else NOT_SAVED

    async def _saving(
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
