from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import todo
from righto_tools.kit import NotFound, Preferences, Refusal, Source
from righto_tools.kit.testing import MemoryShelf, Trial
from righto_tools.todo import Todo
from tests.tools.steps import NEW_YORK, january, press


@pytest.fixture
def ann():
    return Trial(todo)


async def texts(ann):
    return [each.text for each in await ann.all(Todo)]


async def test_todays_weekday_is_today_for_as_long_as_the_day_lasts(ann):
    ann.now = january(4, 22)
    await ann.say("/todo add pay rent by Monday")
    await ann.call("add_todo", text="water the fern", due="every Monday")
    await ann.say("/todo add file the form by Friday")
    await ann.say("/todo due 3 Monday")
    assert [each.due.day.day for each in await ann.all(Todo)] == [4, 4, 4]


@pytest.mark.parametrize(
    ("was", "day"), [("today", 11), ("Friday at 9am", 11), ("Friday at 3pm", 4)]
)
async def test_a_move_to_todays_weekday_is_a_move_and_keeps_the_time(ann, was, day):
    await ann.call("add_todo", text="file the form", due=was)
    [before] = await ann.all(Todo)
    await ann.say("/todo due 1 Monday")
    [after] = await ann.all(Todo)
    assert after.due.day.day == day
    assert after.due.at == (before.due.at and before.due.at.replace(day=day))


async def shown(ann, request="/todo"):
    return [row.text for row in (await ann.say(request)).rows]


async def reminders(ann, now):
    return [notice for change in await ann.wake(now) for notice in change.notices]


async def test_an_item_keeps_its_number_and_answers_to_its_words(ann):
    assert (await ann.say("add oat milk to my list")).text == "Added “oat milk” to your to-do list"
    await ann.say("/todo add call the bank\nwash the car")
    assert (await ann.say("mark the bank as done")).text == "Completed #2 “call the bank”"
    await ann.say("/todo remove 1")
    assert await shown(ann) == ["#3 wash the car"]
    assert await shown(ann, "/todo completed") == ["#2 call the bank"]
    assert (await ann.say("/todo done 2")).text == "Already done: #2 “call the bank”."
    await ann.say("/todo reopen bank")
    assert await shown(ann) == ["#2 call the bank", "#3 wash the car"]


@pytest.mark.parametrize("named", ["1 2 3", "#1, #2 and #3", "1-3", "3 2 1 1", "tea, jam and ham"])
async def test_several_at_once(ann, named):
    await ann.say("/todo add - tea\n\n2. jam\n• ham\n* [ ] rye")
    assert (await ann.say(f"/todo done {named}")).text == "Completed 3 to-dos"
    assert await shown(ann) == ["#4 rye"]


async def test_one_wrong_name_changes_nothing(ann):
    await ann.say("/todo add call Bob\ncall Sue")
    with pytest.raises(NotFound, match="no to-do #7"):
        await ann.say("/todo done 1 7")
    with pytest.raises(Refusal, match="Which number"):
        await ann.say("/todo remove call")
    with pytest.raises(Refusal, match="up to 100"):
        await ann.say("/todo done 1-999999999")
    assert len(await shown(ann)) == 2


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("eggs, milk and flour to my shopping list", ["eggs", "milk", "flour"]),
        ("eggs, salt and pepper, and jam to the grocery list", ["eggs", "salt and pepper", "jam"]),
        ("bread and butter beans to my shopping list", ["bread", "butter beans"]),
        ("mac and cheese to my shopping list", ["mac and cheese"]),
        ("tea, jam & bread to my shopping list", ["tea", "jam", "bread"]),
        ("salt & vinegar crisps to my shopping list", ["salt & vinegar crisps"]),
        ("Arm & Hammer soda to my shopping list", ["Arm & Hammer soda"]),
        ("1,000 staples to my shopping list", ["1,000 staples"]),
        ("milk, 2% to my shopping list", ["milk, 2%"]),
        ("email Ann, Bob and Sue to my list", ["email Ann, Bob and Sue"]),
    ],
)
async def test_only_plain_shopping_is_split(ann, typed, items):
    await ann.say(f"/todo add {typed}")
    assert await texts(ann) == items


