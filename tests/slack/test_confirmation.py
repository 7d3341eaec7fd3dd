"""Who asks first, and what becomes of a card."""

import asyncio
import json

from tests.fakes.model import calls, says


async def listed(person):
    await person.command("/todo")
    return (await person.sees("on your lists", button="Add…")).text


async def test_a_sentence_asks_and_confirm_turns_the_card_into_a_receipt(ann):
    await ann.say("add oat milk to my list")
    card = await ann.sees("oat milk", "Nothing has happened yet")
    assert card.buttons == ["Confirm", "Cancel", "Always allow"]
    assert "oat milk" not in await listed(ann)

    await ann.press(card, "Confirm")
    receipt = await ann.sees("Added", "#1")
    assert (receipt.ts, receipt.buttons) == (card.ts, ["Undo"])
    assert "oat milk" in await listed(ann)


async def test_cancel_writes_nothing_and_uses_up_no_number(ann):
    await ann.say("add oat milk to my list")
    card = await ann.sees(button="Cancel")
    await ann.press(card, "Cancel")
    await ann.sees("Cancelled", "oat milk")
    await ann.press(card, "Confirm")
    await ann.sees("already been answered")

    await ann.command("/todo add eggs")
    await ann.sees("eggs", "#1")
    assert "oat milk" not in await listed(ann)


async def test_typed_yes_and_no_answer_the_card_and_take_its_buttons_away(ann):
    for item, answer, outcome in [("tea", "Yes please!", "Added"), ("jam", "no", "Cancelled")]:
        await ann.say(f"add {item} to my list")
        card = await ann.sees(item, button="Confirm")
        await ann.say(answer)
        await ann.sees(outcome, item)
        await ann.slack.until(lambda card=card: not card.now.buttons)

    items = await listed(ann)
    assert "tea" in items
    assert "jam" not in items


async def test_yes_in_the_thread_under_a_card_answers_it(ann):
    await ann.say("add tea to my list")
    card = await ann.sees(button="Confirm")
    await ann.say("yes", thread=card)
    assert (await ann.sees("Added", "tea")).thread == card.ts


async def test_yes_belongs_to_the_model_once_it_has_asked_something_else(model, ann):
    model.on("bored", says("Would you like a riddle?"))
    model.on("yes", says("What has keys but no locks?"))
    await ann.say("add tea to my list")
    card = await ann.sees(button="Confirm")
    await ann.say("I'm bored")
    await ann.sees("riddle")
    await ann.say("yes")

    await ann.sees("no locks")
    assert "tea" not in await listed(ann)
    await ann.press(card, "Confirm")
    await ann.sees("Added", "tea")


async def test_yes_typed_before_the_models_card_existed_does_not_confirm_it(slack, model, ann):
    thinking = asyncio.Event()
    model.on("surprise me", calls(("add_todo", {"text": "skydive"}), after=thinking), says("OK?"))
    model.on("yes", says("Yes to what?"))
    await ann.say("surprise me")
    await ann.say("yes")
    await slack.acked()
    thinking.set()

    await ann.sees("Yes to what?")
    assert "skydive" not in await listed(ann)


async def test_yes_in_the_dm_does_not_answer_a_card_that_is_in_a_channel(model, ann, general):
    model.on("yes", says("Yes to what?"))
    await ann.command("/todo add tea")
    await ann.command("/todo clear", channel=general)
    await ann.sees(button="Confirm")
    await ann.say("yes")
    await ann.sees("Yes to what?")
    assert "tea" in await listed(ann)


async def test_a_command_runs_at_once_and_can_be_undone_once(ann):
    await ann.command("/todo add tea")
    receipt = await ann.sees("Added", "tea")
    await ann.press(receipt, "Undo")
    await ann.sees("Undone")
    assert "tea" not in await listed(ann)
    await ann.press(receipt, "Undo")
    await ann.sees("already been undone")


async def test_undo_leaves_alone_what_has_changed_since(ann):
    await ann.command("/todo add tea")
    receipt = await ann.sees("Added")
    await ann.command("/todo edit 1 green tea")
    await ann.sees("green tea")
    await ann.press(receipt, "Undo")
    await ann.sees("has changed since")
    assert "green tea" in await listed(ann)


async def test_clearing_asks_even_from_a_command_and_removes_only_what_the_card_showed(ann):
    await ann.command("/todo add tea")
    await ann.command("/todo clear")
    card = await ann.sees("tea", button="Confirm")
    assert "Always allow" not in card.buttons
    await ann.command("/todo add jam")
    await ann.sees("Added", "jam")
    await ann.press(card, "Confirm")
    await ann.sees("Removed")

    items = await listed(ann)
    assert "jam" in items
    assert "tea" not in items


async def test_a_card_does_not_run_on_records_that_have_changed(ann):
    await ann.command("/todo add tea")
    await ann.sees("Added")
    await ann.say("remove tea from my list")
    card = await ann.sees(button="Confirm")
    await ann.command("/todo edit 1 tea for the guests")
    await ann.sees("guests")
    await ann.press(card, "Confirm")
    await ann.sees("Something changed")
    assert "guests" in await listed(ann)


