"""The server: find the script for a request, and play its step."""

import asyncio
import inspect
import json
from functools import partial

from aiohttp import web

from tests.fakes.loopback import Changes, Server
from tests.fakes.model.requests import BadRequest, Request, check
from tests.fakes.model.steps import fails, says
from tests.fakes.model.wire import PROTOCOLS

DIALECTS = ("openai", "ollama", "llama.cpp", "vllm", "gemini")


class FakeModel(Server):
    def __init__(self, *, dialect="openai", delay=0, streams=True, api_key=None, models=None):
        """Any key and any model's name will do, unless `api_key` or `models` is given."""
        assert dialect in DIALECTS
        self.dialect, self.delay, self.streams = dialect, delay, streams
        self.api_key, self.models = api_key, models
        self.parameters = None  # The size that it lists, as llama.cpp does.
        self.requests, self.violations, self.unscripted = [], [], []
        self._scripts, self._otherwise = {}, ()
        self._changes = Changes()

    @property
    def url(self):
        return f"{self.origin}/v1"

    def on(self, words, *steps):
        """Script the turn whose last user message holds these words. The newest script wins."""
        self._scripts.pop(words.casefold(), None)
        self._scripts[words.casefold()] = steps

    def otherwise(self, *steps):
        """Script every other turn."""
        self._otherwise = steps

    def requests_for(self, words):
        return [each for each in self.requests if words.casefold() in each.said.casefold()]

    async def asked(self, words, times=1, timeout=None):
        """Wait for this many requests about these words, and return the last of them."""
        found = await self._changes.until(
            lambda: self.requests_for(words)[times - 1 :],
            lambda: f"the model was not asked {words!r} {times} times, but: {self.requests[-10:]}",
            timeout,
        )
        return found[0]

    def routes(self):
        return [
            web.post("/v1/chat/completions", partial(self._answer, "chat")),
            web.post("/v1/responses", partial(self._answer, "responses")),
            web.get("/v1/models", self._describe),
            web.get("/v1/models/{name:.+}", self._describe),
        ]

    def _refusal(self, http, name):
        if (
            self.api_key
            and (given := http.headers.get("Authorization")) != f"Bearer {self.api_key}"
        ):
            return fails(401, f"Incorrect API key provided: {given}", "invalid_api_key")
        if name and self.models and name not in self.models:
            return fails(404, f"The model `{name}` does not exist.", "model_not_found")
        return None

    async def _describe(self, http):
        name = http.match_info.get("name")
        if refusal := self._refusal(http, name):
            return _raw(refusal)
        names = [name] if name else self.models or ["gpt-6-luna"]
        data = [{"id": each, "object": "model", "created": 0, "owned_by": "fake"} for each in names]
        if self.parameters:
            data[0]["meta"] = {"n_params": self.parameters}
        return web.json_response(data[0] if name else {"object": "list", "data": data})

    async def _answer(self, api, http):
        try:
            request = Request(api, await http.read())
            self.requests.append(request)
            self._changes.notify()
            check(request, self.dialect)
        except (BadRequest, ValueError, LookupError, TypeError) as problem:
            self.violations.append(repr(problem))
            return _raw(fails(400, str(problem)))
        step = self._refusal(http, request.body["model"]) or await self._step(request)
        if step.after:
            await step.after.wait()
        if delay := self.delay + step.delay:
            await asyncio.sleep(delay)
        if step.raw:
            return _raw(step)
        make_body, make_events = PROTOCOLS[api]
        body = make_body(step, request, self.dialect)
        if self.streams and request.body.get("stream"):
            return await _stream(http, step, *make_events(body, request, self.dialect))
        text = json.dumps(body)
        return web.json_response(text=text[: len(text) // 2] if step.ends_early else text)

    async def _step(self, request):
        said = request.said.casefold()
        words = next((words for words in reversed(self._scripts) if words in said), None)
        steps = self._scripts.get(words, self._otherwise)
        if request.step >= len(steps):
            self.unscripted.append(request)
            return fails(500, "Nothing is scripted for this.")
        step = steps[request.step]
        while callable(step):
            step = step(request)
            step = await step if inspect.isawaitable(step) else step
        return says(step) if isinstance(step, str) else step


def _raw(step):
    status, content_type, body = step.raw
    return web.Response(status=status, content_type=content_type, text=body)


def _frame(event):
    if isinstance(event, str):
        return f"data: {event}\n\n".encode()
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event, ensure_ascii=False)}\n\n".encode()


async def _stream(http, step, events, ending):
    frames = [_frame(event) for event in events]
    last = b"" if step.ends_early else b"".join(map(_frame, ending))
    headers = {"Content-Type": "text/event-stream"}
    if not (step.pause or step.finish_after):
        return web.Response(body=b"".join(frames) + last, headers=headers)
    response = web.StreamResponse(headers=headers)
    await response.prepare(http)
    for frame in frames:
        await response.write(frame)
        await asyncio.sleep(step.pause)
    if step.finish_after:
        await step.finish_after.wait()
    await response.write_eof(last)
    return response