async def test_named_lists(ann):
    await ann.say("add milk to my shopping list")
    await ann.call("add_todo", text="jam", list_name="SHOPPING", due="none", priority="none")
    await ann.say("/todo add milk")
    mine = await ann.say("what's on my to-do list?")
    assert [row.text for row in mine.rows] == ["#3 milk"]
    assert "(2)" in mine.footer
    assert len([row for row in (await ann.say("/todo")).rows if row.heading]) == 2
    await ann.say("take milk off my shopping list")
    await ann.say("clear my list")
    assert ann.changes[-1].careful
    assert await texts(ann) == ["jam"]
    with pytest.raises(NotFound, match="no Packing list"):
        await ann.say("show my packing list")


async def test_overdue_and_today_come_first(ann):
    await ann.say("/todo add dust\nfile !high\npay rent by Friday\nring Al tomorrow\nrun at 5pm")
    ann.now = january(5, 8)
    assert await shown(ann) == [
        *("Overdue", "#5 run", "Today", "#4 ring Al"),
        *("Coming up", "#3 pay rent", "No date", "#2 file", "#1 dust"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "write the monthly report",
        "buy sun cream",
        "read chapter 5",
        "ask May",
        "send invites to the guest list",
        "mark the ticket as high priority",
        "-5 degrees test",
    ],
)
async def test_an_items_own_words_stay_its_own(ann, text):
    await ann.say(f"/todo add {text}")
    [added] = await ann.all(Todo)
    assert (added.text, added.due, added.priority) == (text, None, "")


async def test_an_item_answers_to_a_possessive_and_moves_to_the_same_time(ann):
    await ann.say("/todo add refund Mrs Patel tomorrow at 3pm")
    moved = await ann.call("edit_todo", item="Mrs Patel's refund", due="Friday at the same time")
    assert moved.text.endswith("due Fri 8 Jan at 15:00")
    moved = await ann.call("edit_todo", item="1", due="same day next week")
    assert moved.text.endswith("due Fri 15 Jan at 15:00")


async def test_what_is_due_on_a_day_includes_what_comes_round_again(ann):
    await ann.say("/todo add dust\nvote by tomorrow\npay rent by Friday\nrun every day at 6pm")
    assert await shown(ann, "what's due tomorrow?") == ["#4 run", "#2 vote"]
    assert await shown(ann, "anything due on Friday?") == ["#4 run", "#3 pay rent"]


async def test_search(ann):
    await ann.say("/todo add buy a tomato\nfix the Tomato cage\nsleep")
    assert len(await shown(ann, "are tomatoes on my list?")) == 2
    assert await shown(ann, "/todo search CAGE tomato") == ["#2 fix the Tomato cage"]
    with pytest.raises(NotFound, match="matches “kale”"):
        await ann.say("/todo search kale")


async def test_a_day_with_no_month_stays_in_the_month_that_it_is_due(ann):
    await ann.say("/todo add file taxes by 20 March")
    assert (await ann.say("move to-do 1 to the 8th")).text.endswith("due Mon 8 Mar")


async def test_editing_keeps_what_was_not_named(ann):
    await ann.say("/todo add pay rent Friday at 5pm")
    assert (await ann.say("/todo due 1 Thursday")).text.endswith("due Thu 7 Jan at 17:00")
    assert (await ann.say("/todo due 1 3pm")).text.endswith("due Thu 7 Jan at 15:00")
    changed = await ann.call("edit_todo", item=1, text="pay", due="none", list_name="home")
    assert changed.text == "Changed #1 “pay rent”: now “pay”, no due date, on your Home list"
    assert await reminders(ann, january(20, 9)) == []


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"text": " "}, "text"),
        ({"text": "x" * 4001}, "text"),
        ({"text": "x\n" * 101}, "text"),
        ({"text": "x", "due": "10 January 2026"}, "due"),
        ({"text": "x", "priority": "purple"}, "priority"),
        ({"text": "x", "list_name": "y" * 81}, "list_name"),
    ],
)
async def test_a_refusal_names_its_field(ann, arguments, field):
    with pytest.raises(Refusal) as refusal:
        await ann.call("add_todo", **arguments)
    assert refusal.value.field == field


