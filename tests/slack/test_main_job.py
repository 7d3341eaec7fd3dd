"""The whole path: Slack, agent, tools, Redis and back."""

import signal

from tests.fakes.model import calls, says


async def test_a_mention_chains_two_tools_and_is_answered_in_its_thread(model, ann, general):
    model.on(
        "double Tokyo's temperature",
        calls(("get_weather", {"location": "Tokyo"})),
        calls(("calculate", {"expression": "21 * 2"})),
        says("Twice that is **42**."),
    )
    asked = await ann.mention(general, "double Tokyo's temperature for me")

    answer = await ann.sees("Tokyo", "21", "Twice that is *42*", where=general)
    assert answer.thread == asked.ts
    assert len([post for post in general.messages if post.thread == asked.ts]) == 1


async def test_a_recipe_gives_one_card_and_is_written_once_across_a_restart(
    office, model, ann, bob, general
):
    ingredients = ["flour", "butter", "chocolate chips"]
    model.on(
        "cookie recipe",
        calls(*(("add_todo", {"text": each}) for each in ingredients)),
        says("Bake them for ten minutes."),
    )
    await ann.mention(general, "find me a cookie recipe and put the ingredients on my list")
    card = await ann.sees(*ingredients, "Nothing has happened yet", "Bake them", button="Confirm")
    assert card.channel == ann.dm
    await ann.command("/todo")
    assert "flour" not in (await ann.sees("Nothing is on")).text

    await office.worker.restart(signal.SIGKILL)
    await ann.press(card, "Confirm")
    await ann.press(card, "Confirm")
    await ann.sees("Added", *ingredients, "Bake them", button="Undo")
    await ann.sees("already been answered")

    await ann.command("/todo")
    assert (await ann.sees("#3 chocolate chips")).text.count("flour") == 1
    await bob.command("/todo")
    await bob.sees("Nothing is on")
    assert not any("flour" in message.text for message in bob.shown)


async def test_a_reminder_arrives_with_the_model_down(model, ann):
    with model.down():
        await ann.command("/remindme in 1 second to stretch")
        await ann.sees("stretch", button="Undo")
        delivery = await ann.sees("stretch", button="Done")

    assert delivery.channel == ann.dm
    assert "late" not in delivery.text
