"""What the fakes share: a server on a free port, and waiting without polling."""

import asyncio
import socket
from contextlib import ExitStack

from aiohttp import web

HOST = "127.0.0.1"
PATIENCE = 15  # Seconds. Only a failing test waits this long.


def reserve_port():
    """A bound socket that does not listen: its port refuses connections until it is closed."""
    held = socket.socket()
    held.bind((HOST, 0))
    return held


def free_port():
    with reserve_port() as held:
        return held.getsockname()[1]


class Changes:
    """Wakes those who wait for something to become true."""

    def __init__(self):
        self._waiting = set()

    def notify(self):
        waiting, self._waiting = self._waiting, set()
        for waiter in waiting:
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, find, complaint, timeout=None):
        """The first true result of `find()`; an AssertionError with `complaint()` if none comes."""
        try:
            async with asyncio.timeout(PATIENCE if timeout is None else timeout):
                while not (found := find()):
                    waiter = asyncio.get_running_loop().create_future()
                    self._waiting.add(waiter)
                    await waiter
        except TimeoutError:
            raise AssertionError(complaint()) from None
        return found


class Server:
    """An HTTP server to use with `async with`. Subclasses give `routes()`."""

    is_down = False

    async def start(self):
        @web.middleware
        async def outage(request, handler):
            return hang_up(request) if self.is_down else await handler(request)

        app = web.Application(middlewares=[outage], client_max_size=64 * 2**20)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        self.origin = f"http://{HOST}:{self._runner.addresses[0][1]}"
        return self

    async def stop(self):
        await self._runner.cleanup()

    def down(self):
        """Drop every connection until `up()`, or until the end of a `with` block."""
        self.is_down = True
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        outage = ExitStack()
        outage.callback(self.up)
        return outage

    def up(self):
        self.is_down = False

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()


def hang_up(request):
    if request.transport:
        request.transport.close()
    return web.Response()


async def hang():
    """Never return; the handler is cancelled when its client gives up."""
    await asyncio.Event().wait()
