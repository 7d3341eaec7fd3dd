"""A small model is told which tools are likely, and held to what the person said."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools.kit.keywords import search
from tests.fakes.model import calls, in_turn, says
from tests.office import Office


async def hint_for(model, person, text):
    """What stands just before the message in the model's request."""
    model.on(text, says("Really?"))
    before = len(model.requests_for(text))
    await person.say(text)
    await person.sees("Really?")
    return model.requests_for(text)[before].body["messages"][-2]["content"]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("poke me at 4 about the slides, and to check the weather", "set_reminder"),
        ("what time is it in Oslo, and will it be windy?", "get_time and get_weather"),
        ("if it snows in Oslo, remind me at 8 to dig", "first call only the tool get_weather"),
        ("remind me at 8 to dig if you can", "call the tool set_reminder"),
        ("who painted the Night Watch?", "probably needs no tool"),
        ("book us a table for Friday", "say that you can't"),
        ("cancel my gym membership", "say that you can't"),
        ("the report, Friday, 4ish", "may not need a tool"),
        ("recuérdame regar las plantas", "may not need a tool"),
    ],
)
async def test_the_model_is_told_what_the_message_seems_to_need(model, ann, text, hint):
    assert hint in await hint_for(model, ann, text)


async def test_the_hint_follows_the_kind_of_item_that_is_named_or_pointed_at(model, ann):
    await ann.command("/todo add descale the kettle")
    await ann.command("/remindme tomorrow at 3pm to collect the parcel")
    await ann.sees("Reminder set")

    assert "remove_todo." in await hint_for(model, ann, "oh, scrap the kettle job")
    assert "cancel_reminder." in await hint_for(model, ann, "oh, scrap that one")


async def test_in_a_channel_the_hint_owes_nothing_to_private_items(model, ann, bob, general):
    await ann.command("/todo add descale the kettle")
    await ann.sees("Added")
    model.on("scrap the furry kettle", says("Really?"))
    for person in (ann, bob):
        await person.mention(general, "oh, scrap the furry kettle")
    await model.asked("furry kettle", times=2)

    first, second = (each.body["messages"][-2] for each in model.requests_for("furry kettle"))
    assert first == second


async def test_the_model_may_ignore_the_hint(model, ann):
    model.on("who feeds the cat", calls(("add_todo", {"text": "feed the cat"})), says("OK"))
    await ann.say("who feeds the cat, I wonder")
    await ann.sees("Add “feed the cat”", button="Confirm")


MADE_UP = {"due": "Friday", "list_name": "Garden", "priority": "high"}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the fence is leaning", []),
        ("the fence is leaning, and it's urgent", ["high priority"]),
        ("the fence is leaning: garden list, before the weekend", ["Garden list", "due Fri"]),
        ("la valla está torcida", ["Garden list", "due Fri", "high priority"]),
    ],
)
async def test_an_optional_argument_stays_only_if_it_was_asked_for(model, ann, text, kept):
    model.on(text, calls(("add_todo", {"text": "mend the fence", **MADE_UP})), says("OK"))
    await ann.say(text)
    card = await ann.sees("mend the fence", button="Confirm")
    assert [x for x in ("Garden list", "due Fri", "high priority") if x in card.text] == kept


async def test_a_follow_up_may_draw_on_the_turn_before(model, ann):
    more = {"text": "twine", "list_name": "Garden", "due": "Friday"}
    model.on("twine too", calls(("add_todo", more)), says("OK"))
    await ann.command("/todo add stakes by Friday to my garden list")
    await ann.sees("Added")
    await ann.say("twine too")
    await ann.sees("“twine” to your Garden list, due Fri", button="Confirm")


async def test_a_reminders_time_is_not_lent_to_a_to_do(model, ann):
    todo = ("add_todo", {"text": "slides", "due": "tomorrow"})
    reminder = ("set_reminder", {"text": "find a room", "when": "tomorrow at 10am"})
    model.on("jot down slides", calls(todo, reminder), says("OK"))
    await ann.say("jot down slides on my list and ping me tomorrow at 10am to find a room")
    assert "due" not in (await ann.sees("slides", "find a room", "10:00", button="Confirm")).text


