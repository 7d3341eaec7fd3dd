"""Which messages are answered, where, and for whom."""

import asyncio

import pytest_asyncio

from tests.fakes.model import says
from tests.office import Office


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with Office(workers=0, RIGHTO_COMMANDS="todo=task") as office:
        office.desk = office.slack.channel("ask-righto", members=[])
        await office.hire(RIGHTO_CHANNELS=office.desk.id)
        yield office


async def settled(person):
    """Waits until the person's earlier messages have been dealt with, and counts the answers."""
    await person.say("what is 1000 + 1")
    await person.sees("1001")
    return len([message for message in person.seen if "1001" not in message.text])


async def test_a_mention_that_arrives_four_times_gets_one_reply(slack, ann, general):
    asked = await ann.mention(general, "what is 6 * 7")
    await ann.sees("42")
    slack.redeliver(asked)
    await ann.edit(asked, "what is 6 * 8")
    await slack.acked()
    assert await settled(ann) == 1


async def test_the_asker_goes_on_in_the_thread_without_a_mention(ann, bob, general):
    asked = await ann.mention(general, "what is 6 * 7")
    await ann.sees("42")
    await bob.post(general, "what is 2 * 4", thread=asked)
    await ann.post(general, "what is 3 * 3", thread=asked)
    assert (await ann.sees("= 9")).thread == asked.ts
    assert await settled(bob) == 2


async def test_a_follow_up_that_turns_to_a_colleague_is_left_to_them(ann, bob, general):
    asked = await ann.mention(general, "what is 6 * 7")
    await ann.sees("42")
    await ann.post(general, f"{bob.tag} can you check this?", thread=asked, raw=True)
    await ann.post(general, f"thanks, {bob.tag}!", thread=asked, raw=True)
    assert await settled(ann) == 1


async def test_a_mention_in_mid_thread_links_back_and_the_chatter_after_is_left(ann, bob, general):
    topic = await bob.post(general, "The venue needs an answer")
    await ann.mention(general, "remind me about this on Friday", thread=topic)
    await ann.press(await ann.sees("Fri", button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    await ann.post(general, "what is 3 * 3", thread=topic)
    await ann.command("/remindme list")

    assert f"p{topic.ts.replace('.', '')}" in (await ann.sees("Your reminders")).text
    await settled(ann)
    assert not any("= 9" in message.text for message in ann.seen)


async def test_plain_talk_is_answered_only_in_listed_channels(office, ann, general):
    office.desk.join(ann)
    await ann.post(general, "what is 2 * 4")
    await ann.post(office.desk, "what is 3 * 3")
    assert (await ann.sees("= 9", where=office.desk)).public
    assert await settled(ann) == 1


async def test_a_renamed_command_works_and_help_uses_its_name(ann):
    await ann.command("/task add tea")
    await ann.sees("Added", "tea")
    await ann.command("/righto help")
    assert "/todo" not in (await ann.sees("/task add", "/remindme", "/weather")).text


async def test_a_mistyped_command_does_nothing_and_suggests_the_right_one(ann):
    await ann.command("/task ad tea")
    await ann.press(await ann.sees("Did you mean /task add tea"), "Do that")
    await ann.sees("Added", "tea", "#1")
    await ann.command("/righto setings")
    await ann.sees("Did you mean /righto settings")
    await ann.command("/task done")
    await ann.sees("did nothing", "/task done ITEM")


async def test_righto_takes_anything_and_answers_only_the_asker(model, ann, bob, general):
    model.on("a joke", says("Knock knock."))
    await ann.command("/righto tell me a joke", channel=general)
    assert (await ann.sees("Knock knock")).ephemeral
    assert not bob.seen


async def test_a_slow_turn_shows_that_it_is_working_and_holds_up_no_command(model, ann):
    thinking = asyncio.Event()
    model.on("ponder", says("Forty-two.", after=thinking))
    await ann.say("ponder life")
    working = await ann.sees("Working on it")
    await ann.command("/task add tea")
    await ann.sees("Added")
    await ann.command("/righto what is 3 * 3")
    await ann.sees("= 9")
    thinking.set()

    answer = await ann.sees("Forty-two")
    assert (answer.ts, answer.text) == (working.ts, "Forty-two.")


async def test_people_from_other_organisations_are_not_served(slack, model, ann):
    guest = slack.person("Guest", team="TOTHER")
    shared = slack.channel("partners", members=[ann, guest], shared=True)
    await guest.mention(shared, "tell me a secret")
    assert (await guest.sees("not set up to serve you")).ephemeral
    assert not model.requests_for("a secret")


async def test_the_operator_can_limit_who_is_served():
    async with Office(workers=0) as office:
        ann, bob = office.slack.person("Ann"), office.slack.person("Bob")
        await office.hire(RIGHTO_ALLOWED_USERS=ann.id, RIGHTO_AGENT_VIEW="true")
        await bob.command("/todo add tea")
        await bob.sees("not set up to serve you")
        assert not office.redis.client.keys(f"*person:{bob.id}:records*")

        asked = await ann.say("what is 3 * 3")
        assert (await ann.sees("= 9")).thread == asked.ts
        await office.slack.until(lambda: len(office.slack.statuses[asked.ts]) == 2)
        assert office.slack.statuses[asked.ts] == ["processing", "active"]
