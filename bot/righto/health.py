"""The health endpoint and the metrics, which listen only when the operator gives them a port."""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

lazy from aiohttp import web
lazy from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from righto.metrics import ServedMetrics
from righto.runtime import Runtime
from righto.settings import SettingsError
from righto.store import StoreDown


def health_route(runtime: Runtime, connected: Callable[[], bool]) -> web.RouteDef:
    async def health(_: web.Request) -> web.Response:
        parts = {
            "slack": connected(),
            "redis": await runtime.assistant.store.answers(),
            "scheduler": runtime.scheduler.running,
            "worker": runtime.worker.running,
        }
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    return web.get("/healthz", health)


def metrics_route(runtime: Runtime, metrics: ServedMetrics) -> web.RouteDef:
    async def show(_: web.Request) -> web.Response:
        with suppress(StoreDown):
            for queue, depth in (await runtime.worker.queues.depths()).items():
                metrics.depth.labels(queue).set(depth)
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    return web.get("/metrics", show)


@asynccontextmanager
async def listen(
    host: str, port: int, setting: str, routes: Sequence[web.RouteDef]
) -> AsyncIterator[None]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            raise SettingsError(
                f"Righto can't listen on {host}:{port} ({why}). Change {setting} or RIGHTO_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()
