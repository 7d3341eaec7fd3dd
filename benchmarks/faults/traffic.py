"""People who use Righto in every way, and note down what they were promised."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from itertools import count

from benchmarks.faults.judge import WORD, Promise
from righto.slack.intake import SAVE_WITHIN
from tests.fakes.model import calls, says

CHANNELS = 5
BURSTS = 10  # Half of all reminders fall due at this many moments.
SLOW_TURN = 2.5  # Long enough for a draft to be shown.
FOR_EVER = 10**6  # People do not give up. The run stops them when its patience ends.


class Traffic:
    def __init__(self, office, plan):
        self._slack, self._model, self._plan = office.slack, office.model, plan
        self._random = random.Random(f"traffic {plan.seed}")
        self._words = (f"k{number:05}x" for number in count())
        self._people = [self._slack.person(f"Person{n}") for n in range(plan.people)]
        self._trusting = set(self._people[::2])  # They have pressed Always allow.
        self._channels = [self._slack.channel(f"room{n}", self._people) for n in range(CHANNELS)]
        self._start = 0
        self.promises = []
        self.counts = Counter()

    async def prepare(self):
        self._model.on("plan for", _add(0), _add(1), _sign_off)
        self._model.on("we need", _add(0), _sign_off)
        self._model.on("ponder", calls(("calculate", {"expression": "6 * 7"})), _sign_off)
        for person in self._trusting:
            await person.say("add practice to my list")
            await person.press(await person.sees("practice", button="Always"), "Always allow")
            await person.sees("won't ask again")

    async def run(self):
        plan, chance = self._plan, self._random
        kinds = (self._sentence, self._model_turn, self._command, self._mention, self._question)
        acts = [self._reminder] * plan.reminders + chance.choices(kinds, k=plan.messages)
        chance.shuffle(acts)
        self._start = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for number, act in enumerate(acts):
                at = self._start + plan.seconds * number / len(acts)
                await asyncio.sleep(at - time.monotonic())
                group.create_task(act(chance.choice(self._people), random.Random(chance.random())))

    async def _reminder(self, person, chance):
        gap = self._plan.seconds / BURSTS
        wait = gap - (time.monotonic() - self._start) % gap
        if chance.random() < 0.5:
            wait = chance.uniform(0, gap)
        line = f"/remindme in {round(wait) + 2} seconds to check {{}}"
        await self._insist(person, line, "reminders", lasting=True)

    async def _command(self, person, chance):
        await self._insist(person, "/todo add {}", "commands", lasting=False)

    async def _sentence(self, person, chance):
        word = self._promise(person).word
        await person.say(f"add {word} to my list")
        await self._confirm(person, word, chance, "sentences")

    async def _mention(self, person, chance):
        word = self._promise(person).word
        await person.mention(chance.choice(self._channels), f"add {word} to my list")
        await self._confirm(person, word, chance, "private mentions")

    async def _model_turn(self, person, chance):
        trusting = person in self._trusting
        items = [self._promise(person).word for _ in range(1 + trusting)]
        ending = self._promise(person, stored=False).word
        opening = "Plan for" if trusting else "We need"
        await person.say(f"{opening} {' and '.join(items)}, says {ending}{_pace(chance)}")
        await self._confirm(person, items[0], chance, "model turns")

    async def _question(self, person, chance):
        channel = chance.choice(self._channels)
        word = self._promise(person, channel, stored=False).word
        await person.mention(channel, f"Ponder {word}{_pace(chance)}")
        self.counts["public mentions"] += 1

    def _promise(self, person, place=None, **terms):
        promise = Promise(next(self._words), person.id, (place or person.dm).id, **terms)
        self.promises.append(promise)
        return promise

    async def _insist(self, person, line, kind, lasting):
        """After an error the person tries again, with another word."""
        while True:
            promise = self._promise(person, lasting=lasting, receipt=True)
            promise.accepted = await self._goes_through(person.command, line.format(promise.word))
            if promise.accepted:
                self.counts[kind] += 1
                return
            self.counts["commands that showed an error"] += 1

    async def _confirm(self, person, word, chance, kind):
        """Presses again only after an error, or now and then out of impatience."""
        if person in self._trusting:
            self.counts[f"{kind}, always allowed"] += 1
            return
        self.counts[f"{kind}, with a card"] += 1
        card = await person.sees(word, button="Confirm", where=person.dm, timeout=FOR_EVER)
        await asyncio.sleep(chance.uniform(0, 2))
        while not await self._goes_through(person.press, card, "Confirm", within=SAVE_WITHIN):
            self.counts["presses that showed an error"] += 1
        if chance.random() < 0.2:
            await self._goes_through(person.press, card, "Confirm")

    async def _goes_through(self, act, *arguments, within=FOR_EVER):
        with suppress(AssertionError):
            await self._slack.connected(timeout=FOR_EVER)
            began = time.monotonic()
            if not await act(*arguments) and time.monotonic() - began < within:
                return True
        await asyncio.sleep(1)
        return False


def _pace(chance):
    return ", slowly" if chance.random() < 0.15 else ""


def _add(which):
    return lambda request: calls(("add_todo", {"text": WORD.findall(request.said)[which]}))


def _sign_off(request):
    delay = SLOW_TURN if "slowly" in request.said else 0.1
    return says(f"Regards to {WORD.findall(request.said)[-1]}.", delay=delay)
