"""The URLs through which an app answers a command, a press or a shortcut."""

import time

from aiohttp import web

from tests.fakes.slack import chat
from tests.fakes.slack.refusals import Invalid, Refused, flag
from tests.fakes.slack.web_api import with_faults

USES = 5
LIFETIME = 30 * 60


class ResponseUrl:
    def __init__(self, slack, person, channel, pressed=None):
        self.slack, self.person, self.channel = slack, person, channel
        self.original = pressed
        # An answer to a press replaces the message unless it says otherwise.
        self._replaces = pressed is not None
        self._uses = 0
        self._expires = time.monotonic() + LIFETIME
        id = slack.new_id("R")
        slack.response_urls[id] = self
        self.url = f"{slack.origin}/respond/{id}"

    def use(self, body):
        if self._uses >= USES:
            raise Invalid("used_url")
        if time.monotonic() > self._expires:
            raise Refused("expired_url")
        self.show(body)
        self._uses += 1

    def show(self, body):
        original = self.original and self.original.now
        if flag(body, "delete_original"):
            if original:
                self.channel.remove(original)
            if not (body.get("text") or body.get("blocks")):
                return
        elif original and flag(body, "replace_original", self._replaces):
            self.channel.change(original, **chat.content(self.slack, body))
            return
        only_for = None if body.get("response_type") == "in_channel" else self.person
        sent = chat.send(self.slack, self.channel, body, only_for)
        self.original = self.original or sent


async def respond(slack, request):
    url = slack.response_urls.get(request.match_info["id"])
    if not url:
        return web.Response(status=404, text="invalid_url")
    body = await request.json()

    def answer(refusal=None):
        if not refusal:
            try:
                url.use(body)
                return web.Response(text="ok")
            except Refused as caught:
                slack.note("response_url", refusal := caught)
        return web.Response(status=404 if "url" in refusal.error else 400, text=refusal.error)

    return await with_faults(
        slack, request, "response_url", {url.person.id, url.channel.id}, answer
    )
