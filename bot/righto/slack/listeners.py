"""The Bolt app. Each listener saves its request in Redis, and only then is Slack acked."""

import asyncio
import re
from contextlib import suppress

from righto import logs
from righto.assistant import Assistant
from righto.jobs import HOME, Address, Press, ProfileChange
from righto.outbox import TryAgain, Undeliverable
from righto.settings import Settings
from righto.slack import controls, forms, markup
from righto.slack.api import Json, SlackApi
from righto.slack.envelopes import Envelopes, by_a_person, may_follow_up
from righto.slack.front import SlackFront
from righto.slack.intake import Intake
from righto.slack.manifest import SHORTCUTS
from righto.slack.sdk import AsyncAck, AsyncApp, AuthorizeResult, BoltResponse
from righto.store import StoreDown
from righto_tools.kit import Button, Call

EXCERPT = 2000
UNACKED = BoltResponse(status=503)  # The event comes again: at once, after a minute and after five.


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
        self._intake = Intake(assistant, api)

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
            client=self._api.client(),
            authorize=authorize,
            process_before_response=True,
            url_verification_enabled=self._settings.http,
            ssl_check_enabled=self._settings.http,
            request_verification_enabled=False,  # Done before Bolt parses anything: see serve.py.
            ignoring_self_events_enabled=False,  # `by_a_person` sees to that.
            attaching_conversation_kwargs_enabled=False,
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
        if not (addressed or may_follow_up(event)):
            return None
        return None if await self._intake.message(self._read.message(event), addressed) else UNACKED

    async def _command(self, ack: AsyncAck, body: Json) -> None:
        name = body["command"].removeprefix("/")
        command = self._read.command(body, self._standard.get(name, name))
        await ack(await self._intake.request(command))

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
        if reason := str(objection or "") or await self._intake.request(press):
            errors = forms.errors(view, objection.field if objection else "", reason)
            await ack(response_action="errors", errors=errors)
        else:
            await ack()

    async def _home_opened(self, event: Json) -> None:
        if event.get("tab", "home") == "home":
            press = Press(person=event["user"], call=HOME, address=Address(kind="home"))
            await self._intake.request(press)

    async def _user_change(self, event: Json) -> BoltResponse | None:
        change = ProfileChange(person=event["user"]["id"], news=self._front.describe(event["user"]))
        return None if await self._intake.change(change) else UNACKED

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
            elif (trouble := await self._intake.request(press)) and body.get("response_url"):
                await self._api.respond(body["response_url"], {"text": trouble})
        except (TryAgain, Undeliverable) as error:
            logs.warn("press_unanswered", person=press.person, cause=str(error))
