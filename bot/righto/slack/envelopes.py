"""Reads who, where and when from Slack's payloads. Identity comes from here and nowhere else."""

import re
import time
from dataclasses import dataclass
from functools import cached_property

from righto.jobs import HOME, Address, Command, Press, Say, dm_conversation
from righto.slack.api import Json
from righto.slack.controls import Seat
from righto_tools.kit import Call, Scene, Source, Target

BY_A_PERSON = (None, "thread_broadcast", "file_share")
# A mention that stands alone may answer a question of Righto's.
TO_A_COLLEAGUE = re.compile(
    r"(?i)(?:hey|hi|hello|cc|fyi|thanks|thank you|thx)(?: there)?\W*?<[@!]|<[@!][^>]*>\W*\w"
)
REMEMBERED = 86_400  # An edit fires a mention again, and older mentions are forgotten.


def by_a_person(event: Json) -> bool:
    """Whether a message event is something that someone has just written."""
    stale_edit = "edited" in event and time.time() - float(event["ts"]) > REMEMBERED
    return (
        event.get("subtype") in BY_A_PERSON
        and event.get("user") not in (None, "USLACKBOT")
        and not event.get("bot_id")
        and not stale_edit
    )


def may_follow_up(event: Json) -> bool:
    """Whether it is in a thread, and does not open by turning to a colleague."""
    return "thread_ts" in event and not TO_A_COLLEAGUE.match(event.get("text", ""))


@dataclass(frozen=True)
class Envelopes:
    bot: str
    url: str
    listed: frozenset[str]
    agent_view: bool

    def addresses(self, event: Json) -> bool:
        return (
            event.get("channel_type") == "im"
            or event["channel"] in self.listed
            or bool(self._mention.search(event.get("text", "")))
        )

    def message(self, event: Json) -> Say:
        channel, ts, person = event["channel"], event["ts"], event["user"]
        inside = event.get("thread_ts", "") if event.get("thread_ts") != ts else ""
        text, mentions = self._mention.subn(" ", event.get("text", ""))
        files = {
            each.get("name", "file"): each.get("url_private_download")
            or each.get("url_private", "")
            for each in event.get("files", ())
        }
        scene = Scene(files=files)
        if event.get("channel_type") == "im":
            address = Address(channel=channel, thread=inside or (ts if self.agent_view else ""))
            if inside:
                scene.here = Target(kind="person", id=person, label="this thread", thread=inside)
        else:
            address = Address(
                kind="channel", channel=channel, thread=inside or (ts if mentions else "")
            )
            label = "this thread" if inside else "this channel"
            scene.here = Target(kind="channel", id=channel, label=label, thread=inside)
            scene.source = Source(url=self.permalink(channel, inside)) if inside else None
        return Say(
            person=person,
            id=f"{channel}-{ts}",
            at=float(ts),
            text=text.strip() or ("" if files else "help"),
            markup=True,
            address=address,
            place=channel,
            in_thread=bool(inside),
            conversation=_conversation(address),
            scene=scene,
        )

    def command(self, body: Json, name: str) -> Command:
        channel = body["channel_id"]
        here = Target(kind="channel", id=channel, label="this channel")
        return Command(
            person=body["user_id"],
            line=f"{name} {body.get('text', '')}",
            markup=True,
            address=Address(kind="response", url=body["response_url"]),
            place=channel,
            scene=Scene(here=None if _is_dm(channel) else here),
        )

    def press(self, body: Json, call: Call, seat: Seat) -> Press:
        container, channel = body.get("container", {}), _channel(body)
        press = Press(person=body["user"]["id"], call=call, place=channel, **seat._asdict())
        if container.get("type") == "view" or "view" in body:
            press.address, press.view = Address(kind="home"), seat.view or HOME
        elif container.get("is_ephemeral"):
            press.address = Address(kind="response", url=body["response_url"], replace=True)
        else:
            message = body.get("message", {})
            thread = message.get("thread_ts", "")
            press.in_thread = thread not in ("", message.get("ts"))
            thread = thread if press.in_thread else ""
            press.address = Address(
                kind="dm" if _is_dm(channel) else "channel", channel=channel, thread=thread
            )
            press.conversation = _conversation(press.address)
        return press

    def shortcut(self, body: Json, call: Call) -> Press:
        message, channel = body["message"], _channel(body)
        url = self.permalink(channel, message["ts"], message.get("thread_ts", ""))
        return Press(
            person=body["user"]["id"],
            call=call,
            address=Address(kind="response", url=body["response_url"]),
            place=channel,
            scene=Scene(source=Source(url=url, borrowed=True)),
        )

    def permalink(self, channel: str, ts: str, thread: str = "") -> str:
        query = f"?thread_ts={thread}&cid={channel}" if thread not in ("", ts) else ""
        return f"{self.url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}{query}"

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        return re.compile(rf" ?<@{self.bot}(?:\|[^<>]*)?>[,:]? ?")


def _conversation(at: Address) -> str:
    return f"{at.channel}-{at.thread}" if at.public else dm_conversation(at.thread)


def _channel(body: Json) -> str:
    return str(
        (body.get("channel") or {}).get("id") or body.get("container", {}).get("channel_id", "")
    )


def _is_dm(channel: str) -> bool:
    return channel.startswith("D")
