"""Slips that any model may make in calling tools."""

import pytest

from tests.fakes.model import calls, says


async def test_a_condition_inside_a_reminders_text_holds_nothing_up(model, ann):
    washing = {"text": "get the washing in if it's raining", "when": "tomorrow at 9"}
    model.on("the washing", calls(("set_reminder", washing)), says("OK"))
    await ann.say("poke me tomorrow at 9 to get the washing in if it's raining")
    await ann.sees("washing in if it's raining", button="Confirm")


async def test_an_answer_beside_a_card_outlasts_the_ok_after_it(model, ann):
    model.on("the capital", calls(("add_todo", {"text": "tea"})), says("It is Canberra. OK"))
    await ann.say("put tea on my list, and what's the capital of Australia?")
    assert (await ann.sees("Canberra", button="Confirm")).text.endswith("It is Canberra.")


async def test_a_call_to_a_made_up_tool_is_owned_up_to(model, ann):
    model.on("play a polka", says('{"name": "play_music", "arguments": {}}'))
    await ann.say("play a polka, would you")
    await ann.sees("no tool for that")


async def test_a_call_given_as_an_example_is_not_made(model, ann):
    example = 'Like this:\n{"name": "add_todo", "arguments": {"text": "milk"}}'
    model.on("look like in JSON", says(example))
    await ann.say("how does a call look like in JSON?")
    assert not (await ann.sees("Like this")).buttons


@pytest.mark.parametrize(
    "text", ["if it's freezing in Sydney, add mittens", "if Sydney is grim, mittens for me"]
)
async def test_a_change_waits_for_the_look_up_that_it_depends_on(model, ann, text):
    both = calls(("get_weather", {"location": "Sydney"}), ("add_todo", {"text": "mittens"}))
    model.on(text, both, says("It is warm there."))
    await ann.say(text)

    assert "Confirm" not in (await ann.sees("Sydney", "It is warm there")).buttons


async def test_an_argument_filled_with_the_word_blank_is_left_out(model, ann):
    model.on("the gate squeaks", calls(("add_todo", {"text": "blank", "due": "Blank"})), says("OK"))
    await ann.say("the gate squeaks")

    await ann.sees("Add “blank” to your to-do list", button="Confirm")


async def test_calls_written_as_text_are_taken_as_the_calls(model, ann):
    written = '{"name": "add_todo", "arguments": {"text": "oil the hinge"}}'
    model.on("the door creaks", says(f'{written}\nAdd_todo with text="oil the lock"'), says("OK"))
    await ann.say("the door creaks")

    assert "arguments" not in (await ann.sees("the hinge", "the lock", button="Confirm")).text


async def test_a_model_that_keeps_making_one_call_is_cut_off(model, ann):
    again = [("calculate", {"expression": "6*7"})] * 40
    model.on("round and round", calls(*again), says("There."))
    await ann.say("round and round")

    await ann.sees("42", "There.")
    assert len(model.requests_for("round and round")[1].results) == 3
