"""The details of a small model's call are put right where the person's words tell."""

import re

import pytest
import pytest_asyncio

from tests.fakes.model import says
from tests.slack.guided import REMINDERS, TODOS, after, guided_office


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with guided_office() as office:
        yield office


async def test_a_figure_that_was_asked_for_goes_into_the_text(model, ann):
    model.on("Result: ", says('add_todo("query the fee")'))
    model.on("work out 18%", says('calculate("18% of 420")'))
    await ann.say("work out 18% of 420, and add a task to query the fee with the amount in it")
    await ann.sees("“query the fee (75.6)”", button="Confirm")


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
        ([], "nobody in Tokyo answers. time there?", 'get_weather("Tokyo")', "Asia/Tokyo"),
        (
            REMINDERS,
            "She's late. Cake reminder should be 6:15pm rather than 4",
            'edit_reminder("stretch", when="6:15pm")',
            "Change reminder #1",
        ),
        (["/weather Portland"], "Wrong coast! We're in Maine", "list_todos()", "Portland, Maine"),
        ([], "Feb 10 2031 to May 22 2031, in days?", 'calculate("22 - 10")', "101 days"),
        (
            REMINDERS,
            "wrong day: cake on Sunday",
            'edit_reminder("cake", when="Sunday at 5pm")',
            "at 16:00",
        ),
        (
            [],
            "a task: book the gym by Friday",
            'add_todo("book the gym", when="Friday")',
            "due Fri",
        ),
        ([], "jam on my list", 'say: Sure.\nadd_todo("jam")', "Add “jam”"),
        (
            [],
            "ping me at 9pm to pay",
            'add_todo("pay")\nset_reminder("pay", "9pm")',
            re.compile(r"(?s)\A(?!.*to-do).*Remind you"),
        ),
        (
            [],
            "It's on Sunday. Ping me at 2pm that day",
            'set_reminder("cake", "that day at 2pm")',
            "on Sun",
        ),
        (TODOS, "no hinge now", 'edit_todo("hinge", remove=True)', "Remove #1"),
        ([], "Elm Road at 10am, ping me", 'add_reminder("Elm Road", "10am")', "Remind you"),
        (
            [],
            "It's my job now. Monthly reminder, the 8th",
            'set_reminder("claim", "on the 8th")',
            "every month",
        ),
        (
            REMINDERS,
            "bring the cake one forward two hours",
            'edit_reminder("cake", when="tomorrow at 6pm")',
            "at 14:00",
        ),
        (
            TODOS,
            "tick off the fence and show me my tasks",
            'complete_todo("fence")\nlist_todos(done=True)',
            "oil the hinge",
        ),
        (
            TODOS,
            "all but the fence are done",
            'complete_todo("hinge")\ncomplete_todo("mend the fence")\ncomplete_todo("drain")',
            re.compile(r"(?s)\A(?!.*fence).*Complete #1.*Complete #3"),
        ),
        (
            [],
            "The gig is on Friday at 8pm. I need a reminder tomorrow at 9am to buy tickets",
            'set_reminder("buy tickets", "tomorrow at 9am")\nset_reminder("gig", "Friday at 8pm")',
            re.compile(r"(?s)\A(?!.*gig).*buy tickets"),
        ),
        ([*TODOS, "/todo done 1"], "it squeaks again", 'edit_todo("hinge", done=False)', "Reopen"),
        (
            TODOS,
            "reword the hinge task to grease the hinge",
            'edit_todo("hinge", text="grease the hinge", done=False)',
            "grease the hinge",
        ),
        (TODOS, "set the hinge to done", 'edit_todo("hinge", text="done", done=True)', "Complete"),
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
        (
            REMINDERS,
            "the cake is an hour later, so ping me at 6pm",
            'edit_reminder("cake", when="6pm")',
            "18:00",
        ),
        (
            [*TODOS, "/todo done 1"],
            "tick off the fence and show me what I've finished",
            'complete_todo("fence")\nlist_todos(done=True)',
            "oil the hinge",
        ),
        (
            [],
            "The gig is on Friday at 8pm. Remind me then, and tomorrow at 9am to buy tickets",
            'set_reminder("gig", "Friday at 8pm")\nset_reminder("buy tickets", "tomorrow at 9am")',
            "“gig”",
        ),
        ([], "the time in Tokyo and is it cold", 'get_weather("Tokyo")\nget_time("Tokyo")', "46°F"),
        (
            TODOS,
            "not all done but tick off the hinge and the fence",
            'complete_todo("hinge")\ncomplete_todo("fence")',
            "#1",
        ),
        ([*TODOS, "/todo done 1"], "What did I tick off? Thanks", "list_todos(done=True)", "hinge"),
        (
            REMINDERS,
            "cake on Sunday, half past six",
            'edit_reminder("cake", when="Sunday at 6:30pm")',
            "18:30",
        ),
        ([], "what time is it going to be dry in Leeds?", 'get_weather("Leeds")', "Humidity"),
        (
            [],
            "120 a night, 3 March to 7 March: how long, and the total?",
            'calculate("4 * 120")',
            "480",
        ),
        ([], "I meant the one in Texas", "say: Which town?", "Which town?"),
        (
            ["/weather Paris"],
            "wrong one, I'm off to Portland in Maine",
            'get_weather("Portland, Maine")',
            "Portland, Maine",
        ),
        (
            ["/todo add walk the dog", "/todo add wash the dog", "/todo add buy dog food"],
            "everything but the dog food is done",
            'complete_todo("walk the dog")\ncomplete_todo("wash the dog")',
            re.compile(r"(?s)#1.*#2"),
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


@pytest.mark.parametrize(
    ("text", "written", "shown"),
    [
        ("I'm at a fire drill. Half an hour?", 'set_reminder("drill", "in 30 min")', "Snooze"),
        ("the portal is down, punt this to 9pm", 'edit_reminder("portal", when="9pm")', "#1"),
        ("ci is red, punt to tmrw 1pm", 'set_reminder("punt", "ci is red")', "at 13:00"),
        ("call Mum, 9pm", 'set_reminder("call Mum", "9pm")', "Remind you of “call Mum”"),
        ("I have a dentist appointment, 9pm", 'set_reminder("dentist", "9pm")', "of “dentist”"),
        ("egg timer, 5 minutes", 'set_reminder("egg", "in 5 minutes")', "Remind you of “egg”"),
    ],
)
async def test_a_reply_to_a_delivery_is_about_it_unless_it_asks_anew(
    model, ann, text, written, shown
):
    await ann.command("/remindme in 1 second to file the claim")
    await ann.sees("file the claim", button="Snooze…")
    model.on("Result: ", says('set_reminder("portal", "9pm")'))
    model.on(text, says(written))
    await ann.say(text)
    await ann.sees(shown, button="Confirm")


async def test_an_edit_is_not_lost_to_a_stray_flag(model, ann):
    await after(ann, TODOS[:1])
    model.on("Result: Error", says('edit_todo("hinge", due="Friday")'))
    model.on("hinge can wait", says('edit_todo("hinge", due="Friday", done=False)'))
    await ann.say("the hinge can wait till Friday")
    await ann.sees("due Fri", button="Confirm")


async def test_a_to_do_that_was_looked_up_gets_a_new_reminder(model, ann):
    await after(ann, TODOS)
    model.on("Result: ", says('edit_reminder("mend the fence", when="9pm")'))
    model.on("if the fence", says("list_todos()"))
    await ann.say("if the fence task is still open, give me a reminder at 9pm to do it")
    await ann.sees("Remind you of “mend the fence”", button="Confirm")


async def test_the_answer_to_when_adds_to_what_was_said_before(model, ann):
    model.on("every day about my pills", says("say: At what time?"))
    model.on("9am", says('set_reminder("pills", "every day at 9am")'))
    await ann.say("prod me every day about my pills")
    await ann.sees("At what time?")
    await ann.say("9am")
    await ann.sees("every day at 09:00", button="Confirm")
