"""A small model's calls are checked against the person's words, and put right where those tell."""

import re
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
from tests.office import Office

TODOS = ["/todo add oil the hinge", "/todo add mend the fence", "/todo add clear the drain"]
REMINDERS = ["/remindme tomorrow at 4pm to collect the cake", "/remindme daily at 7pm to stretch"]


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with Office(RIGHTO_MODEL="pocket:3b", RIGHTO_SENTENCES="false") as office:
        yield office


async def after(ann, commands):
    for command in commands:
        await ann.command(command)
        await ann.sees("")


async def has_ended(model, ann):
    """A person's messages are taken in order."""
    model.on("fair enough", says("say: Good."))
    await ann.say("fair enough")
    await ann.sees("Good.")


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


async def test_a_figure_that_was_asked_for_goes_into_the_text(model, ann):
    model.on("Result: ", says('add_todo("query the fee")'))
    model.on("work out 18%", says('calculate("18% of 420")'))
    await ann.say("work out 18% of 420, and add a task to query the fee with the amount in it")
    await ann.sees("“query the fee (75.6)”", button="Confirm")


async def test_what_is_there_already_is_not_added_again(model, ann):
    await after(ann, REMINDERS)
    model.on("Result: ", says('set_reminder("cake", "9am tomorrow")'))
    model.on("Unless there's one", says("list_reminders()"))
    await ann.say("Unless there's one already, I need a cake reminder, 9am tomorrow")
    await has_ended(model, ann)
    assert not any("Confirm" in each.buttons for each in ann.shown)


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


@pytest.mark.parametrize(
    ("scene", "text", "written", "shown"),
    [
        ([], "I'm on 46,500, so what's 4% more?", 'calculate("46000 * 1.04")', "48,360"),
        ([], "what's 1,200 hours in seconds", 'calculate("1200 * 3600")', "4,320,000"),
        (
            [],
            "it's 10pm Tokyo time, so when in Bangkok?",
            'get_time("Tokyo", "10pm", "Bangkok")',
            "20:00",
        ),
        (["/weather Paris"], "no, the one in Texas", 'get_weather("Texas")', "Paris, Texas"),
        ([], "pop Emma on my reading list", 'add_todo("Emma")', "Reading list"),
        ([], "shopping list: decaf", 'add_todo("decaf", list_name="grocery")', "Shopping list"),
        (
            [],
            "a task to tidy up for the guest list",
            'add_todo("tidy up for the guest list")',
            "to-do list",
        ),
        (
            [],
            "from the audit, a task: sign it",
            'add_todo("sign it", list_name="audit")',
            "to-do list",
        ),
        ([], "reminders for Friday please: Al at 10am", 'set_reminder("Al", "at 10am")', "on Fri"),
        (
            [],
            "a monthly reminder on the 18th: pay",
            'set_reminder("pay", "on the 18th")',
            "every month",
        ),
        ([], "pills at 9pm, and keep bugging me", 'set_reminder("pills", "at 9pm")', "until you"),
        (
            REMINDERS,
            "the cake one should be at 11am",
            'set_reminder("collect the cake", "at 11am")',
            "Change reminder #1",
        ),
        (REMINDERS, "the cake reminder can go", 'cancel_reminder("stretch")', "Cancel reminder #1"),
        (TODOS, "low priority, that one", 'edit_todo("oil the hinge", priority="low")', "#3"),
        (
            [],
            "the gel has 55 minutes to go",
            'set_reminder("gel", "when 55 minutes is up")',
            "Remind you",
        ),
        (
            [],
            "a daily ping at 4 to feed the fish",
            'schedule_action("feed the fish", "4pm")',
            "fish” every day",
        ),
        (
            [],
            "ping me each night at 10:15pm: iron",
            'set_reminder("iron", "at 10:15pm")',
            "every day",
        ),
        ([], "Friday I need a reminder at 7am: keys", 'set_reminder("keys", "at 7am")', "on Fri"),
        (["/righto set home town Leeds"], "the forecast", 'get_weather("tomorrow")', "80%"),
        (
            [],
            "set a reminder for 4:40pm",
            'set_reminder("laundry", "4:40pm")',
            "What should it say?",
        ),
        (TODOS, "did the hinge", 'edit_todo("hinge", done=True)', "Complete #1"),
        (
            TODOS,
            "no hinge, please",
            'edit_todo("hinge", text="")\nremove_todo("hinge")',
            "Remove #1",
        ),
        (TODOS, "the first one is done", 'complete_todo("oil the hinge")', "#1"),
        (
            TODOS,
            "the fence is up, so tick that",
            'complete_todo("fence")\ncomplete_todo("drain")',
            "Complete #2",
        ),
        (
            TODOS,
            "the hinge is high priority, and the drain is due Friday",
            'edit_todo("drain", due="Friday", priority="high")\n'
            'edit_todo("hinge", priority="high")',
            re.compile(r"(?s)\A(?!.*drain[^\n]*priority)(?=.*due Fri).*hinge[^\n]*high priority"),
        ),
        (TODOS, "empty out the list", "clear_todos(only_done=True)", "3 to-dos"),
    ],
)
async def test_a_slip_in_the_details_is_put_right(model, ann, scene, text, written, shown):
    await after(ann, scene)
    model.on("Result: ", says("done()"))
    model.on(text, says(written))
    await ann.say(text)
    await ann.sees(shown)


