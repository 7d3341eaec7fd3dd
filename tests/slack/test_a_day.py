"""Home, shortcuts and files: one person's day, and views at every size."""

import pytest

from tests.fakes.model import says
from tests.stored import eventually, hasten, records


async def test_a_whole_day_from_first_opening_home_to_the_next_briefing(
    office, slack, model, ann, bob, general
):
    asked = len(model.requests)
    await ann.open_home()
    home = await ann.home_shows("add oat milk", "remind me in 10 minutes", "weather in Tokyo")

    await ann.press(home, "Add a to-do…")
    form = await ann.form()
    assert list((await ann.submit(form, text="pay rent", due="soonish"))["errors"]) == ["due"]
    await ann.submit(form, text="pay rent", due="today")
    home = await ann.home_shows("Added", "Today", "#1 pay rent")

    await ann.press(home, "Settings")
    await ann.press(await ann.home_shows("Home town"), "Change…", row="Home town")
    await ann.submit(await ann.form(), home_town="Portland ME")
    await ann.press(await ann.home_shows("Portland, Maine"), "Daily briefing…")
    await ann.submit(await ann.form(), when="8am")
    await ann.press(await ann.home_shows("08:00"), "Back to today")
    await ann.home_shows("Your day")

    await ann.say("add eggs, milk and flour to my shopping list")
    await ann.sees("flour", button="Confirm")
    await ann.say("yes")
    await ann.press(await ann.home_shows("#2 eggs", "#4 flour"), "Done", row="eggs")
    await ann.press(await ann.home_shows("Completed", without="#2 eggs"), "Undo")
    await ann.home_shows("Undone", "#2 eggs")

    request = await bob.post(general, f"{ann.tag} can you review the budget?", raw=True)
    await ann.shortcut("Add to my to-dos", request)
    assert (await ann.sees("Added", "@Ann can you review the budget?")).ephemeral
    await ann.shortcut("Remind me about this", request)
    await ann.submit(await ann.form(), when="in 1 second")
    delivery = await ann.sees("review the budget", "View message", button="Done")
    await ann.press(delivery, "Done")

    await ann.command("/todo add call the bank")
    await ann.command("/todo due 6 in 1 second")
    await ann.press(await ann.sees("call the bank", button="Done", where=ann.dm), "Done")
    await eventually(lambda: records(office, ann, "todo")["6"].get("done_at"))

    await ann.command("/weather")
    await ann.sees("Portland, Maine", "humidity", "Open-Meteo")
    await ann.command("/todo export")
    await ann.sees("is in our DM")
    assert [file for message in ann.seen for file in message.files]

    hasten(office, ann, "0")
    await ann.sees("Your briefing", "pay rent", "Portland")
    assert len(model.requests) == asked
    assert not bob.shown


async def test_a_briefing_with_nothing_to_say_is_silent(office, ann):
    await ann.command("/todo add file taxes by 15 March 2031")
    await ann.command("/righto briefing 8am")
    await ann.sees("briefing", button="Undo")
    hasten(office, ann, "0")
    await eventually(lambda: records(office, ann, "reminder")["0"].get("delivered_at"))
    await ann.command("/remindme in 1 second to look")
    await ann.sees("look", button="Done")
    assert not any("Your briefing" in message.text for message in ann.shown)


async def test_a_control_on_a_row_redraws_the_list_with_its_receipt(ann):
    await ann.command("/todo add tea\njam")
    await ann.command("/todo")
    await ann.press(await ann.sees("#2 jam", button="Add…"), "Done", row="tea")
    redrawn = await ann.sees("#2 jam", "tea", button="Undo")
    assert "#1 tea" not in redrawn.text
    await ann.press(redrawn, "Undo")
    await ann.sees("#1 tea", "#2 jam", "Undone")


async def test_an_edit_form_starts_from_the_items_own_words(ann):
    await ann.command("/todo add write the long report")
    await ann.command("/todo")
    await ann.press(await ann.sees(button="Add…"), "Edit…", row="report")
    form = await ann.form()
    assert "write the long report" in str(form.blocks)
    await ann.submit(form, text="write the short report")
    await ann.sees("#1 write the short report")


async def test_so_does_that_of_an_action_too_frequent_for_the_model(ann):
    await ann.say("every 30 minutes send me my to-dos")
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Scheduled")
    await ann.command("/remindme list")
    await ann.press(await ann.sees("Your reminders"), "Edit…", row="to-dos")
    assert "send me my to-dos" in str((await ann.form()).blocks)


@pytest.mark.parametrize("size", [1, 200, 5000])
async def test_every_view_is_valid_and_whole_at_any_size(ann, size):
    long = "<&> " * 990 + "the end"
    rows = [
        f"{long} {n}" if n < min(size - 1, 20) or size == 1 else f"item {n}" for n in range(size)
    ]
    await ann.say("", files={"tasks.csv": "\n".join(["Task", *rows]).encode()})
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Imported")
    ann.catch_up()

    await ann.say("show my to-dos")
    last = await ann.sees(button="Add…")
    page = "".join(message.text for message in [*ann.unread, last])
    assert f"the end {min(size, 20) - 1}" in page
    await ann.open_home()
    home = await ann.home_shows("#1 <&>")
    if size > 20:
        await ann.press(last, "Next")
        await ann.sees("#21 item 20", f"Page 2 of {size // 20}")
        await ann.press(home, "Next")
        await ann.home_shows("#40 item 39")


async def test_a_burst_of_300_commands_passes_and_a_flood_is_refused(office, ann):
    acks = [await ann.command(f"/todo add item {n}") for n in range(300)]
    assert not any(acks)
    await ann.sees("item 299", "#300")
    for _ in range(301):
        ack = await ann.command("/righto 1 + 1")
    assert "600 requests in a minute" in ack["text"]


async def test_a_message_past_the_limit_is_refused_with_the_reason(model, ann):
    await ann.say("word " * 5000)
    await ann.sees("24,999 characters", "12,000")
    assert not model.requests_for("word word")


async def test_a_command_that_stops_short_shows_how_its_verb_is_used(ann):
    await ann.command("/todo done")
    assert "/todo add" not in (await ann.sees("did nothing", "/todo done ITEM")).text
    await ann.command("/remindme delete tomorrow")
    assert not (await ann.sees("did nothing")).buttons


async def test_words_sent_with_a_file_are_not_dropped(model, ann):
    model.on("this picture", says("I can't see pictures."))
    await ann.say("add these tasks to my shopping list", files={"a.csv": b"Task\neggs\n"})
    await ann.sees("Import 1", "Shopping", button="Confirm")
    await ann.say("Here's my shopping list:", files={"b.csv": b"Task\ntea\njam\n"})
    await ann.sees("Import 2", "Shopping", button="Confirm")
    await ann.say("can you list what is in this picture?", files={"a.png": b"\x89PNG"})
    await ann.sees("can't see pictures")
