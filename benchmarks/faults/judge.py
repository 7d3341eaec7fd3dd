"""Compares what people were promised with what Slack shows and Redis holds at the end.

Everything that someone asks for carries a word that occurs nowhere else, such as `k00042x`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

WORD = re.compile(r"k\d{5,}x")


@dataclass
class Promise:
    """`word` is to stand once at `place`, and once in a record of the owner's if it is `stored`.

    It is not `accepted` if Slack showed the person an error. Then it may or may not happen.
    """

    word: str
    owner: str
    place: str
    stored: bool = True
    lasting: bool = True
    receipt: bool = False  # An ephemeral one, as a command gets.
    accepted: bool = True


@dataclass(frozen=True)
class Sighting:
    """One version of a message. `reader` is the only person who can see it, if there is one."""

    text: str
    place: str
    reader: str | None
    ephemeral: bool = False
    current: bool = True
    unfinished: bool = False  # It asks, or says that work is going on.


@dataclass
class Verdict:
    lost: list[str] = field(default_factory=list)
    left_doubled: list[str] = field(default_factory=list)
    wrong_person: list[str] = field(default_factory=list)
    repeated_ephemerals: list[str] = field(default_factory=list)

    @property
    def clean(self):
        return not (self.lost or self.left_doubled or self.wrong_person)


def judge(promises, sightings, records):
    """`records` are pairs of an owner and the text of a to-do or a reminder."""
    verdict = Verdict()
    seen = _by_word((each.text, each) for each in sightings)
    kept = _by_word((text, owner) for owner, text in records)
    for promise in promises:
        _weigh(promise, seen[promise.word], kept[promise.word], verdict)
    for each in sightings:
        if each.current and each.unfinished and not each.ephemeral:
            verdict.lost.append(f"never finished: {each.text!r}")
    return verdict


def _weigh(promise, seen, owners, verdict):
    word = promise.word
    if any(each.reader != promise.owner and each.place != promise.place for each in seen):
        verdict.wrong_person.append(f"{word} was shown to others")
    if set(owners) - {promise.owner}:
        verdict.wrong_person.append(f"{word} is in someone else's records")
    lasting = [each for each in seen if each.current and not each.ephemeral]
    fleeting = [each for each in seen if each.current and each.ephemeral]
    missing = (
        (promise.lasting and not any(each.place == promise.place for each in lasting))
        or (promise.receipt and not fleeting)
        or (promise.stored and not owners)
    )
    counts = f"{word}: {len(lasting)} shown, {len(fleeting)} receipts, {len(owners)} records"
    if (promise.accepted or seen or owners) and missing:
        verdict.lost.append(counts)
    if len(lasting) > 1 or len(owners) > 1:
        verdict.left_doubled.append(counts)
    verdict.repeated_ephemerals += [word] * (len(fleeting) - 1)


def _by_word(texts):
    found = defaultdict(list)
    for text, what in texts:
        for word in WORD.findall(text):
            found[word].append(what)
    return found
