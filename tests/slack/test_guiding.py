"""A small model learns from examples, writes its calls as text, and is held to what was said."""

import ast
import asyncio
import json
import re
from dataclasses import replace

import pytest
import pytest_asyncio
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.guiding import notation, primer
from righto.agent.model import Message, ToolCall
from righto.settings import Settings
from righto.toolbox import load_tools
from righto_tools.todo.adding import add_todo
from tests.fakes.model import calls, in_turn, says
from tests.office import Office
from tests.slack.guided import has_ended


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with Office(RIGHTO_MODEL="pocket:3b") as office:
        yield office


async def test_written_calls_share_a_card_and_end_the_turn(model, ann):
    written = 'add_todo("oil the hinge", due="Friday")\nset_reminder("sand it", "at 6pm")'
    model.on("the door creaks", says(f"{written}\nResult: Both are done."))
    await ann.say("the door creaks: fix by Friday, sanding at 6pm")
    card = await ann.sees("“oil the hinge”", "due Fri", "“sand it”", "18:00", button="Confirm")
    await ann.press(card, "Confirm")

    assert "Both are done" not in (await ann.sees("Added")).text
    assert not model.requests_for("sees a card")


async def test_it_reads_the_conversation_as_plain_turns(model, ann):
    model.on("how do", says("say: Nicely, thanks."))
    await ann.command("/todo add mend the fence")
    await ann.sees("Added")
    await ann.say("how do")
    assert (await ann.sees("Nicely")).text == "Nicely, thanks."

    [request] = model.requests_for("how do")
    assert not request.tools
    assert 'add_todo("mend the fence")' in request.text
    roles = [message.role for message in request.messages]
    assert roles == ["user", "assistant"] * (len(roles) // 2) + ["user"]


async def test_the_examples_are_few_and_are_valid_calls_of_tools_that_it_is_given(model, ann):
    model.on("show me how", says("say: Like so."))
    await ann.say("show me how")
    request = await model.asked("show me how")
    assert request.size <= 8000
    signatures, examples = request.system.split("Examples:")
    answers = "\n".join([examples, *(m.text for m in request.messages if m.role == "assistant")])
    tools = load_tools(Settings.load({})).tools

    lines = re.findall(r"^(?!use_app|done)\w+\(.*", answers, re.MULTILINE)
    assert len(lines) > 30
    for line in lines:
        [call] = notation.read(line, tools).calls
        assert f"\n{call.name}(" in signatures
        tools[call.name].validate(json.loads(call.arguments))


async def test_a_change_is_chosen_again_once_the_look_up_has_its_result(model, ann):
    model.on("seven crates", says('calculate("7 * 13")\nadd_todo("pay Ed 90")'))
    model.on("= 91", says('# Is it known? Yes.\nadd_todo("pay Ed 91")'))
    await ann.say("seven crates at 13 each, and note that I owe Ed that")

    card = await ann.sees("“pay Ed 91”", button="Confirm")
    assert "90" not in card.text and "known" not in card.text


@pytest.mark.parametrize(
    ("sum", "then"),
    [
        ("7 * 14", "say: It is 98."),
        ("7 * 15", 'calculate("7 * 15")\n{}'),
        ("7 * 16", "clear_todos()"),
    ],
)
async def test_a_change_that_was_put_off_is_not_lost(model, ann, sum, then):
    change = 'add_todo("buy milk")'
    model.on(f"first {sum}", says(f'calculate("{sum}")\n{change}'))
    model.on(f"{sum.replace('*', '×')} =", says(then.format(change)))
    await ann.say(f"first {sum}, and then a note to buy milk")
    await ann.sees("“buy milk”", button="Confirm")


@pytest.mark.parametrize(
    "written",
    [
        'add_todo("rye")\n# and the other\nadd_todo("spelt")',
        '```python\nadd_todo("rye")\n\nadd_todo(text="spelt")\n```',
    ],
)
async def test_calls_are_read_past_comments_and_fences(model, ann, written):
    model.on("two flours", says(written))
    await ann.say("two flours wanted")
    await ann.sees("“rye”", "“spelt”", button="Confirm")


async def test_a_sum_without_its_quotes_is_worked_out(model, ann):
    model.on("Result: ", says("done()"))
    model.on("nine boxes", says("calculate(9 * 17)"))
    await ann.say("nine boxes of 17 is how many?")
    await ann.sees("= 153")


async def test_a_program_is_neither_run_nor_shown(model, ann):
    model.on("frost is likely", says('if frost:\n    add_todo("grit")'))
    await ann.say("grit for me if frost is likely")
    await has_ended(model, ann)
    assert not any("grit" in each.text or "Confirm" in each.buttons for each in ann.shown)


async def test_a_call_with_too_many_arguments_is_not_made_in_part(model, ann):
    model.on("both of mine", says('complete_todo("alpha", "beta")'))
    model.on("are malformed", says("say: One at a time."))
    await ann.command("/todo add alpha")
    await ann.sees("Added")
    await ann.say("both of mine are over")
    assert not (await ann.sees("One at a time")).buttons


async def test_half_a_character_in_a_call_spoils_no_later_turn(model, ann):
    model.on("odd milk", says('add_todo("milk \\ud83d")'))
    model.on("Result: Error", says("say: Hm."))
    model.on("still there", says("say: I am."))
    await ann.say("odd milk wanted")
    await ann.say("still there, are you?")
    await ann.sees("I am.")


async def test_a_part_that_was_refused_is_owned_up_to_beside_the_card(model, ann):
    model.on("note the hinge", says('add_todo("hinge")\nset_reminder("visa", when="Monday at 10")'))
    model.on("When should that be?", says("done()"))
    await ann.say("note the hinge, and prod me about the visa")
    await ann.sees("“hinge”", "When should that be?", button="Confirm")


def test_a_schema_from_outside_can_be_called_as_it_is_shown():
    tool = replace(add_todo, name="search")
    names = {"from": {"type": "string"}, "max-results": True, "how": {"type": "object"}}
    tool.schema = {"parameters": {"properties": names}}
    written = 'search(from_="a", max_results=3, how={"exact": true, "in": [null]})'
    [call] = notation.read(written, {"search": tool}).calls

    assert "search(from_, max_results, how)" in primer.instructions({"search": tool})
    assert json.loads(call.arguments) == {
        "from": "a",
        "max-results": 3,
        "how": {"exact": True, "in": [None]},
    }


async def test_a_condition_that_fails_makes_no_card_however_it_is_worded(model, ann):
    model.on("should Sydney freeze", says('get_weather("Sydney")\nadd_todo("mittens")'))
    model.on("Result: ⛅ Sydney", says("# Is it freezing? No.\nsay: Too warm for mittens."))
    await ann.say("should Sydney freeze, I want mittens")
    assert "Confirm" not in (await ann.sees("Too warm")).buttons


async def test_what_no_tool_does_is_declined_in_rightos_own_words(model, ann):
    model.on("a polka", says('add_todo("tune up")\nplay_music("polka")\nsay: Playing now!'))
    await ann.say("note tune up, and play a polka")

    assert "Playing" not in (await ann.sees("no tool for it", "tune up", button="Confirm")).text


async def test_a_call_inside_an_answer_is_not_made(model, ann):
    model.on("in Python", says('say: Like this:\nprint("hello")\nclear_todos()'))
    model.on("Nothing happens until", says('say: Like this:\nprint("hello")'))
    await ann.say("how do I greet in Python?")

    assert not (await ann.sees("Like this", 'print("hello")')).buttons


async def test_a_model_that_writes_the_same_calls_over_and_over_is_cut_off(model, ann):
    endless = says('add_todo("flour")\nadd_todo("eggs")\n' * 20, finish_after=asyncio.Event())
    model.on("some baking", endless)
    await ann.say("I have some baking to do")
    card = await ann.sees("“flour”", "“eggs”", button="Confirm")

    assert card.text.count("flour") == 1


async def test_half_a_call_is_never_shown_as_a_draft(model, ann):
    text, ending = 'add_todo("Ring Bo. Then ring Al. Then rest', asyncio.Event()
    model.on("some ringing", says(text, finish_after=ending))
    model.on("are malformed", says("say: I lost my place."))
    await ann.say("I have some ringing to do")
    asyncio.get_running_loop().call_later(2, ending.set)
    await ann.sees("I lost my place")

    assert not any("Ring Bo" in each.text for each in ann.shown)


async def test_it_has_no_say_in_what_a_list_holds(model, ann):
    await ann.command("/todo add order ink")
    await ann.sees("Added")
    model.on("how far along", says("list_todos()"))
    model.on("#1 order ink", says("say: You have finished them all."))
    model.on("that will do", says("say: Good."))
    await ann.say("how far along am I?")
    await ann.say("that will do")
    await ann.sees("Good.")

    assert not any("finished" in each.text for each in ann.shown)


async def test_a_bare_done_is_not_taken_for_an_answer(model, ann):
    model.on("you marvel", in_turn(says("done()"), says("say: Any time.")))
    await ann.say("you marvel")
    await ann.sees("Any time.")


async def test_after_two_failures_the_person_is_told_the_cause(model, ann):
    model.on("scrap the kiln", says('remove_todo("kiln")'))
    model.on("no to-do that matches “kiln”", says('cancel_reminder("kiln")'))
    await ann.say("oh, scrap the kiln thing")

    await ann.sees("no reminder that matches “kiln”")
    assert not model.requests_for("no reminder that matches “kiln”")


async def test_it_gets_the_tools_that_one_stands_for(model, ann):
    model.on("rest the drums", says('pause_reminder("drums")'))
    await ann.command("/remindme every day at 7am to practise drums")
    await ann.sees("Reminder set")
    await ann.say("rest the drums one a while")
    await ann.sees("Pause reminder", button="Confirm")


async def test_real_tool_calls_are_taken_too(model, ann):
    model.on("the latch", calls(("add_todo", {"text": "fix the latch"})))
    await ann.say("the latch is loose")
    await ann.sees("Add “fix the latch”", button="Confirm")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the fence is leaning", []),
        ("the fence is leaning, and it's urgent", ["high priority"]),
        ("the fence is leaning, and won't last till tomorrow", ["due Fri"]),
        ("the fence is leaning in the sun all day", []),
        ("the fence is leaning, one for the garden list", ["Garden"]),
        ("la valla está torcida", ["Garden", "due Fri", "high priority"]),
    ],
)
async def test_an_optional_argument_stays_only_if_it_was_asked_for(model, ann, text, kept):
    model.on(text, says('add_todo("mend it", due="Friday", list_name="Garden", priority="high")'))
    await ann.say(text)
    card = await ann.sees("mend it", button="Confirm")
    assert [x for x in ("Garden", "due Fri", "high priority") if x in card.text] == kept