@pytest.mark.parametrize(
    ("text", "copied"),
    [
        ("bins go out every Tuesday at 7pm, I always miss it", "at 7pm"),
        ("bins go out at 7pm every Tuesday and I always miss it", "at 7"),
        ("bins go out every Tuesday at 7pm and I always miss it", "every Tuesday"),
    ],
)
async def test_half_of_a_time_is_made_whole(model, ann, text, copied):
    model.on(text, calls(("set_reminder", {"text": "bins", "when": copied})), says("OK"))
    await ann.say(text)
    await ann.sees("every Tuesday at 19:00", button="Confirm")


@pytest.mark.parametrize(
    ("said", "text", "when"),
    [
        ("the dentist has gone from Monday to Friday", "dentist", "Friday"),
        ("I must prep for the weekly on Friday at 9", "prep for the weekly", "on Friday at 9"),
        ("I have to cancel my 3pm Friday", "cancel my 3pm", "Friday"),
    ],
)
async def test_a_time_takes_in_no_words_that_are_not_its_own(model, ann, said, text, when):
    model.on(said, calls(("set_reminder", {"text": text, "when": when})), says("OK"))
    await ann.say(said)
    assert "every" not in (await ann.sees("on Fri", "at 09:00", button="Confirm")).text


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
    ("settings", "guided", "temperature"),
    [
        ({"RIGHTO_MODEL": "qwen3:8b"}, True, 0.2),
        ({"RIGHTO_MODEL": "qwen3:8b", "RIGHTO_GUIDE_MODEL": "false"}, False, 0.2),
        ({"RIGHTO_MODEL": "gpt-6-luna"}, False, None),
    ],
)
async def test_only_a_small_model_is_guided(settings, guided, temperature):
    async with Office(**settings) as office:
        todo = ("add_todo", {"text": "mend the fence", **MADE_UP})
        office.model.on("the fence", calls(todo), says("OK"))
        await (ann := office.slack.person("Ann")).say("the fence is leaning")

        assert ("Garden" not in (await ann.sees(button="Confirm")).text) == guided
        first = office.model.requests[0]
        assert ("next message" in first.text, first.body.get("temperature")) == (
            guided,
            temperature,
        )


async def test_a_plain_request_that_is_only_talked_about_gets_a_second_try(model, ann):
    tries = in_turn(
        says("Good idea: a list is just the thing."), calls(("add_todo", {"text": "bulbs"}))
    )
    model.on("we're low on bulbs", tries, says("OK"))
    await ann.say("we're low on bulbs")
    assert "Good idea" not in (await ann.sees("Add “bulbs”", button="Confirm")).text


@pytest.mark.parametrize("answer", ["Which list?", "I can't reach the list.", "Try a nail."])
async def test_a_question_a_refusal_or_an_answer_needs_no_second_try(model, ann, answer):
    model.on(f"we're low on fuses, {ann.id}", says(answer))
    await ann.say(f"we're low on fuses, {ann.id}")
    await ann.sees(answer)
    assert len(model.requests_for(ann.id)) == 1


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


async def test_an_order_passed_as_the_item_is_cut_down_to_the_item(model, ann):
    whole = {"text": "put tea on the shopping list", "list_name": "shopping"}
    model.on("the caddy is empty", calls(("add_todo", whole)), says("OK"))
    await ann.say("the caddy is empty, one for the shop")

    await ann.sees("Add “tea” to your Shopping list", button="Confirm")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text("abc 12,.'é", max_size=20), st.text("abc 12,.'é", max_size=20))
def test_keywords_are_found_as_whole_words_in_any_case(before, after):
    keywords = "parcel*, where ... order"
    assert search(keywords, f"{before} PARCELS {after}")
    assert search(keywords, f"{before} Where is my order {after}")
    assert not search(keywords, f"{before}xparcel somewhere in disorder{after}")