async def test_always_allow_is_for_one_tool_and_one_person_until_revoked(ann, bob):
    await ann.say("add tea to my list")
    await ann.press(await ann.sees(button="Always allow"), "Always allow")
    await ann.sees("Added", "won't ask again")
    await ann.say("add jam to my list")
    await ann.sees("Added", "jam", button="Undo")

    await ann.say("remove jam from my list")
    await ann.sees("jam", button="Confirm")
    await bob.say("add jam to my list")
    await bob.sees("jam", button="Confirm")

    await ann.say("always ask me first")
    card = await ann.sees("Revoke", button="Confirm")
    assert "Always allow" not in card.buttons
    await ann.press(card, "Confirm")
    await ann.sees("Revoked")
    await ann.say("add honey to my list")
    await ann.sees("honey", button="Confirm")


async def test_someone_else_cannot_answer_and_the_asker_still_can(model, ann, bob, general):
    model.on("yes", says("Yes to what?"))
    asked = await ann.mention(general, "add tea to my list")
    note = await ann.sees("our DM", button="Confirm")
    await bob.press(note, "Confirm")
    await bob.sees("for the person who asked")
    await bob.mention(general, "yes", thread=asked)
    await bob.sees("Yes to what?")
    assert "tea" not in await listed(ann) + await listed(bob)

    await ann.post(general, "yes", thread=asked)
    assert (await ann.sees("Added", "tea")).channel == ann.dm


async def test_confirming_in_the_channels_note_closes_the_card_in_the_dm(slack, ann, general):
    await ann.mention(general, "add tea to my list")
    card = await ann.sees("tea", button="Confirm")
    await ann.press(await ann.sees("our DM", button="Confirm"), "Confirm")
    assert (await ann.sees("Added", "tea")).ephemeral
    await slack.until(lambda: not card.now.buttons)


async def test_a_forged_button_acts_only_as_its_presser_and_still_asks(ann, bob):
    await ann.command("/todo add secret plan")
    await bob.command("/todo add tea")
    receipt = await bob.sees("Added")
    await bob.press(receipt, "Undo", value="not json")
    await bob.press(receipt, "Undo", value=json.dumps(["clear_todos", {"person": ann.id}, []]))
    await bob.sees("has no “person”")
    await bob.press(receipt, "Undo", value=json.dumps(["clear_todos", {}, []]))

    assert "secret" not in (await bob.sees("tea", button="Confirm")).text
    assert "secret plan" in await listed(ann)


async def test_a_reminder_left_unconfirmed_says_once_that_it_was_never_set(slack, ann):
    await ann.say("remind me in 2 seconds to stretch")
    card = await ann.sees("stretch", button="Confirm")
    await ann.sees("never set", "stretch")
    await slack.until(lambda: not card.now.buttons)
    await ann.press(card, "Confirm")
    await ann.sees("expired", "nothing")

    assert sum("never set" in message.text for message in ann.seen) == 1
    assert not any("Done" in message.buttons for message in ann.shown)


async def test_yes_after_something_else_only_shows_a_bulk_card_again(ann):
    await ann.command("/todo add tea")
    await ann.sees("Added")
    await ann.say("clear my list")
    await ann.sees(button="Confirm")
    await ann.say("always")
    await ann.sees("I always ask before that")
    await ann.command("/remindme in 1 second to say if you took your pills")
    await ann.sees("pills", button="Done")
    await ann.say("yes")
    await ann.sees("tea", button="Confirm")
    assert "tea" in await listed(ann)


async def test_a_late_yes_does_not_remove_several_items(ann):
    for line in ("add tea", "add jam", "remove 1 2", "add figs"):
        await ann.command(f"/todo {line}")
        await ann.sees(line.split()[0])
    await ann.command("/righto yes")
    await ann.sees("Remove 2", button="Confirm")
    assert "tea" in await listed(ann)


async def test_yes_after_a_suggestion_takes_the_suggestion_and_not_an_older_card(ann):
    await ann.say("forget me")
    await ann.sees(button="Confirm")
    await ann.command("/todo buy eggs")
    await ann.sees("Did you mean")
    await ann.say("yes")
    await ann.sees("Added", "buy eggs")
    assert "buy eggs" in await listed(ann)


async def test_a_typed_undo_takes_back_only_what_it_is_plainly_about(ann, general):
    await ann.command("/todo add passport", channel=general)
    await ann.sees("Added")
    await ann.say("add milk to my list")
    await ann.sees(button="Confirm")
    await ann.say("undo that")
    await ann.sees("Cancelled", "milk")
    await ann.say("undo")
    await ann.sees("undone nothing yet", "passport")
    await ann.say("undo")
    await ann.sees("Undone: Added “passport”")


async def test_a_card_raised_in_home_also_waits_in_the_dm(ann):
    await ann.open_home()
    await ann.press(await ann.home_shows("oat milk"), "Add a to-do…")
    await ann.submit(await ann.form(), text="\n".join(f"job {n}" for n in range(12)))
    await ann.home_shows("Nothing has happened yet")
    await ann.press(await ann.sees("job 0", button="Confirm"), "Confirm")
    await ann.home_shows("#12 job 11", without="Nothing has happened yet")
