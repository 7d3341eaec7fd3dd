"""`righto slack`: runs until SIGTERM or SIGINT, then finishes or hands back its work."""

import asyncio
import signal
from contextlib import AsyncExitStack, suppress
from functools import partial

lazy from aiohttp import web
lazy from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request

from righto import logs
from righto.health import health_route, listen, metrics_route
from righto.metrics import Metrics, ServedMetrics
from righto.runtime import open_redis, running
from righto.settings import Settings
from righto.slack.api import SlackApi
from righto.slack.checkup import identify, missing_scopes, socket_url
from righto.slack.front import SlackFront
from righto.slack.listeners import Listeners
from righto.slack.manifest import EVENTS_PATH
from righto.slack.sdk import AsyncApp, SignatureVerifier
from righto.slack.socket import Socket

PATIENCE = 4


async def serve(settings: Settings) -> None:
    settings.require_slack()
    async with AsyncExitStack() as stack:
        serving = asyncio.create_task(_run(settings, stack))
        for stop in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
    logs.event("stopped")


async def _run(settings: Settings, stack: AsyncExitStack) -> None:
    link = await stack.enter_async_context(open_redis(settings))
    api = SlackApi(settings.slack_bot_token, settings.slack_api_url)
    stack.push_async_callback(api.close)
    identity = await identify(api, PATIENCE)
    url = "" if settings.http else await socket_url(settings, PATIENCE)
    if settings.trusts_any_redis:
        logs.warn("redis_certificate_unchecked")
    if missing := missing_scopes(identity, settings):
        logs.warn("scopes_missing", scopes=sorted(missing))
    front = SlackFront(api, identity, settings)
    metrics = ServedMetrics() if settings.health_port else Metrics()
    workspace = identity["team_id"]
    runtime = await stack.enter_async_context(running(settings, link, workspace, front, metrics))
    app = Listeners(runtime.assistant, api, front, identity, settings).app()
    socket = None if settings.http else Socket(app, settings.slack_app_token, url)
    health = partial(health_route, runtime, lambda: not socket or socket.connected)
    if settings.http:
        routes = [_events(app, settings.slack_signing_secret), health()]
        await stack.enter_async_context(listen(settings.host, settings.port, "PORT", routes))
    if isinstance(metrics, ServedMetrics):
        routes = [health(), metrics_route(runtime, metrics)]
        await stack.enter_async_context(
            listen(settings.host, settings.health_port, "RIGHTO_HEALTH_PORT", routes)
        )
    logs.event("started", workspace=workspace, mode="http" if settings.http else "socket")
    await (socket.run() if socket else asyncio.Event().wait())


def _events(app: AsyncApp, secret: str) -> web.RouteDef:
    verifier = SignatureVerifier(secret)

    async def receive(request: web.Request) -> web.Response:
        # Bolt would check only after it had parsed what a stranger sent.
        try:
            signed = verifier.is_valid_request(await request.read(), request.headers)
        except ValueError, TypeError, OverflowError:
            signed = False
        if not signed:
            logs.warn("signature_refused")
            return web.Response(status=401)
        return await to_aiohttp_response(await app.async_dispatch(await to_bolt_request(request)))

    return web.post(EVENTS_PATH, receive)
