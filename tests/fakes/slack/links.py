"""The two ways by which an envelope reaches an app. `send` gives the ack's payload, or None."""

import asyncio
import hashlib
import hmac
import json
import time
from urllib.parse import urlencode

import aiohttp
from aiohttp import WSMsgType


class Socket:
    """One Socket Mode connection."""

    def __init__(self, websocket, transport, token):
        self.websocket, self.transport, self.token = websocket, transport, token
        self.silent = False
        self._acks = {}

    async def listen(self):
        try:
            async for frame in self.websocket:
                if self.silent:
                    continue
                if frame.type is WSMsgType.PING:
                    await self.websocket.pong(frame.data)
                elif frame.type is WSMsgType.TEXT:
                    ack = json.loads(frame.data)
                    self._settle(ack.get("envelope_id"), ack.get("payload") or {})
        except ConnectionError:
            pass
        finally:
            for id in self._acks:
                self._settle(id, None)

    def _settle(self, id, payload):
        if (waiting := self._acks.get(id)) and not waiting.done():
            waiting.set_result(payload)

    async def send(self, envelope):
        id = envelope["envelope_id"]
        self._acks[id] = asyncio.get_running_loop().create_future()
        try:
            if not self.silent:
                await self.websocket.send_json(envelope)
            return await self._acks[id]
        except ConnectionError:
            return None
        finally:
            del self._acks[id]


class Endpoint:
    """An app's request URL, in HTTP mode."""

    def __init__(self, url, secret):
        self.url, self.secret = url, secret
        self.session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def send(self, envelope):
        body, content_type = _encode(envelope)
        now = str(int(time.time()))
        signature = hmac.new(self.secret.encode(), f"v0:{now}:{body}".encode(), hashlib.sha256)
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": f"v0={signature.hexdigest()}",
        }
        if envelope.get("retry_attempt"):
            headers["X-Slack-Retry-Num"] = str(envelope["retry_attempt"])
            headers["X-Slack-Retry-Reason"] = "http_timeout"
        try:
            async with self.session.post(self.url, data=body, headers=headers) as response:
                text = await response.text()
        except aiohttp.ClientError:
            return None
        if response.status != 200:
            return None
        if not text:
            return {}
        return json.loads(text) if response.content_type == "application/json" else {"text": text}


def _encode(envelope):
    payload = envelope["payload"]
    if envelope["type"] == "events_api":
        return json.dumps(payload), "application/json"
    form = {"payload": json.dumps(payload)} if envelope["type"] == "interactive" else payload
    return urlencode(form), "application/x-www-form-urlencoded"
