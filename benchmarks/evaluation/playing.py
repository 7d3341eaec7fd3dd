"""Plays a conversation through the real `righto slack` process, and notes what happens."""

import asyncio
import json
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from benchmarks.evaluation.labels import DELIVERY, Conversation, Edit, Stored
from benchmarks.evaluation.relay import ModelCall, Relay
from righto.store.keys import Keys
from tests.office import Office

KINDS = ("reminder", "todo", "fact", "preferences", "allowance")
ZONES = (
    *("Europe/London", "America/New_York", "America/Los_Angeles", "America/Sao_Paulo"),
    *("Asia/Dubai", "Asia/Bangkok", "Australia/Brisbane", "Pacific/Auckland", "Pacific/Honolulu"),
)

State = dict[tuple[str, str], Stored]


@dataclass
class Exchange:
    """A message and what came of it before any button was pressed. `drafts` has every version."""

    said: str
    shown: str
    drafts: str
    card: bool
    model: list[ModelCall]
    unconfirmed: list[Edit]


@dataclass
class Transcript:
    """`now` is when the last message was sent."""

    now: datetime
    exchanges: list[Exchange] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)


class Player:
    """A new person, for whom it is morning, so that "at 6pm" means the same on every run."""

    def __init__(self, office: Office, relay: Relay) -> None:
        self._office, self._relay = office, relay
        self._keys = Keys(office.slack.team_id)
        self._zone = next(z for z in map(ZoneInfo, ZONES) if 8 <= datetime.now(z).hour < 12)
        self._person = office.slack.person("Ann", tz=self._zone.key, locale="en-GB")

    async def play(self, conversation: Conversation) -> Transcript:
        transcript, scene = Transcript(datetime.now(self._zone)), {}
        for line in conversation.lines:
            if line == DELIVERY:
                await self._person.sees("Reminder #", button="Snooze…", timeout=60)
            elif line.startswith("/"):
                await self._person.command(line)
            else:
                transcript.now = datetime.now(self._zone)
                transcript.exchanges.append(await self._say(line))
                await self._confirm()
                continue
            await self._quiet()
            scene = self._state()
        transcript.edits = _edits(scene, self._state())
        # Or its reminders would arrive during a later conversation.
        self._office.redis.client.delete(self._keys.due)
        return transcript

    async def _say(self, line: str) -> Exchange:
        person, before = self._person, self._state()
        versions, calls = len(person.shown), len(self._relay.calls)
        person.catch_up()
        await person.say(line)
        await self._quiet()
        return Exchange(
            said=line,
            shown="\n".join(message.text for message in person.unread),
            drafts="\n".join(message.text for message in person.shown[versions:]),
            card=any("Confirm" in message.buttons for message in person.shown[versions:]),
            model=self._relay.calls[calls:],
            unconfirmed=_edits(before, self._state()),
        )

    async def _confirm(self) -> None:
        """Agrees to everything, as a person in a hurry would, so a wrong card is a wrong result."""
        while card := next((m for m in self._person.seen if "Confirm" in m.buttons), None):
            await self._person.press(card, "Confirm", row=0)
            await self._quiet()
            if card.now == card:
                return

    async def _quiet(self) -> None:
        """Waits until the worker has no work left."""
        await self._office.slack.acked(timeout=60)
        while self._office.redis.client.keys(f"{self._keys.prefix}lane:*"):
            assert self._office.worker.running, self._office.worker.output
            await asyncio.sleep(0.1)

    def _state(self) -> State:
        read = self._office.redis.client.hgetall
        return {
            (kind, key): json.loads(stored)
            for kind in KINDS
            for key, stored in read(self._keys.records(self._person.id, kind)).items()
        }


def _edits(before: State, after: State) -> list[Edit]:
    edits = [Edit("removed", key[0], old, old) for key, old in before.items() if key not in after]
    return edits + [
        Edit("changed" if key in before else "added", key[0], record, before.get(key))
        for key, record in after.items()
        if record != before.get(key)
    ]
