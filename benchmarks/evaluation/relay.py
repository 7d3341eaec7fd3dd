"""Stands between Righto and the model, to keep what passed and to replay what was paid for."""

import json
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from aiohttp import ClientSession, ClientTimeout, web

from righto.agent.guiding.notation import RESULT
from righto.agent.guiding.primer import lessons
from righto.agent.model import chat
from righto.agent.model.draft import Draft
from tests.fakes.loopback import Server


@dataclass
class ModelCall:
    """`results` are those of the step before, which this call was the first to see."""

    prefix: str
    results: list[str]
    text: str
    calls: list[str]
    replayed: bool


class Relay(Server):
    """Passes Chat Completions on to `url`. Answers kept in the folder `saved` are used again."""

    def __init__(self, url: str, saved: Path | None) -> None:
        self._url, self._saved = url.rstrip("/"), saved
        self.calls: list[ModelCall] = []

    def routes(self):
        return [web.post(chat.PATH, self._answer), web.get("/models", self._list)]

    async def _list(self, request: web.Request) -> web.Response:
        key = {"Authorization": request.headers["Authorization"]}
        async with ClientSession() as session, session.get(f"{self._url}/models", headers=key) as r:
            return web.Response(status=r.status, body=await r.read(), content_type=r.content_type)

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        body = await request.json()
        file = self._saved and self._saved / _fingerprint(body)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        if replayed := bool(file and file.exists()):
            await response.prepare(request)
            await response.write(stream := file.read_bytes())
        else:
            stream = await self._forward(request, body, response)
        if response.status == 200:
            self.calls.append(_read(body, stream, replayed))
            if file:
                file.write_bytes(stream)
        return response

    async def _forward(self, request: web.Request, body: dict, response: web.StreamResponse):
        """Streams the answer through, since Righto shows drafts, and holds back only its end."""
        key = {"Authorization": request.headers["Authorization"]}
        async with (
            ClientSession(timeout=ClientTimeout()) as session,
            session.post(self._url + chat.PATH, json=body, headers=key) as answer,
        ):
            response.set_status(answer.status)
            await response.prepare(request)
            lines = []
            with suppress(ConnectionError):  # Righto hangs up on a model that goes round.
                async for line in answer.content:
                    lines.append(line)
                    if line.strip() != b"data: [DONE]":
                        await response.write(line)
        return b"".join(lines)


def _fingerprint(body: dict) -> str:
    """The same for requests that differ only in the random ids of their calls."""
    messages = [
        [each["role"], each["content"], [call["function"] for call in each.get("tool_calls", ())]]
        for each in body["messages"]
    ]
    return sha256(json.dumps(body | {"messages": messages}).encode()).hexdigest()


def _read(body: dict, stream: bytes, replayed: bool) -> ModelCall:
    draft = Draft()
    for line in stream.splitlines():
        if line.startswith(b"data: {"):
            chat.read_event(json.loads(line.removeprefix(b"data: ")), draft)
    messages, results = list(body["messages"]), []
    while messages[-1]["role"] == "tool":
        results.insert(0, messages.pop()["content"])
    if not results and messages[-1]["content"].startswith(RESULT):
        results = f"\n{messages[-1]['content']}".split(f"\n{RESULT}")[1:]
    prefix = body | {"messages": messages[: 1 if "tools" in body else 1 + len(lessons())]}
    return ModelCall(
        prefix=json.dumps(prefix, separators=(",", ":"), ensure_ascii=False),
        results=results,
        text=draft.text,
        calls=[f"{call.name} {call.arguments}" for call in draft.calls],
        replayed=replayed,
    )
