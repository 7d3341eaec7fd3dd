"""Getting events and interactions to the app, and trying events again until they are acked."""

import asyncio
import random
import time
from contextlib import suppress

from aiohttp import web

from tests.fakes.loopback import PATIENCE
from tests.fakes.slack.conversations import scope
from tests.fakes.slack.links import Endpoint, Socket

MAX_SOCKETS = 10


class Delivery:
    def __init__(self, slack):
        self.slack = slack
        self.sockets = []
        self.endpoint = None
        self.pending = set()
        self._tickets = {}
        self._opened = asyncio.Event()
        self._random = random.Random(0)

    def ticket(self, token):
        ticket = self.slack.new_id("ticket")
        self._tickets[ticket] = token
        return f"{self.slack.origin.replace('http', 'ws')}/link?ticket={ticket}"

    async def accept(self, request):
        token = self._tickets.pop(request.query.get("ticket"), None)
        if not token or len(self.sockets) >= MAX_SOCKETS:
            return web.Response(status=403)
        websocket = web.WebSocketResponse(autoping=False, compress=False)
        try:
            await websocket.prepare(request)
            await websocket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        except ConnectionError:  # The app was killed while it connected.
            return web.Response(status=400)
        socket = Socket(websocket, request.transport, token)
        self.sockets.append(socket)
        self.announce()
        try:
            await socket.listen()
        finally:
            self.sockets.remove(socket)
            self.slack.changes.notify()
        return websocket

    async def use_endpoint(self, url, secret):
        old, self.endpoint = self.endpoint, url and Endpoint(url, secret)
        self.announce()
        if old:
            await old.session.close()

    async def close(self):
        for task in self.pending:
            task.cancel()
        await asyncio.gather(*self.pending, return_exceptions=True)
        await self.use_endpoint(None, None)

    def announce(self):
        self._opened.set()
        self._opened = asyncio.Event()
        self.slack.changes.notify()

    def _link(self, avoid=None):
        if self.slack.is_down:
            return None
        links = [self.endpoint] if self.endpoint else self.sockets
        links = [link for link in links if link is not avoid] or links
        return self._random.choice(links) if links else None

    async def _send(self, link, kind, payload, timeout, **fields):
        envelope = {"envelope_id": self.slack.new_id("envelope"), "type": kind, "payload": payload}
        envelope |= {"accepts_response_payload": kind != "events_api", **fields}
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                return await link.send(envelope)
        return None

    async def interact(self, kind, payload):
        """Send a command or a press, which Slack never retries, and return the ack's payload."""
        link, sent = self._link(), time.monotonic()
        what = payload.get("command") or payload["type"]
        assert link, f"Slack would show an error for {what}: the app is not connected"
        ack = await self._send(link, kind, payload, PATIENCE)
        assert ack is not None, f"Slack would show an error for {what}: the app did not ack it"
        if time.monotonic() - sent > self.slack.ack_deadline:
            self.slack.late_acks.append(what)
        return ack

    def message_event(self, channel, fields):
        """Tell the app of a message, if it is there and may read it."""
        if channel.has_bot and self.slack.has_scope(scope(channel, "history")):
            where = {"channel": channel.id, "channel_type": channel.kind, "event_ts": fields["ts"]}
            return self.event({**fields, "type": "message", **where}, channel.shared)
        return None

    def change_event(self, old, new):
        versions = {"message": new.as_json(), "previous_message": old.as_json()}
        change = {"subtype": "message_changed", "hidden": True, "ts": self.slack.new_ts()}
        return self.message_event(new.channel, change | versions)

    def event(self, event, shared=False):
        slack = self.slack
        install = {"team_id": slack.team_id, "user_id": slack.bot_user, "is_bot": True}
        payload = {
            "type": "event_callback",
            "team_id": slack.team_id,
            "api_app_id": slack.app_id,
            "event": event,
            "event_id": slack.new_id("Ev"),
            "event_time": int(time.time()),
            "authorizations": [install | {"enterprise_id": None, "is_enterprise_install": False}],
            "is_ext_shared_channel": shared,
        }
        self.dispatch(payload)
        return payload

    def dispatch(self, payload, first_attempt=0):
        task = asyncio.create_task(self._until_acked(payload, first_attempt))
        self.pending.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task):
        self.pending.discard(task)
        if not self.pending:
            self.slack.changes.notify()

    async def _until_acked(self, payload, first_attempt):
        link, opened = None, self._opened
        for attempt, delay in enumerate((0, *self.slack.retry_delays), first_attempt):
            if delay:
                # A new connection brings the retry forward, so that no test waits a minute.
                with suppress(TimeoutError):
                    await asyncio.wait_for(opened.wait(), delay)
            while not (link := self._link(avoid=link)):
                await self._opened.wait()
                attempt = max(attempt, 1)
            opened = self._opened
            retry = {"retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
            ack = await self._send(link, "events_api", payload, self.slack.ack_deadline, **retry)
            if ack is not None:
                return
        self.slack.dropped.append(payload)