async def test_a_due_time_reminds_and_done_completes(ann):
    await ann.say("/todo add call Bob at 3pm\npay rent tomorrow")
    assert await reminders(ann, january(4, 14, 59)) == []
    [notice] = await reminders(ann, january(4, 15))
    assert (notice.reply.text, notice.due) == ("To-do #1: call Bob", january(4, 15))
    assert "#1 call Bob" in (await ann.call(notice.about.tool, **notice.about.arguments)).plain()
    await press(ann, notice.reply, "In 1 hour")
    [again] = await reminders(ann, january(4, 16))
    assert (await press(ann, again.reply, "Done")).text == "Completed #1 “call Bob”"
    assert await reminders(ann, january(9, 9)) == []


async def test_completing_a_repeating_item_moves_it_on(ann):
    await ann.say("/todo add water plants every Wednesday and Saturday")
    assert (await ann.say("/todo done 1")).text.endswith("next due Sat 9 Jan")
    ann.now = january(21, 8)
    assert (await ann.say("/todo done 1")).text.endswith("next due Sat 23 Jan")


async def test_a_repeating_item_goes_on_reminding(ann):
    await ann.say("/todo add take pills every day at 9am")
    [first] = await reminders(ann, january(5, 9))
    await press(ann, first.reply, "In 1 hour")
    assert len(await reminders(ann, january(5, 10))) == 1
    [late] = await reminders(ann, january(8, 12))
    assert await reminders(ann, january(8, 13)) == []
    assert (await press(ann, late.reply, "Done")).text.endswith("next due Sat 9 Jan at 09:00")
    assert "is next due Sat 9 Jan" in (await press(ann, first.reply, "Done")).text
    assert len(await reminders(ann, january(9, 9))) == 1


async def test_a_repeated_hour_reminds_once(ann):
    ann.now = datetime(2027, 11, 6, 12, tzinfo=NEW_YORK)
    await ann.say("/todo add check the backup every day at 01:30")
    start = datetime(2027, 11, 7, 4, tzinfo=UTC)
    sent = [await reminders(ann, start + timedelta(minutes=15 * n)) for n in range(20)]
    assert [notice.due for each in sent for notice in each] == [start + timedelta(minutes=90)]


async def test_quiet_hours_hold_a_reminder_back(ann):
    ann.shelf.stored["preferences"]["me"] = Preferences(
        quiet_hours=(time(22), time(7))
    ).model_dump_json()
    assert "reminder Tue 5 Jan at 07:00" in (await ann.say("/todo add lock up at 11pm")).text
    assert await reminders(ann, january(5, 6, 59)) == []
    [notice] = await reminders(ann, january(5, 7))
    assert notice.due == january(5, 7)


async def test_only_a_series_with_no_named_zone_follows_a_move(ann):
    await ann.say("/todo add a every day at 17:00\nb every day at 17:00 New York time\nc at 17:00")
    ann.profile.zone = "Europe/London"
    todos = await ann.all(Todo)
    assert [each.retime(ann.me()) for each in todos] == [True, False, False]
    assert [each.wake_at.hour for each in todos] == [17, 22, 22]


async def test_someone_elses_message_is_one_item_that_links_back(ann):
    ann.scene.source = Source(url="https://example.com/p1", borrowed=True)
    await ann.call("add_todo", text="- slides\n- notes by Friday")
    [row] = (await ann.say("/todo")).rows
    assert (row.text, row.note) == ("#1 - slides\n- notes by Friday", "")
    assert row.link.url == "https://example.com/p1"
    await ann.say("/todo due 1 3pm")
    [notice] = await reminders(ann, january(4, 15))
    assert notice.reply.foreign and notice.reply.link == row.link


