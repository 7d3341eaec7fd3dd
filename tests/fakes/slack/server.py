"""The workspace: who and what is in it, what the app did, and what is to go wrong."""

import os
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import partial
from itertools import count

from aiohttp import web

from tests.fakes.loopback import Changes, Server
from tests.fakes.slack import files, response_urls, web_api
from tests.fakes.slack.channel import Channel
from tests.fakes.slack.delivery import Delivery
from tests.fakes.slack.faults import Faults
from tests.fakes.slack.person import Person
from tests.fakes.slack.refusals import Invalid, Refused

# One series for every fake, so that no two tests meet in a Redis that they share.
_ids = count(os.getpid() % 10**4 * 10**7)


class FakeSlack(Server):
    app_id = "A0RIGHTO00"
    bot_id = "B0RIGHTO00"
    bot_user = "U0RIGHTO00"
    bot_tag = f"<@{bot_user}>"
    bot_token = "xoxb-fake-bot"
    signing_secret = "fake-signing-secret"

    ack_deadline = 3  # Seconds to ack in, and to use a trigger in.
    retry_delays = (0, 60, 300)
    retry_after = 1
    page_size = 200
    latency = 0
    lag = 1  # Seconds from hanging up on a "late" call to doing its work after all.

    def __init__(self, *, scopes=None, manifest=None, team_id=None, echo=True):
        """With neither `scopes` nor a `manifest`, the app has every scope."""
        self.scopes = manifest["oauth_config"]["scopes"]["bot"] if manifest else scopes
        shortcuts = manifest["features"].get("shortcuts", ()) if manifest else ()
        self.shortcuts = {each["name"]: each["callback_id"] for each in shortcuts}
        self.team_id = team_id or self.new_id("T")
        self.echo = echo  # Whether the bot's own posts come back as events, as they do in Slack.
        self.app_tokens = set()
        self.app_token = self.new_app_token()

        self.violations = []
        self.posts = []  # Every version of every message from the bot.
        self.deleted = []
        self.dropped = []  # Events that were never acked.
        self.late_acks = []
        self.calls = Counter()
        self.statuses = defaultdict(list)

        self.people, self.channels, self.files, self.events = {}, {}, {}, {}
        self.triggers, self.open_forms, self.response_urls = {}, {}, {}
        self.changes, self.faults, self.delivery = Changes(), Faults(), Delivery(self)
        self._stamps = set()

    @property
    def api_url(self):
        return f"{self.origin}/api/"

    def routes(self):
        return [
            web.route("*", "/api/{method}", partial(web_api.call, self)),
            web.get("/link", self.delivery.accept),
            web.post("/respond/{id}", partial(response_urls.respond, self)),
            web.post("/files/{id}", partial(files.upload, self)),
            web.get("/files/{id}", self._download),
        ]

    async def _download(self, request):
        def answer(refusal=None):
            if refusal:
                return web.Response(status=404)
            return files.download(self, request.match_info["id"], web_api.bearer(request))

        return await web_api.with_faults(self, request, "download", set(), answer)

    async def stop(self):
        await self.delivery.close()
        self.drop_sockets()
        await super().stop()

    # Setting the scene

    def person(self, name, tz="America/New_York", locale="en-US", team=None, **profile):
        """Someone new. Another `team` makes an outsider; `profile` is added to users.info."""
        person = Person(self, name, tz, locale, team or self.team_id, profile)
        self.people[person.id] = person
        return person

    def channel(self, name, members=(), kind="channel", **options):
        id = self.new_id("D" if kind == "im" else "C")
        self.channels[id] = Channel(self, id, name, kind, members, **options)
        return self.channels[id]

    def new_app_token(self):
        """Another valid token, by which one worker's socket can be told from the others."""
        self.app_tokens.add(token := self.new_id("xapp-1-fake-"))
        return token

    async def deliver_to(self, url, secret=None):
        """Switch to HTTP mode: signed requests go to this URL. None switches back."""
        await self.delivery.use_endpoint(url, secret or self.signing_secret)

    # Waiting

    async def until(self, find, timeout=None):
        """The first true result of `find()`, tried after each request, post and connection."""
        return await self.changes.until(find, lambda: f"never true; calls: {self.calls}", timeout)

    @property
    def sockets(self):
        return self.delivery.sockets

    async def connected(self, count=1, token=None, timeout=None):
        """Wait for this many working sockets, opened with this token if one is given."""

        def enough():
            return sum(not s.silent and token in (None, s.token) for s in self.sockets) >= count

        await self.changes.until(enough, lambda: "the app did not open its socket", timeout)

    async def acked(self, timeout=None):
        """Wait until no event is on its way."""
        pending = self.delivery.pending
        await self.changes.until(lambda: not pending, lambda: f"{len(pending)} unacked", timeout)

    # Trouble

    def fail(self, method, how, times=1, to=None):
        """Make the next calls fail; with `to`, only those about that person or channel."""
        targets = {to.id, to.dm.id} if isinstance(to, Person) else {to.id} if to else set()
        return self.faults.script(method, how, times, targets)

    def fail_randomly(self, rates, seed=0, methods=None):
        self.faults.randomly(rates, seed, methods)

    def limit(self, method, a_second):
        """Answer 429 to calls beyond this rate, over the whole workspace."""
        self.faults.limit(method, a_second)

    def recover(self):
        self.faults.clear()
        self.up()

    def up(self):
        super().up()
        self.delivery.announce()

    def redeliver(self, message):
        """Send a person's message again, as a retry."""
        for payload in self.events[message.ts]:
            self.delivery.dispatch(payload, first_attempt=1)

    async def disconnect(self, reason="refresh_requested"):
        for socket in list(self.sockets):
            await socket.websocket.send_json({"type": "disconnect", "reason": reason})

    def drop_sockets(self):
        for socket in self.sockets:
            socket.transport.abort()

    def go_silent(self):
        """The sockets that are open stay open, but carry nothing, not even pongs."""
        for socket in self.sockets:
            socket.silent = True

    # For the rest of this package

    def new_id(self, prefix):
        return f"{prefix}{next(_ids):011}"

    def new_ts(self, ago=0):
        micros = int((time.time() - ago) * 1e6)
        while micros in self._stamps:
            micros += 1
        self._stamps.add(micros)
        return f"{micros // 10**6}.{micros % 10**6:06}"

    def find_person(self, id):
        if id not in self.people:
            raise Refused("user_not_found")
        return self.people[id]

    def find_channel(self, id):
        if id in self.people:
            raise Invalid("channel_not_found", "only chat.postMessage takes a user id as channel")
        channel = self.channels.get(id)
        if not channel or not (channel.has_bot or channel.kind == "channel"):
            raise Refused("channel_not_found")
        return channel

    def has_scope(self, scope):
        return self.scopes is None or scope in self.scopes

    def need_scope(self, scope):
        if scope and not self.has_scope(scope):
            raise Invalid("missing_scope", scope, needed=scope, provided=",".join(self.scopes))

    def note(self, where, refusal):
        if isinstance(refusal, Invalid):
            self.violations.append(f"{where}: {refusal}")

    @contextmanager
    def noting(self, where):
        try:
            yield
        except Refused as refusal:
            self.note(where, refusal)
