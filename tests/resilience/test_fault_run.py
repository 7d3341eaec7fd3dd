"""The fault run in short, and proof that its judge can fail."""

from dataclasses import asdict, replace

import pytest

from benchmarks.faults.judge import Promise, Sighting, judge
from benchmarks.faults.run import Plan, run

PROMISE = Promise("k00001x", owner="Ann", place="Ann's DM")
SHOWN = Sighting("Added k00001x", place="Ann's DM", reader="Ann")
STORED = ("Ann", "k00001x")
DELETED = replace(SHOWN, current=False)


async def test_a_short_fault_run_ends_clean():
    plan = Plan(people=20, reminders=200, messages=80, seconds=8, calm=5, lease=1.5)

    verdict, figures = await run(plan)

    assert verdict.clean, verdict
    assert not figures["calls_that_slack_refused"]
    assert figures["traffic"]["reminders"] == plan.reminders
    assert {"kill -9", "stall", "Redis kill -9", "Slack lost_reply"} <= set(figures["faults"])


@pytest.mark.parametrize(
    ("sightings", "records", "found"),
    [
        ([SHOWN], [STORED], None),
        ([SHOWN, DELETED], [STORED], None),
        ([], [], "lost"),
        ([DELETED], [STORED], "lost"),
        ([SHOWN], [], "lost"),
        ([replace(SHOWN, unfinished=True)], [STORED], "lost"),
        ([SHOWN, SHOWN], [STORED], "left_doubled"),
        ([replace(SHOWN, text="k00001x k00001x")], [STORED], "left_doubled"),
        ([SHOWN], [STORED, STORED], "left_doubled"),
        ([SHOWN, replace(DELETED, place="Bob's DM", reader="Bob")], [STORED], "wrong_person"),
        ([SHOWN, replace(DELETED, place="general", reader=None)], [STORED], "wrong_person"),
        ([SHOWN], [("Bob", "k00001x")], "wrong_person"),
    ],
)
def test_the_judge_finds_what_was_doctored(sightings, records, found):
    verdict = judge([PROMISE], sightings, records)

    assert [kind for kind, findings in asdict(verdict).items() if findings] == [found] * bool(found)
    assert verdict.clean == (found is None)


def test_a_command_needs_its_receipt():
    command = [replace(PROMISE, lasting=False, receipt=True)]

    assert judge(command, [replace(SHOWN, ephemeral=True)], [STORED]).clean
    assert judge(command, [], [STORED]).lost


def test_a_command_that_showed_an_error_may_be_absent_but_not_half_done():
    unsure = [replace(PROMISE, accepted=False)]

    assert judge(unsure, [], []).clean
    assert judge(unsure, [], [STORED]).lost