async def test_a_long_list_is_paged_and_not_read_to_change_one_item(ann):
    class OneAtATime(MemoryShelf):
        async def all(self, kind):
            raise AssertionError("read the whole list")

    ann.shelf.stored["todo"] = {str(n): f'{{"text": "item {n}"}}' for n in range(1, 5001)}
    ann.shelf.stored["numbers"]["todo"] = "5000"
    second = await press(ann, await ann.say("/todo"), "Next")
    assert (second.rows[0].text, second.footer) == ("#21 item 21", "Page 2 of 250, 5,000 in all")
    stored, ann.shelf = ann.shelf.stored, OneAtATime()
    ann.shelf.stored = stored
    await ann.say("/todo add one more")
    assert (await ann.say("/todo done 17 5001")).text == "Completed 2 to-dos"


@pytest.mark.parametrize(
    ("sentence", "tool", "arguments"),
    [
        ("Please put Oat Milk on my to do list.", "add_todo", {"text": "Oat Milk"}),
        ("add go to the gym to my tasks", "add_todo", {"text": "go to the gym"}),
        ("add ironing to my list for Friday", "add_todo", {"text": "ironing", "due": "Friday"}),
        ("on my work list, add slides", "add_todo", {"text": "slides", "list_name": "Work"}),
        ("we're out of tea, so put it on the list", "add_todo", {"text": "tea"}),
        ("check if ironing is on my list", "list_todos", {"search": "ironing"}),
        ("delete packing list", "clear_todos", {"list_name": "Packing"}),
        ("show me my to-dos", "list_todos", {}),
        ("read my list of groceries to me", "list_todos", {"list_name": "Grocery"}),
        ("cross ironing off my list", "complete_todo", {"item": "ironing"}),
        ("delete to-dos 2 and 4", "remove_todo", {"item": "2 and 4"}),
        ("remove everything from my list", "clear_todos", {"list_name": "to-do"}),
        ("make task 2 high priority", "edit_todo", {"item": "2", "priority": "high"}),
    ],
)
def test_sentences(ann, sentence, tool, arguments):
    call = ann.understand(sentence)
    assert (call.tool, call.arguments) == (tool, arguments)


@pytest.mark.parametrize(
    "sentence",
    [
        "don't add milk to my list",
        "add that to my list",
        "add an item to my list",
        "put the ingredients on my list",
        "add tea to my shopping list and ironing to my list",
        "from my list, remove tea and add jam",
        "add tea to my list because we ran out",
        "remove the last one from my list",
        "remove everything except tea from my list",
        "add Bob to my contact list",
        "what's on my reminder list",
        "mark it as done",
        "add my action items from this to my list",
        "add the follow-ups from this thread to my list",
        "take the 3rd line off my list",
        "is tea or jam on my shopping list",
        "wipe the list",
        "empty your list",
    ],
)
def test_what_needs_thought_is_left_to_the_model(ann, sentence):
    assert ann.understand(sentence) is None


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(st.characters(codec="utf-8"), max_size=60))
async def test_any_text_is_added_or_refused_with_a_reason(text):
    ann = Trial(todo)
    try:
        await ann.call("add_todo", text=text, list_name="shopping")
    except Refusal as refusal:
        assert refusal.field == "text"
    else:
        assert all(each and each in text for each in await texts(ann))


async def test_a_reason_may_come_before_the_request(ann):
    await ann.say("we're out of tea, add it to my shopping list")
    assert (await ann.say("tell me if tea is still on my shopping list")).rows[0].text == "#1 tea"
    await ann.say("I already bought tea, so take it off my shopping list")
    assert (await ann.say("what groceries do I need?")).rows == []