@pytest.mark.parametrize(
    ("scene", "text", "written", "shown"),
    [
        (
            [],
            "not a recurring reminder: Friday 3pm",
            'set_reminder("x", "Friday 3pm")',
            "x” on Fri",
        ),
        (
            [],
            "the bins, Monday to Friday at 9",
            'set_reminder("x", "every weekday at 9")',
            "every",
        ),
        ([], "my 2026 budget is 2k a month", 'calculate("2000 * 12")', "24,000"),
        ([], "I've moved to NYC", 'change_settings(home_town="New York")', "New York"),
        (TODOS, "remove 3, no need to mend", 'remove_todo("clear the drain")', "Remove #3"),
        (
            TODOS,
            "keep the hinge one, delete the next",
            'remove_todo("mend the fence")',
            "Remove #2",
        ),
        (TODOS, "wipe my completed list", "clear_todos(only_done=True)", "nothing completed"),
        (
            REMINDERS,
            "like the cake one, at 9pm",
            'set_reminder("collect the cake", "9pm")',
            "Remind you",
        ),
        (
            [],
            "every Monday show my reminders",
            'schedule_action("show my reminders", "every Monday")',
            "Run",
        ),
        ([], "add a work task: file it", 'add_todo("file it", list_name="work")', "Work list"),
        (TODOS, "no more squeak, tick it off", 'complete_todo("hinge")', "Complete #1"),
        (
            TODOS,
            "did the fence, got the plumber",
            'complete_todo("fence")\ncomplete_todo("drain")',
            "#3",
        ),
        (
            TODOS,
            "lose the ones I've been doing",
            "clear_todos(only_done=True)",
            "nothing completed",
        ),
        (
            ["/todo add tea to my shopping list"],
            "add jam to the same list",
            'add_todo("jam", list_name="shopping")',
            "“jam” to your Shopping",
        ),
    ],
)
async def test_a_right_call_is_left_as_it_is(model, ann, scene, text, written, shown):
    await after(ann, scene)
    model.on("Result: ", says("done()"))
    model.on(text, says(written))
    await ann.say(text)
    await ann.sees(shown)
    assert len(model.requests_for(text)) == 1


async def test_the_answer_to_when_adds_to_what_was_said_before(model, ann):
    model.on("every day about my pills", says("say: At what time?"))
    model.on("9am", says('set_reminder("pills", "every day at 9am")'))
    await ann.say("prod me every day about my pills")
    await ann.sees("At what time?")
    await ann.say("9am")
    await ann.sees("every day at 09:00", button="Confirm")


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
