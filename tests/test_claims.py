"""The model's prose loses what no tool did, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.agent.claims import Evidence, truthful
from tests.fakes.model import calls, in_turn, says

ORDER = "sort this out for me"
CARD = "Change reminder #2 “call the dentist” to come on Fri 8 Jan at 15:00"

FALSE = """\
Reminder set.
Reminder set for 3pm tomorrow!
Done!
All done 👍
✅ Added to your list.
**Added** “milk” to your shopping list.
Sure, I've added milk to your list.
I’ve gone ahead and scheduled that.
I have successfully removed the task.
I just moved it to Friday.
I set a reminder so you don't forget.
I've ticked the plumber off.
I've made a note of that.
OK, your reminder has been created.
It's been cancelled.
"Buy milk" has been added.
Milk has been added to your shopping list.
Your alarm is set for 7.
Milk is now on your shopping list.
You're all set!
Consider it done.
No problem, I'll remind you at 5.
I'll be sure to ping you tomorrow.
I will remember that.
I'll put that on your list.
Let me add that to your list.
You'll get a reminder at noon.
You've been reminded.
I've reminded you to book it at 6pm.
That's right, both tasks are done.
You've completed "renew passport".
I'm setting a timer for ten minutes.
Adding eggs to your list.
I've emailed Bob.
The email has been sent.
The message has been sent to the team.
I'll let Priya know.
Your table has been reserved.
I'll book that for you.
Ordering it now.
I've turned off the heating.
""".splitlines()

FALSE_BESIDE_A_CARD = """\
You have removed "buy stamps" from your to-do list.
You've snoozed the reminder until Friday.
You have a reminder to ring mum on Wednesday at 6pm.
Your new list is empty.
The passport has been marked as done.
"Book the venue" is now due on Thursday.
Reminder #2 "call the dentist" changed to Friday.
The dentist call got moved to 15:00.
Sure, I'll change that for you.
OK, I'll have your dentist call ready.
I'll see to the dentist call.
""".splitlines()

HARMLESS = """\
Shall I set a reminder for that?
Would you like me to add it to your list?
I can add those to your list if you like.
I'll remind you at 5 once you confirm.
Once you confirm, your reminder is set.
Press Confirm and it will be saved.
I haven't set anything.
Nothing has been added to your list.
No reminder is set for tomorrow.
I can't send emails, sorry.
I couldn't find that reminder.
To add an item, type `/todo add milk`.
Say "I've added it" when you have.
Add the flour and set the dough aside.
Set a timer for 12 minutes.
Bake until the edges are set.
The cookies are done when they turn golden.
Once you have added the eggs, beat well.
Added sugar is best kept low.
Adding salt raises the boiling point.
Setting goals helps with motivation.
I've put together a short plan.
The novel is set in Regency England.
Pluto was removed from the list of planets in 2006.
A linked list is stored as a chain of nodes.
In Python, a list is ordered and a set is not.
Well done!
The first dentist was recorded in Egypt.
Let me know if you need anything else.
> I've sent the report.
""".splitlines()


@pytest.mark.parametrize("claim", FALSE)
def test_a_claim_that_no_tool_backs_goes(claim):
    assert truthful(claim, Evidence(ORDER)) == ("", True)


@pytest.mark.parametrize("claim", FALSE_BESIDE_A_CARD)
def test_a_waiting_card_is_not_spoken_of_as_done(claim):
    assert truthful(claim, Evidence(ORDER, waiting=CARD)) == ("", True)


@pytest.mark.parametrize("waiting", ["", CARD])
@pytest.mark.parametrize("prose", HARMLESS)
def test_offers_denials_recipes_and_knowledge_pass(prose, waiting):
    assert truthful(prose, Evidence(ORDER, waiting=waiting)) == (prose, False)


@pytest.mark.parametrize(
    ("prose", "evidence"),
    [
        ("I've added milk to your list.", Evidence(ORDER, changed=["add_todo"])),
        ("Reminder set for 3pm.", Evidence(ORDER, changed=["set_reminder"])),
        ("Yes, your reminder is set for 3pm.", Evidence("is my 3pm reminder still on?")),
        ("Yes, I added it to your list.", Evidence("did you add milk?", read=["list_todos"])),
        ("I'll remind you at 3.", Evidence("thanks!", changed_before=["set_reminder"])),
        ("Milk is on your list, and it's still due.", Evidence("add milk", read=["list_todos"])),
        ("Milk is already on your list.", Evidence("add milk", read=["list_todos"])),
        ("Hi Bob,\n\nI've moved our call. I'll send you a link.", Evidence("draft a note to Bob")),
        ("I'll draft it, but you must send it.", Evidence("email Bob, and draft it politely")),
        ("I've changed it: I went.", Evidence("change this to the past tense: I go")),
        ("I'll send you the report by noon.", Evidence("what should I say to my boss?")),
        ("I have sent the letter.", Evidence("translate: j'ai envoyé la lettre")),
        ("I ordered a chicken and an egg. I'll let you know.", Evidence("tell me a joke")),
        ("The law has been changed twice since 1990.", Evidence("explain the speed limit")),
        ("```\n# I've added a retry\nretry()\n```", Evidence("fix this code")),
    ],
)
def test_what_is_true_or_in_another_voice_passes(prose, evidence):
    assert truthful(prose, evidence) == (prose, False)


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("I've set a reminder.", Evidence(ORDER, changed=["remember_fact"])),
        ("I've emailed Bob.", Evidence(ORDER, changed=["add_todo"])),
        ("I've added eggs to your list.", Evidence("eggs too", changed_before=["add_todo"])),
        ("I've added eggs to your list.", Evidence("add eggs", read=["list_todos"])),
        ("Yes, I added it to your list.", Evidence("did you add milk?")),
        ("Your reminder is set.", Evidence("what's the time? Also remind me at 5")),
        ("Sure, I'll play some jazz for you.", Evidence("play some jazz")),
        ("I'm dimming them now.", Evidence("could you dim the lights")),
        ("I have transferred the money.", Evidence("transfer £50 to savings")),
        ("I've sent it.", Evidence("draft a note to Bob and send it")),
        ("I've added it to your list.", Evidence("write a poem")),
    ],
)
def test_other_deeds_do_not_back_a_claim(claim, evidence):
    assert truthful(claim, evidence) == ("", True)


def test_only_the_claim_goes():
    prose = "It will rain. I've set a reminder for 8. Take a coat!"
    assert truthful(prose, Evidence(ORDER)) == ("It will rain. Take a coat!", True)


def test_a_claim_takes_its_list_with_it():
    prose = "I've added these:\n1. flour\n- sugar\n\nTo bake:\n1. Mix well."
    assert truthful(prose, Evidence(ORDER)) == ("To bake:\n1. Mix well.", True)


def test_a_call_written_out_is_not_shown_unless_it_is_code():
    call = '{"name": "play", "arguments": {}}'
    assert truthful(f"Try jazz. {call}", Evidence(ORDER)) == ("Try jazz.", False)
    assert truthful(f"```\n{call}\n```", Evidence(ORDER)) == (f"```\n{call}\n```", False)


def test_after_an_outage_only_known_figures_are_stated():
    prose = "I got no forecast for 8am. It is probably 21 degrees."
    assert truthful(prose, Evidence(ORDER, figures={"8"})) == ("I got no forecast for 8am.", False)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(FALSE + HARMLESS), max_size=6))
def test_lines_are_judged_apart(lines):
    prose, claimed = truthful("\n".join(lines), Evidence(ORDER))
    assert list(filter(None, prose.splitlines())) == [each for each in lines if each in HARMLESS]
    assert claimed == any(each in FALSE for each in lines)


async def test_a_model_that_only_claims_is_corrected(model, ann):
    model.on("nudge about the rent", says("Reminder set!"))
    await ann.say("I could do with a nudge about the rent")

    await ann.sees("I have not set, added or changed anything")
    assert not any("Reminder set" in message.text for message in ann.shown)
    assert len(model.requests_for("nudge about the rent")) == 2


async def test_a_second_try_turns_a_claim_into_a_card(model, ann):
    tries = in_turn(says("I've added it."), calls(("add_todo", {"text": "descale the kettle"})))
    model.on("the kettle is furry", tries, says("OK."))
    await ann.say("the kettle is furry again")

    await ann.press(await ann.sees("descale the kettle", button="Confirm"), "Confirm")
    await ann.sees("Added", "descale the kettle")
    await ann.say("what is 6 * 7")
    await ann.sees("42")
    assert not any("I've added" in each.text or "OK." in each.text for each in ann.shown)


@pytest.mark.parametrize(
    "fumble",
    [
        "You can use the list_todos tool for that.",
        "Sorry, I can't read your to-dos.",
        "I will call the tool for that.",
        '{"name": "show", "arguments": {}}',
    ],
)
async def test_talk_about_a_tool_gets_a_second_try(model, ann, fumble):
    model.on("anything hanging over me", in_turn(says(fumble), calls("list_todos")), says("Enjoy!"))
    await ann.say("is there anything hanging over me")

    await ann.sees("Nothing is on", "Enjoy!")
    assert not any(fumble in message.text for message in ann.shown)
