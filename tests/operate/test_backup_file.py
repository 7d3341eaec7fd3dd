"""The file itself: format 1 opens for good, and a damaged file restores nothing.

format-1.jsonl stands for backups that people already have. Never regenerate or edit it.
"""

import gzip
import json

import pytest

from righto.backup import BackupError, restore
from righto.backup.lines import kinds
from righto.backup.reading import Backup
from righto.settings import Settings
from righto.toolbox import load_tools
from tests.fakes.model import says
from tests.fakes.redis import RedisServer
from tests.office import Office
from tests.operate.program import SAMPLE

WHOLE = SAMPLE.read_bytes()
LINES = WHOLE.splitlines(keepends=True)
KINDS = kinds(load_tools(Settings.load({})))


def line_with(words):
    return next(number for number, line in enumerate(LINES, 1) if words.encode() in line)


def changed(words, old, new):
    at = line_with(words) - 1
    assert old.encode() in LINES[at]
    return b"".join([*LINES[:at], LINES[at].replace(old.encode(), new.encode()), *LINES[at + 1 :]])


async def test_format_1_opens_and_its_contents_work(tmp_path):
    async with Office(workers=0) as office:
        slack = office.slack
        ann, cy = slack.person("Ann"), slack.person("Cy")
        bob = slack.person("Bob", tz="Europe/London", locale="en-GB")
        team = slack.channel("team", members=[ann, bob])
        text = SAMPLE.read_text().replace("T0SAMPLE", slack.team_id).replace("C0TEAM", team.id)
        for each in (ann, bob, cy):
            name = each.name.upper()
            text = text.replace(f"U0{name}", each.id).replace(f"D0{name}", each.dm.id)
        (file := tmp_path / "old.jsonl").write_text(text)
        await restore(Settings.load({"REDIS_URL": office.redis.url}), str(file))
        await office.hire()

        await bob.sees("check the oven", "late", button="Done")
        await bob.sees("Added", "accepted before the backup")
        await bob.sees("A reply that was still on its way")
        await bob.sees("42")
        office.model.on("what did I ask", says("Tea."))
        await bob.say("what did I ask for earlier?")
        await bob.sees("Tea.")
        assert "add tea to my list" in office.model.requests_for("what did I ask")[0].text

        await ann.command("/todo list")
        todos = await ann.sees("#1 oat milk", "pay rent", "call the bank", "crème brûlée ☕")
        assert "file the report" not in todos.text
        await ann.command("/remindme list")
        await ann.sees(
            *("renew the passport", "every weekday at 09:30", "last Friday", "take out the bins"),
            *("drink water", "pay the fine", "book the room", "go home", "feed the cat", "haiku"),
        )
        await ann.command("/righto memory")
        await ann.sees("I'm vegetarian")
        await ann.command("/righto settings")
        await ann.sees("London", "metric", "22:00", "add todo")
        await cy.command("/righto undelivered")
        await cy.sees("lock up")

        # Always allow still holds, and the numbers go on from where they were.
        await ann.say("add jam to my list")
        await ann.sees("Added", "jam", "#9")

        # The card's message went with the old Slack, so another's button stands in for its own.
        await bob.say("add coffee to my list")
        card = await bob.sees("coffee", button="Confirm")
        value = card.control("Confirm").action["value"]
        asked = office.redis.client.hkeys(
            f"righto:{{{slack.team_id}}}:person:{bob.id}:records:card"
        )
        old, new = sorted(asked, key=lambda id: id in value)
        await bob.press(card, "Confirm", value=value.replace(new, old))
        await bob.sees("Added “tea”")


def test_the_sample_holds_every_kind_of_line_and_record():
    lines = [json.loads(line) for line in LINES]

    assert {line["kind"] for line in lines if line["type"] == "record"} >= set(KINDS)
    assert len({line["type"] for line in lines}) == 8


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


DAMAGE = {
    "empty": (b"", "it is empty"),
    "not a backup": (b"Task,Due\nmilk,\n", "line 1: it is not the header"),
    "packed": (gzip.compress(WHOLE), "line 1: it is not UTF-8"),
    "cut at a line": (b"".join(LINES[:30]), "line 30: the file is cut short"),
    "cut in a line": (b"".join(LINES[:30])[:-20], "line 30: it is not whole JSON"),
    "a line lost": (b"".join(LINES[:5] + LINES[6:]), "counts 51 lines of data, but there are 50"),
    "a line twice": (b"".join(LINES[:5] + LINES[4:]), "line 6: it repeats"),
    "two joined": (WHOLE * 2, f"line {len(LINES) + 1}: it comes after the end"),
    "a newer format": (changed("made", '"format":1', '"format":2'), "line 1: .*format 2.*Upgrade"),
    "a newer record": (
        changed("oat milk", '"v":1,"wake_at":null,"text"', '"v":2,"words"'),
        f"line {line_with('oat milk')}: this todo has version 2.*Upgrade",
    ),
    "a wrong value": (
        changed("pay rent", '"high"', '"secret words"'),
        f"line {line_with('pay rent')}: priority is wrong",
    ),
    "a missing field": (changed("oat milk", '"person":"U0ANN",', ""), "person is missing"),
    "an unknown line": (changed("oat milk", '"record"', '"widget"'), "no type that this Righto"),
    "broken work": (changed("accepted before", '"line"', '"lime"'), "line is missing"),
    "a plugin's bad time": (changed("streak", ":null", ':"1800000000"'), "wake_at is wrong"),
}


@pytest.mark.parametrize("name", DAMAGE)
async def test_a_damaged_file_is_explained_and_nothing_is_restored(name, redis, tmp_path):
    content, why = DAMAGE[name]
    (file := tmp_path / "backup.jsonl").write_bytes(content)

    with pytest.raises(BackupError, match=f"{why}.*Nothing was restored") as refusal:
        await restore(Settings.load({"REDIS_URL": redis.url}), str(file))

    assert "secret words" not in str(refusal.value)
    assert redis.client.dbsize() == 0


def test_a_file_cut_anywhere_is_refused():
    for length in range(0, len(WHOLE) - 1, 211):
        with pytest.raises(BackupError):
            Backup(WHOLE[:length].splitlines(), KINDS)


def test_a_trip_through_a_windows_editor_changes_nothing():
    edited = b"\xef\xbb\xbf" + WHOLE.replace(b"\n", b" \r\n\r\n")

    assert Backup(edited.splitlines(), KINDS).people == Backup(LINES, KINDS).people


async def test_checking_writes_nothing(redis):
    said = await restore(Settings.load({"REDIS_URL": redis.url}), str(SAMPLE), check=True)

    assert "sound: 35 records of 4 people" in said
    assert redis.client.dbsize() == 0
