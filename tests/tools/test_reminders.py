"""Setting a reminder, for oneself or others, and finding it again."""

import pytest

from righto_tools import reminders
from righto_tools.kit import NotFound, Refusal, Scene, Source, Target
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder
from tests.tools.steps import january, listed, notices, press, sent_until

BOB = Target(kind="person", id="U2", label="@bob")
TEAM = Target(kind="channel", id="C1", label="#team")


@pytest.fixture
def ann():
    trial = Trial(reminders)
    trial.scene = Scene(mentions={"@bob": BOB, "#team": TEAM})
    return trial


async def test_a_series_receipt_gives_the_rule_the_zone_and_three_dates(ann):
    receipt = await ann.say("/remindme water plants every Wednesday and Saturday")
    assert receipt.plain() == (
        "Reminder set: “water plants” every Wednesday and Saturday at 09:00 (America/New_York)\n"
        "Next: Wed 6 Jan at 09:00, Sat 9 Jan at 09:00, Wed 13 Jan at 09:00"
    )


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("remind me on 10 January 2026 to file", "in the past"),
        ("/remindme today to file", "09:00 today is in the past"),
        ("/remindme buy milk", "no time"),
        ("/remindme in 10 minutes", "What is it about"),
        ("/remindme in 10 minutes to " + "x" * 4001, "4,000"),
        ("/remindme @eve tomorrow to file", "who “@eve” is"),
        ("/remindme #team every 10 minutes to file", "once an hour"),
        ("/remindme @bob tomorrow to file until it's done", "can nag"),
        ("/remindme cancel 9", "no reminder #9"),
    ],
    ids=lambda words: words[:40],
)
async def test_bad_requests_say_why_and_save_nothing(ann, request_, reason):
    with pytest.raises(Refusal, match=reason):
        await ann.say(request_)
    assert await ann.all(Reminder) == []


async def test_with_no_time_a_model_may_find_one_and_otherwise_righto_asks(ann):
    with pytest.raises(NotFound, match="When"):
        await ann.say("remind me to call Jo")
    assert await ann.all(Reminder) == []


async def test_a_colleague_sees_who_asked_and_can_stop_it(ann):
    receipt = await ann.say("remind @bob every Friday at 4pm to send the report")
    assert "Goes to @bob, showing that Ann asked" in receipt.plain()
    await ann.say("/remindme edit 1 to send the figures")
    assert [change.careful for change in ann.changes] == [True, True]
    [notice] = await notices(ann, january(8, 16))
    assert (notice.to, notice.reply.text) == (BOB, "Reminder #1 from Ann: send the figures")
    stopped = await ann.call(notice.stop.tool, **notice.stop.arguments)
    assert stopped.text == "Stopped reminder #1 “send the figures” to @bob"
    assert await sent_until(ann, january(30, 0)) == []


async def test_a_channel_needs_an_owner_who_belongs_and_is_active(ann):
    await ann.say("/remindme #team every day at 9 to stand up")
    ann.workspace.unreachable.add(TEAM.id)
    with pytest.raises(Refusal, match="belong"):
        await ann.say("/remindme #team tomorrow to stand up")
    ann.profile.active = False
    assert await notices(ann, january(5, 9)) == []
    assert await ann.all(Reminder) == []


@pytest.mark.parametrize(
    ("here", "careful"),
    [
        (None, False),
        (Target(kind="person", id="U1", label="your DM", thread="1.2"), False),
        (Target(kind="channel", id="C1", label="#team", thread="1.2"), True),
    ],
)
async def test_here_is_where_it_was_said(ann, here, careful):
    ann.scene.here = here
    await ann.say("remind me here in 5 minutes to vote")
    assert ann.changes[-1].careful == careful
    [notice] = await notices(ann, january(4, 10, 5))
    assert notice.to == here


async def test_this_needs_a_message_to_link_back_to(ann):
    assert ann.understand("remind me about this on Friday") is None
    with pytest.raises(NotFound):
        await ann.say("/remindme about this on Friday")
    ann.scene.source = Source(url="https://example.com/1")
    await ann.say("remind me about this on Friday")
    ann.scene.source = Source(url="https://example.com/2", borrowed=True)
    await ann.call("set_reminder", text="Bob's words", when="Friday")
    sent = [notice.reply for notice in await notices(ann, january(8, 9))]
    assert [(reply.link.url[-1], reply.foreign) for reply in sent] == [("1", False), ("2", True)]


async def test_lists_are_paged_soonest_first_with_the_paused_last(ann):
    await ann.say("/remindme every hour to drink")
    await ann.say("/remindme pause 1 until 1pm")
    for day in range(30, 5, -1):
        await ann.say(f"/remindme on {day} January to pay bill {day}")
    first = await ann.say("what are my reminders?")
    assert first.rows[0].text == "#26 pay bill 6"
    assert (await press(ann, first, "Next")).rows[-1].text == "#1 drink"
    friday = await ann.say("what reminders do I have on Friday")
    assert [row.text for row in friday.rows] == ["#24 pay bill 8", "#1 drink"]


async def test_reminders_are_named_by_words_time_or_kind(ann):
    for request in ["wake me at 7am", "set an alarm for 8am", "remind me at 3pm to call Jo"]:
        await ann.say(request)
    await ann.say("remind me on Friday to test the smoke alarm")
    await ann.say("cancel my 3pm reminder")
    with pytest.raises(Refusal, match="Which number"):
        await ann.say("cancel tomorrow's alarm")
    await ann.say("cancel all my alarms")
    assert await listed(ann) == ["#4 test the smoke alarm"]
    await ann.say("/remindme cancel all")
    assert ann.changes[-1].careful
    assert await listed(ann) == []


@pytest.mark.parametrize("item", ["reminder tomatoes", "my reminder about tomatoes", "reminder 2"])
async def test_the_word_reminder_is_no_part_of_a_name(ann, item):
    await ann.say("/remindme at 3pm to stretch")
    await ann.say("/remindme at 4pm to water the tomatoes")
    await ann.call("cancel_reminder", item=item)
    assert await listed(ann) == ["#1 stretch"]