async def test_a_follow_up_may_draw_on_the_turn_before(model, ann):
    model.on("twine too", says('add_todo("twine", list_name="Garden", due="Friday")'))
    await ann.command("/todo add stakes by Friday to my garden list")
    await ann.sees("Added")
    await ann.say("twine too")
    await ann.sees("“twine” to your Garden list, due Fri", button="Confirm")


async def test_a_made_up_time_is_asked_for(model, ann):
    invented = says('set_reminder("the permit", when="Monday at 10am")')
    model.on("about the permit", invented)
    model.on("When should that be?", invented)
    await ann.say("I could do with a prod about the permit")
    assert not (await ann.sees("When should that be?")).buttons


async def test_a_one_off_is_not_made_a_series(model, ann):
    monthly = says('set_reminder("the optician", when="on the 3rd of every month at 3")')
    for words in ("optician on friday", "When should that be?", "saturday at 3"):
        model.on(words, monthly)
    await ann.say("a prod for the optician on friday at 3")
    assert not (await ann.sees("When should that be?")).buttons
    await ann.say("saturday at 3")
    assert "every" not in (await ann.sees("on Sat", "15:00", button="Confirm")).text


async def test_a_reworded_time_is_taken(model, ann):
    model.on("the pie", says('set_reminder("the pie", when="in 30 minutes")'))
    await ann.say("the pie wants half an hour, so holler")
    await ann.sees("“the pie”", button="Confirm")


