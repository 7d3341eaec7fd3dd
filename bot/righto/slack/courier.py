"""Makes a message in Slack read as it should, and removes any second copy of it."""

import time
import zlib
from contextlib import suppress

from pydantic_core import to_json

from righto import logs
from righto.outbox import Message, Sent, TryAgain, Undeliverable
from righto.slack import blocks
from righto.slack.api import Json, SlackApi
from righto_tools.kit import File

EVENT = "righto_message"
QUIETLY = {"unfurl_links": False, "unfurl_media": False}
CLOCKS_DIFFER_BY = 120
DRAFT_GAP = 3  # seconds, which leaves most of chat.update's allowance for finished answers


class SlackCourier:
    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._next_draft = 0.0
        self._dms: dict[str, str] = {}

    async def send(self, message: Message, *, doubtful: bool, draft: bool) -> None:
        address = message.address
        for reply in message.parts.values():
            if reply.file:
                await self._upload(message.owner, reply.file)
                reply.footer = f"{reply.file.name} is in our DM."
                reply.file = None
        if address.kind == "home":
            await self._api.call("views.publish", user_id=message.owner, view=blocks.home(message))
        elif address.lasting:
            if draft and message.sent and not self._may_draft():
                raise TryAgain("too many drafts")
            await self._send_lasting(message, doubtful)
        else:
            for body in blocks.messages(message)[len(message.sent) :]:
                await self._send_fleeting(message, body)
                message.sent.append(Sent(channel="", ts=""))

    async def _send_lasting(self, message: Message, doubtful: bool) -> None:
        if doubtful:
            await self._keep_one_copy(message)
        bodies, sent = blocks.messages(message), message.sent
        for number, body in enumerate(bodies):
            digest = f"{zlib.crc32(to_json(body)):x}"
            body["metadata"] = {
                "event_type": EVENT,
                "event_payload": {"id": message.id, "n": number, "digest": digest},
            }
            if number == len(sent):
                sent.append(await self._post(message, body))
            elif sent[number].digest != digest:
                sent[number] = await self._update(message, sent[number], body)
            sent[number].digest = digest
        while len(sent) > len(bodies):
            await self._delete(sent[-1].channel, sent[-1].ts)
            sent.pop()

    async def _send_fleeting(self, message: Message, body: Json) -> None:
        address = message.address
        if address.kind == "response":
            replace = address.replace and not message.sent
            await self._api.respond(address.url, body | QUIETLY, replace)
        else:
            where = {"channel": address.channel, "user": message.owner, **_thread(message)}
            await self._api.call("chat.postEphemeral", **where, **body)

    async def _post(self, message: Message, body: Json) -> Sent:
        address = message.address
        where = {"channel": address.channel or address.person or message.owner, **_thread(message)}
        posted = await self._api.call("chat.postMessage", **where, **body, **QUIETLY)
        return Sent(channel=posted["channel"], ts=posted["ts"])

    async def _update(self, message: Message, sent: Sent, body: Json) -> Sent:
        try:
            await self._api.call("chat.update", channel=sent.channel, ts=sent.ts, **body)
        except Undeliverable as error:
            if str(error) not in ("message_not_found", "edit_window_closed"):
                raise
            return await self._post(message, body)
        return sent

    async def _delete(self, channel: str, ts: str) -> None:
        with suppress(Undeliverable):  # Someone was quicker.
            await self._api.call("chat.delete", channel=channel, ts=ts)

    async def _keep_one_copy(self, message: Message) -> None:
        """Also brings each piece's digest into line with what Slack shows."""
        for sent in message.sent:
            sent.digest = ""
        try:
            copies = await self._find_copies(message)
        except Undeliverable as error:
            # Better twice than never.
            return logs.warn("cannot_look_for_copies", person=message.owner, cause=str(error))
        for number, copy in sorted(copies, key=lambda found: (found[0], found[1].ts)):
            if same := next((sent for sent in message.sent if sent.ts == copy.ts), None):
                same.digest = copy.digest
            elif number == len(message.sent):
                message.adopt(copy, posted=float(copy.ts))
            else:
                await self._delete(copy.channel, copy.ts)
                logs.event("duplicate_deleted", person=message.owner)

    async def _find_copies(self, message: Message) -> list[tuple[int, Sent]]:
        """Slack has no idempotency key, so each piece carries its id and number as metadata."""
        address = message.address
        channel = message.sent[0].channel if message.sent else address.channel
        channel = channel or await self._dm(address.person or message.owner)
        thread = {"ts": address.thread} if address.thread else {}
        copies = []
        async for seen in self._api.pages(
            "conversations.replies" if thread else "conversations.history",
            "messages",
            0,
            channel=channel,
            oldest=f"{message.created - CLOCKS_DIFFER_BY:.6f}",
            include_all_metadata="true",
            **thread,
        ):
            mark = (seen.get("metadata") or {}).get("event_payload") or {}
            if mark.get("id") == message.id and seen.get("bot_id"):
                copy = Sent(channel=channel, ts=seen["ts"], digest=mark.get("digest", ""))
                copies.append((mark.get("n", 0), copy))
        return copies

    async def _upload(self, person: str, file: File) -> None:
        content = file.text.encode()
        slot = await self._api.call(
            "files.getUploadURLExternal", filename=file.name, length=len(content)
        )
        await self._api.upload(slot["upload_url"], content)
        files = to_json([{"id": slot["file_id"], "title": file.name}]).decode()
        await self._api.call(
            "files.completeUploadExternal", files=files, channel_id=await self._dm(person)
        )

    async def _dm(self, person: str) -> str:
        if person not in self._dms:
            opened = await self._api.call("conversations.open", users=person)
            self._dms[person] = opened["channel"]["id"]
        return self._dms[person]

    def _may_draft(self) -> bool:
        if (now := time.monotonic()) < self._next_draft:
            return False
        self._next_draft = now + DRAFT_GAP
        return True


def _thread(message: Message) -> Json:
    return {"thread_ts": message.address.thread} if message.address.thread else {}
