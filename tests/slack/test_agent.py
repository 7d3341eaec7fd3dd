"""The model loop: what it is told, what it may get wrong, and where it stops."""

import asyncio
import re

import pytest

from tests.fakes.model import calls, fails, in_turn, nonsense, says


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (("launch_rocket", {}), "no tool named"),
        (("calculate", '{"expression": '), "are malformed"),
        (("calculate", "[1]"), "are malformed"),
        (("calculate", {"sum": "1+1"}), "expression"),
        (("calculate", {"expression": "1/0"}), "zero"),
        (("forget_me", {}), "no tool named"),
    ],
)
async def test_a_bad_call_goes_back_to_the_model_which_can_recover(model, ann, call, told):
    words = f"try for {ann.id}"
    model.on(words, calls(call), calls(("calculate", {"expression": "6*7"})), says("There."))
    await ann.say(words)
    assert "Error" not in (await ann.sees("42", "There.")).text
    assert told in model.requests_for(words)[1].results[0]


async def test_the_first_result_is_shown_while_the_model_is_still_thinking(model, ann):
    thinking = asyncio.Event()
    model.on(
        "six sevens", calls(("calculate", {"expression": "6*7"})), says("Ta-da", after=thinking)
    )
    await ann.say("six sevens, if you would")
    first = await ann.sees("42")
    thinking.set()
    assert (await ann.sees("42", "Ta-da")).ts == first.ts


async def test_a_repeated_call_does_not_ask_again_and_the_loop_ends(model, ann):
    again = calls(("add_todo", {"text": "tea"}))
    model.on("tea forever", *[again] * 20)
    await ann.say("tea forever")
    await ann.say("what is 3 * 3")
    await ann.sees("= 9")
    assert sum(message.buttons.count("Confirm") for message in ann.seen) == 1
    assert len(model.requests_for("tea forever")) == 3


async def test_a_model_that_never_stops_is_stopped(model, ann):
    model.on("count up", *(calls(("calculate", {"expression": f"{n}+1"})) for n in range(30)))
    await ann.say("count up for ever")
    await ann.sees("I stopped there")
    assert len(model.requests_for("count up")) == 8


@pytest.mark.parametrize("failure", [fails(500), fails(401), nonsense()])
async def test_a_broken_model_gets_an_honest_and_helpful_answer(model, ann, failure):
    model.on(f"joke for {ann.id}", failure)
    await ann.say(f"a joke for {ann.id}")
    await ann.sees("can't use the model", "I did nothing", "remind me in 10 minutes")


async def test_a_sentence_whose_place_does_not_exist_goes_to_the_model(model, ann):
    model.on("Narnia", says("Always winter."))
    await ann.say("weather in Narnia")
    await ann.sees("Always winter")
    with model.down():
        await ann.say("weather in Mordor")
        await ann.sees("not found")


async def test_a_claim_with_no_tool_behind_it_is_not_shown(model, ann):
    model.on("nudge", says("Reminder set for 3pm!"))
    await ann.say("give me a nudge around three")
    assert "Reminder set" not in (await ann.sees("not set, added or changed")).text


async def test_a_mere_ok_on_the_second_try_does_not_leave_the_person_believing(model, ann):
    model.on("prod me", in_turn(says("I've set a reminder."), says("OK.")))
    await ann.say("prod me later on")
    await ann.sees("OK.", "not set, added or changed")


async def test_a_claim_while_the_card_still_waits_is_not_shown(model, ann):
    model.on("out of tea", calls(("add_todo", {"text": "tea"})), says("I've added tea. Enjoy!"))
    await ann.say("we're out of tea")
    assert "I've added" not in (await ann.sees("Enjoy", button="Confirm")).text


async def test_a_true_statement_about_a_reminder_passes_untouched(model, ann):
    answer = "Yes, your reminder is set for 15:00."
    model.on("still on", calls("list_reminders"), says(answer))
    await ann.command("/remindme tomorrow at 3pm to call Sam")
    await ann.sees("Reminder set")
    await ann.say("is the Sam thing still on?")
    assert (await ann.sees("call Sam", answer)).text.endswith(answer)


async def test_commands_sentences_and_deliveries_are_history_as_calls(model, ann):
    def push(request):
        number = re.findall(r"#(\d+)", request.text)[-1]
        return calls(("edit_reminder", {"item": number, "when": "tomorrow at 9am"}))

    model.on("push it", push, says("OK?"))
    await ann.command("/remindme in 1 second to stretch")
    await ann.command("/remindme in 3 days to pay rent")
    await ann.say("what is 3 * 3")
    delivery = await ann.sees("stretch", button="Done")
    await ann.say("push it to tomorrow", thread=delivery)

    await ann.sees("stretch", "09:00", button="Confirm")
    told = str(model.requests_for("push it")[0].body["messages"])
    assert all(each in told for each in ("set_reminder", "pay rent", "calculate", "= 9"))


async def test_history_shows_a_confirmed_call_once_with_its_outcome(model, ann):
    model.on("how did it go", says("Fine."))
    await ann.say("add tea to my list")
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Added")
    await ann.say("and how did it go")
    await ann.sees("Fine.")

    messages = model.requests_for("how did it go")[0].body["messages"]
    assert [m["content"] for m in messages if m["role"] == "tool"] == [
        "Added “tea” to your to-do list (#1)"
    ]


async def test_every_request_stays_valid_and_small_as_history_is_cut(model, ann):
    sums = [calls(("calculate", {"expression": f"{n}+1"}), text="x" * 300) for n in range(3)]
    for turn in range(14):
        model.on(f"round {turn}:", *sums, says(f"End of {turn}. " + "y" * 170 * turn))
        await ann.say(f"round {turn}: go")
        await ann.sees(f"End of {turn}.")

    last = model.requests_for("round 13:")[0]
    assert "End of 12" in last.text
    assert "round 0:" not in last.text
    assert not model.violations


async def test_the_prefix_is_the_same_for_everyone_and_under_8000_bytes(model, ann, bob):
    model.on("hello there", says("Hello."))
    for person in (ann, bob):
        await person.say("hello there")
        await person.sees("Hello.")
    first, second = model.requests_for("hello there")
    assert (first.system, first.tools) == (second.system, second.tools)
    assert first.size <= 8000


async def test_a_long_answer_is_updated_as_it_arrives(model, ann):
    writing = asyncio.Event()
    model.on("a story", says("Once upon a time. There was a bot.\nThe end", finish_after=writing))
    await ann.say("tell a story")
    draft = await ann.sees("Once upon a time", "…")
    writing.set()
    assert (await ann.sees("The end")).ts == draft.ts


async def test_past_the_daily_allowance_only_the_model_stops(model, ann, bob):
    model.on("an epic", says("Sing, muse.", tokens=2_000_000))
    await ann.say("write an epic")
    await ann.sees("Sing")
    await ann.say("write an epic sequel")
    await ann.sees("allowance for the day")
    await ann.say("what is 3 * 3")
    await ann.sees("= 9")
    await bob.say("write an epic")
    await bob.sees("Sing")


async def test_a_long_turn_from_a_command_goes_on_in_the_dm(model, ann, general):
    sums = [calls(("calculate", {"expression": f"{n}+100"})) for n in range(6)]
    model.on("many sums", *sums, says("Phew."))
    await ann.command("/righto do many sums", channel=general)
    assert (await ann.sees("= 103", "= 105", "Phew")).channel == ann.dm
    await ann.sees("gone on in our DM", where=general)
