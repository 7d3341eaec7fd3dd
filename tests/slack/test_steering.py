"""A small model's choice of tools is held to what was asked, and to any condition on it."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import pytest_asyncio
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.guiding.steering import Steering
from righto.agent.guiding.talk import Talk
from righto.settings import Settings
from righto.toolbox import load_tools
from righto_tools.kit import Call, Clock
from tests.fakes.model import in_turn, says
from tests.slack.guided import REMINDERS, TODOS, after, guided_office, has_ended


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with guided_office() as office:
        yield office


@pytest.mark.parametrize(
    ("text", "first", "note", "second"),
    [
        (
            "The dog needs a tag. Can that go on my to-dos?",
            "list_todos()",
            "needs add_todo.",
            'add_todo("dog tag")',
        ),
        (
            "set up a reminder for weekdays at 5pm to tag off",
            'schedule_action("tag off", when="weekdays at 5pm")',
            "needs set_reminder.",
            'set_reminder("tag off", when="weekdays at 5pm")',
        ),
        (
            "delete the hinge task and remind me at 5pm to tag it",
            'set_reminder("tag it", when="at 5pm")',
            "needs remove_todo as well.",
            'remove_todo("hinge")\nset_reminder("tag it", when="at 5pm")',
        ),
        (
            "find a luggage shop and put a tag on my list",
            'use_app("maps")',
            "needs add_todo.",
            'add_todo("tag")',
        ),
        (
            "the hinge is in bay 4B, so say that",
            'edit_todo("hinge", due="bay 4B")',
            "That is no time.",
            'edit_todo("hinge", text="tag the hinge in bay 4B")',
        ),
    ],
)
async def test_it_is_asked_again_if_it_passes_over_a_plain_request(
    model, ann, text, first, note, second
):
    await after(ann, TODOS[:1])
    model.on(text, in_turn(says(first), says(second)))
    await ann.say(text)
    card = await ann.sees("tag", button="Confirm")

    assert note in model.requests_for(text)[1].said
    assert ("Remove" in card.text) == ("delete" in text)


@pytest.mark.parametrize(
    ("text", "written", "shown"),
    [
        (
            "remind me at 5pm to ring Bo and put jam on the list",
            'set_reminder("ring Bo and put jam on the list", "at 5pm")',
            "ring Bo",
        ),
        ("don’t remind me about the cake", 'cancel_reminder("cake")', "Cancel"),
        ("remind me who wrote Emma", "say: Jane Austen.", "Austen"),
        ("add Dune to my Netflix list", 'use_app("tv")', "no tool"),
        ("remind me about the raffle", "say: When?", "When?"),
    ],
)
async def test_what_only_looks_like_such_a_request_costs_one_call(model, ann, text, written, shown):
    await after(ann, REMINDERS[:1])
    model.on(text, says(written))
    await ann.say(text)
    await ann.sees(shown)
    assert len(model.requests_for(text)) == 1


@pytest.mark.parametrize(
    ("text", "is_wished"),
    [
        ("remember that I am vegan", True),
        ("something to keep in mind: my diet is vegan", True),
        ("please bear in mind I'm vegan", True),
        ("I'm vegan, so keep that in mind", True),
        ("I'm vegan. Hang on to that for me", True),
        ("I'm vegan, just so you know going forward", True),
        ("for future reference, I'm vegan", True),
        ("remember I have to cook a vegan meal", False),
        ("do you remember I am vegan?", False),
    ],
)
async def test_a_fact_to_remember_is_not_just_acknowledged(model, ann, text, is_wished):
    model.on(text, says("say: I see."))
    model.on("That needs remember_fact", says('remember_fact("I am vegan")'))
    await ann.say(text)
    await ann.sees("Remember “I am vegan”" if is_wished else "I see.")


async def test_nothing_is_added_that_nobody_named(model, ann):
    model.on("add something", says('add_todo("clean the car")'))
    model.on("What should it say?", says("say: What shall I add?"))
    model.on("reorder the cards", in_turn(says('edit_todo("cards")'), says('add_todo("cards")')))
    await ann.say("Can you add something to my to-do list?")
    assert not (await ann.sees("What shall I add?")).buttons
    await ann.say("reorder the cards")
    await ann.sees("Add “cards”", button="Confirm")


async def test_news_that_a_task_is_done_is_no_question(model, ann):
    await after(ann, TODOS)
    model.on("are both done", in_turn(says("list_todos(done=True)"), says('complete_todo("1 2")')))
    await ann.say("hinge and fence are both done")
    assert "done" not in (await ann.sees("Complete 2 to-dos", button="Confirm")).text


async def test_it_is_told_to_write_a_recipe_from_memory(model, ann):
    model.on("its usual ingredients", says('add_todo("oats")\nadd_todo("syrup")'))
    await ann.say("find a flapjack recipe and put the ingredients on my list")
    await ann.sees("“oats”", "“syrup”", button="Confirm")


async def test_the_turn_ends_at_a_card_that_came_with_a_list(model, ann):
    model.on("and pull up", says('set_reminder("rest", "in 35 minutes")\nlist_todos()'))
    await ann.say("remind me in 35 minutes to rest, and pull up my list")
    await has_ended(model, ann)
    assert not model.requests_for("Remind you of “rest”")


async def test_a_question_leads_to_no_change(model, ann):
    model.on("between 7 of us", says('calculate("1386 / 7")'))
    model.on("= 198", says('add_todo("pay 198")'))
    await ann.say("1,386 between 7 of us, so what do I owe")
    await has_ended(model, ann)

    assert not any(each.buttons for each in ann.shown)


@pytest.mark.parametrize(
    ("condition", "look", "finding"),
    [
        ("it's colder than 0°C in Leeds", 'get_weather("Leeds")', "(Is 4 colder than 0°C? No.)"),
        ("Leeds is above freezing", 'get_weather("Leeds")', "(Is 4 above freezing? Yes.)"),
        ("Leeds is below 9 tomorrow", 'get_weather("Leeds")', "(Is 7 below 9? Yes.)"),
        ("Leeds is below 2 tomorrow", 'get_weather("Leeds")', "rain)"),
        ("the wind in Leeds is over 10", 'get_weather("Leeds")', "rain)"),
        ("Leeds is over 30F", 'get_weather("Leeds")', "rain)"),
        ("no rain is due tomorrow", 'get_weather("Leeds", "tomorrow")', "(Will it stay dry? No.)"),
        ("it rains in Leeds today", 'get_weather("Leeds")', "(Will it rain? No.)"),
        ("23 x 48 is over 1,000", 'calculate("23 * 48")', "(Is 1104 over 1,000? Yes.)"),
        ("23 x 49 is over 1.5k", 'calculate("23 * 49")', "= 1127"),
        ("the fence is not there", "list_todos()", "(It already has “mend the fence”.)"),
        ("the job to mend a roof is not there", "list_todos()", "clear the drain"),
        ("the roof is not there", "list_todos()", "(That is missing from it.)"),
    ],
)
async def test_righto_does_the_comparing_for_a_condition(model, ann, condition, look, finding):
    await after(ann, ["/righto set units metric", *TODOS])
    text = f"if {condition}, add grit to my list"
    model.on("Result: ", says('# No.\nedit_todo("fence", text="grit")'))
    model.on(text, says(look))
    await ann.say(text)
    await has_ended(model, ann)

    assert model.requests_for("Result: ")[-1].said.endswith(finding)
    assert not any("Confirm" in each.buttons for each in ann.shown)


@pytest.mark.parametrize(
    ("condition", "added"),
    [
        ("if it is dry in Leeds tomorrow", False),
        ("unless it is dry in Leeds tomorrow", True),
        ("if it rains in Leeds tomorrow", True),
    ],
)
async def test_a_change_whose_condition_plainly_fails_is_dropped(model, ann, condition, added):
    model.on("Result: ", says('add_todo("dry the loft")'))
    model.on(condition, says('get_weather("Leeds", "tomorrow")'))
    await ann.say(f"{condition}, put dry the loft on my list")
    await has_ended(model, ann)
    assert any("Confirm" in each.buttons for each in ann.shown) == added
    assert any("I have not set, added" in each.text for each in ann.shown) != added


@pytest.mark.parametrize(("limit", "added"), [(80, True), (90, False)])
async def test_a_condition_may_be_worded_with_should(model, ann, limit, added):
    model.on("Result: ", says('add_todo("query the bill")'))
    model.on("Should that be", says('calculate("7 * 12")'))
    await ann.say(f"Work out 7 x 12. Should that be over {limit}, add a task to query the bill")
    await ann.sees("Add “query the bill”" if added else "I have not set, added")


async def test_a_question_with_should_is_no_condition(model, ann):
    model.on("Should that be whom", says("say: Whom."))
    await ann.say("Should that be whom? If you know, tell me")
    await ann.sees("Whom.")
    assert "Look that up" not in model.requests_for("Should that be whom")[0].said


@pytest.mark.parametrize(
    ("alternative", "is_idle"),
    [
        (", otherwise no need", True),
        (". If not, leave it", True),
        ("; don't bother otherwise", True),
        (", otherwise a brolly", False),
    ],
)
async def test_an_idle_alternative_is_no_ground_for_a_change(model, ann, alternative, is_idle):
    text = f"if it is dry in Leeds tomorrow, put a sun hat on my list{alternative}"
    model.on("Result: ", says('add_todo("sun hat")' if is_idle else 'add_todo("brolly")'))
    model.on(text, says('get_weather("Leeds", "tomorrow")'))
    await ann.say(text)
    await ann.sees("I have not set, added" if is_idle else "Add “brolly”")


async def test_what_is_there_already_is_not_added_again(model, ann):
    await after(ann, REMINDERS)
    model.on("Result: ", says('set_reminder("cake", "9am tomorrow")'))
    model.on("Unless there's one", says("list_reminders()"))
    await ann.say("Unless there's one already, I need a cake reminder, 9am tomorrow")
    await has_ended(model, ann)
    assert not any("Confirm" in each.buttons for each in ann.shown)


async def test_a_reminder_on_another_day_is_not_the_one_that_was_looked_for(model, ann):
    await after(ann, ["/remindme Monday at 4pm to collect the cake"])
    model.on("Result: ", says('set_reminder("cake", "Sunday at 9am")'))
    model.on("Unless I have one on Sunday", says("list_reminders()"))
    await ann.say("Unless I have one on Sunday, set a cake reminder for 9am that day")
    await ann.sees("Remind you of “cake”", button="Confirm")


async def test_a_setting_is_changed_only_on_some_sign_of_it(model, ann):
    model.on("next stop", says('change_settings(home_town="Zurich")'))
    model.on("changes no setting", says('get_weather("Zurich")'))
    model.on("Result: ", says("done()"))
    await ann.say("and now Zurich, that's my next stop")
    assert not (await ann.sees("Humidity")).buttons


async def test_a_conditional_change_is_made_with_the_tool_that_was_asked_for(model, ann):
    model.on("Result: ", says('add_todo("hire a tent")'))
    model.on("holds, that needs set_reminder", says('set_reminder("hire a tent", "at 4pm")'))
    model.on("if Sydney is wet", says('get_weather("Sydney", "tomorrow")'))
    await ann.say("if Sydney is wet tomorrow, remind me at 4pm to hire a tent")
    await ann.sees("Remind you of “hire a tent”", button="Confirm")


TOOLS = {tool.name: tool for tool in load_tools(Settings.load({})) if tool.for_model}
PIECES = "remind me|add|to my list|if|the|it|one in|46,500|10pm|Texas|(|[|\\|,|and|keep bugging"
WORDS = st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map(" ".join)
CALLS = st.sampled_from(list(TOOLS.values())).flatmap(
    lambda tool: st.fixed_dictionaries(
        {}, optional=dict.fromkeys(tool.properties, WORDS | st.none() | st.integers())
    ).map(lambda arguments: Call(tool=tool.name, arguments=arguments))
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(WORDS, st.lists(CALLS, max_size=3))
def test_steering_never_makes_more_changes_than_the_model_chose(message, calls):
    talk = Talk(Clock(datetime(2027, 1, 4, tzinfo=ZoneInfo("UTC"))), message, [], [], [])
    steering, chosen = Steering(TOOLS), sum(not TOOLS[call.tool].read_only for call in calls)
    steering.objection(calls, talk)

    assert sum(not TOOLS[call.tool].read_only for call in steering.to_make(calls, talk)) <= chosen


async def test_news_that_a_to_do_is_done_is_not_just_chat(model, ann):
    await after(ann, TODOS)
    model.on("fence is mended", says("say: Well done!"))
    model.on("That needs complete_todo", says('complete_todo("fence")'))
    await ann.say("it took all day, but the fence is mended!")
    await ann.sees("Complete #2", button="Confirm")


async def test_what_follows_the_announcement_of_a_task_is_that_task(model, ann):
    model.on("are you ready", says("say: Yes."))
    model.on("into French", says('use_app("translator")'))
    await ann.say("I have a new task for you to write down, are you ready?")
    await ann.sees("Yes.")
    await ann.say("Translate the form into French")
    await ann.sees("Add “Translate the form", button="Confirm")


async def test_a_sum_comes_before_the_text_that_is_to_hold_it(model, ann):
    model.on("5% credit", says('add_todo("credit 7,300")'))
    model.on("needs calculate first", says('calculate("5% of 7300")'))
    model.on("Result: ", says('add_todo("issue the credit")'))
    await ann.say("they get a 5% credit on 7,300. Add a task to issue it, with the actual number")
    await ann.sees("“issue the credit (365)”", button="Confirm")
