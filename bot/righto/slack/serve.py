"""`righto slack`: runs until SIGTERM or SIGINT, then finishes or hands back its work."""

import asyncio
import signal
from contextlib import AsyncExitStack

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp

from righto import logs
from righto.health import listen, monitoring
from righto.outbox import TryAgain, Undeliverable
from righto.runtime import open_redis, running
from righto.settings import Settings, SettingsError
from righto.slack.api import TOKEN_TROUBLE, Json, SlackApi
from righto.slack.front import SlackFront
from righto.slack.listeners import Listeners
from righto.slack.manifest import EVENTS_PATH
from righto.slack.socket import Socket

PATIENCE = 4


async def serve(settings: Settings) -> None:
    settings.require_slack()
    main = asyncio.current_task()
    assert main
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(
            stop, lambda: main.cancelling() or main.cancel()
        )
    try:
        async with AsyncExitStack() as stack:
            await _run(settings, stack)
    except asyncio.CancelledError:
        logs.event("stopped")


async def identify(api: SlackApi) -> Json:
    """Who the bot is, in which workspace."""
    return await _check(api, "auth.test", "SLACK_BOT_TOKEN")


async def socket_url(settings: Settings) -> str:
    api = SlackApi(settings.slack_app_token, settings.slack_api_url)
    try:
        return str((await _check(api, "apps.connections.open", "SLACK_APP_TOKEN"))["url"])
    finally:
        await api.close()


async def _run(settings: Settings, stack: AsyncExitStack) -> None:
    link = await stack.enter_async_context(open_redis(settings))
    api = SlackApi(settings.slack_bot_token, settings.slack_api_url)
    stack.push_async_callback(api.close)
    identity = await identify(api)
    url = "" if settings.http else await socket_url(settings)
    front = SlackFront(api, identity, settings)
    runtime = await stack.enter_async_context(running(settings, link, identity["team_id"], front))
    app = Listeners(runtime.assistant, api, front, identity, settings).app()
    socket = None if settings.http else Socket(app, settings.slack_app_token, url)
    watch = monitoring(runtime, lambda: not socket or socket.connected)
    if settings.http:
        await stack.enter_async_context(
            listen(settings.host, settings.port, "PORT", [_events(app), watch[0]])
        )
    if settings.health_port:
        await stack.enter_async_context(
            listen(settings.host, settings.health_port, "RIGHTO_HEALTH_PORT", watch)
        )
    logs.event("started", workspace=identity["team_id"], mode="http" if settings.http else "socket")
    await (socket.run() if socket else asyncio.Event().wait())


def _events(app: AsyncApp) -> web.RouteDef:
    async def receive(request: web.Request) -> web.Response:
        return await to_aiohttp_response(await app.async_dispatch(await to_bolt_request(request)))

    return web.post(EVENTS_PATH, receive)


async def _check(api: SlackApi, method: str, setting: str) -> Json:
    try:
        try:
            return await api.call(method)
        except TryAgain as error:
            if str(error) in TOKEN_TROUBLE:
                raise Undeliverable(str(error)) from None
            return await api.insist(method, PATIENCE)
    except Undeliverable as error:
        raise SettingsError(
            f"Slack refused {setting} ({error}). Copy it again from the app's settings."
        ) from None
    except TryAgain as error:
        raise SettingsError(
            f"Slack can't be reached ({error}). Check the network, and SLACK_API_URL if it is set."
        ) from None