async def test_saved_facts_stay_out_of_a_public_answer(model, ann, general):
    model.on("which desk", says("say: I wonder."))
    await ann.command("/righto remember that my desk is 77Z")
    await ann.sees("77Z")
    await ann.mention(general, "which desk is mine?")
    assert "77Z" not in (await model.asked("which desk")).text
    await ann.say("which desk is mine?")
    assert "77Z" in (await model.asked("which desk", times=2)).said


@pytest.mark.parametrize(
    ("name", "listed", "setting", "guided"),
    [
        ("Qwen/Qwen3-8B", None, None, True),
        ("Qwen/Qwen3-30B-A3B", None, None, False),
        ("qwen-turbo-1m", None, None, False),
        ("local", 3_000_000_000, None, True),
        ("local", 70_000_000_000, None, False),
        ("local", None, None, False),
        ("local", None, "true", True),
        ("qwen3:8b", None, "false", False),
    ],
)
async def test_a_model_is_guided_if_it_is_known_to_be_small(name, listed, setting, guided):
    async with Office(workers=0, RIGHTO_MODEL=name, RIGHTO_GUIDE_MODEL=setting) as office:
        office.model.parameters = listed
        office.model.otherwise(says("Hello."))
        await office.hire()
        await (ann := office.slack.person("Ann")).say("how do")
        await ann.sees("Hello.")

        assert bool(office.model.requests[0].tools) != guided


async def test_a_server_that_starts_late_is_asked_its_size_again():
    async with Office(workers=0, RIGHTO_MODEL="local") as office:
        office.model.parameters = 3_000_000_000
        office.model.otherwise(says("say: Hello."))
        ann = office.slack.person("Ann")
        with office.model.down():
            await office.hire()
            await ann.say("how do")
            await ann.sees("could not be reached")
        await ann.say("how do")

        assert (await ann.sees("Hello.")).text == "Hello."


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(), st.text())
def test_any_text_survives_being_written_as_a_call(text, name):
    tools, arguments = {"add_todo": add_todo}, {"text": text, "list_name": name}
    call = ToolCall(id="1", name="add_todo", arguments=json.dumps(arguments))
    [written] = notation.write([Message(role="assistant", calls=[call])], tools)
    [read] = notation.read(written.text, tools).calls

    assert ast.parse(written.text) and json.loads(read.arguments) == arguments
