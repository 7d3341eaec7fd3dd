from datetime import date
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import todo
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial
from righto_tools.todo import Todo

SAMPLES = Path(__file__).parent / "samples"
TASKS = (SAMPLES / "tasks.csv").read_text()


async def imported(content, name="tasks.csv", request="import this", into=None):
    ann = into or Trial(todo)
    ann.workspace.files[name] = content if isinstance(content, bytes) else content.encode()
    ann.scene.files = {name: "F1"}
    return ann, await ann.say(request)


async def stored(ann):
    def due(each):
        if not each.due:
            return ""
        series = f", {each.due.series.describe()}" if each.due.series else ""
        return each.due.say(ann.me().clock) + series

    return [
        (each.text, each.list_name, each.priority, due(each), bool(each.done_at))
        for each in await ann.all(Todo)
    ]


async def test_todoist_with_a_preview_of_all_that_is_left_out():
    ann, preview = await imported((SAMPLES / "todoist.csv").read_bytes(), "Home.csv")
    assert await stored(ann) == [
        ("Renew passport — Photos first", "", "high", "Mon 15 Feb", False),
        ("Water the ferns", "Garden", "", "Sat 9 Jan at 09:00, every Saturday at 09:00", False),
        ("Order bulbs, twine", "Garden", "medium", "", False),
    ]
    assert ann.changes[-1].careful
    assert preview.text == "Imported 3 to-dos from Home.csv, 1 line skipped, 2 lines to check"
    assert "Line 3 skipped: it is a Todoist note row" in preview.plain()
    assert "Line 7: not a date that I can use, so none is set (when it thaws)" in preview.plain()
    assert "not imported: INDENT, AUTHOR" in preview.plain()


async def test_todo_txt():
    ann, _ = await imported((SAMPLES / "todo.txt").read_bytes(), "a.txt", "/todo import a.txt")
    assert await stored(ann) == [
        ("Call the plumber @phone", "House", "high", "Fri 8 Jan", False),
        ("Post the parcel", "", "medium", "", True),
        ("Take out the bins", "", "", "Wed 6 Jan, every 2 weeks on Wednesday", False),
        ("xylophone lessons", "", "", "", False),
    ]
    assert (await ann.say("/todo done 3")).text.endswith("next due Wed 20 Jan")


@pytest.mark.parametrize("opening", ["import this:", "/todo import", "import"])
async def test_a_pasted_list(opening):
    ann = Trial(todo)
    preview = await ann.say(f"{opening}\nWeekend:\n- x ray by Friday\n- [x] title\n\n3. a, b")
    assert await stored(ann) == [
        ("x ray", "", "", "Fri 8 Jan", False),
        ("title", "", "", "", True),
        ("a, b", "", "", "", False),
    ]
    assert "Line 1 skipped: it looks like a heading" in preview.plain()


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TASKS.replace("\n", "\r\n"),
        TASKS.replace(",", ";").replace("Bob;", "Bob,"),
        TASKS.replace(",", "\t").replace("Bob\t", "Bob,"),
        "Tasks,,,,\n\n" + TASKS + ",,,,\n",
        TASKS.replace("Task,Project,Due date", " TITLE , list ,due_date"),
        TASKS.replace("2027-03-25", "25/03/2027").replace("2027-02-03", "03/02/2027"),
        f"```csv\n{TASKS}```",
        TASKS.replace("2027-03-25 14:30", "46471.604167"),
        TASKS.replace("2027-01-08", "46395").replace("high", "1.0").replace("yes", "Done."),
        TASKS.replace("2027-01-08", '"Jan 8, 2027"').replace("yes", "TRUE"),
    ],
)
async def test_however_it_was_saved(saved):
    assert await stored((await imported(saved))[0]) == await stored((await imported(TASKS))[0])


async def test_an_ambiguous_date_is_pointed_out_and_can_be_settled():
    ann, preview = await imported("task,due\nvote,03/04/2027\n")
    assert "Line 2: read month first" in preview.plain()
    assert (await ann.all(Todo))[0].due.day == date(2027, 3, 4)
    ann, preview = await imported("task,due\nvote,03/04/2027\n", request="import day first")
    assert "Line 2" not in preview.plain()
    assert (await ann.all(Todo))[0].due.day == date(2027, 4, 3)


async def test_every_skipped_line_is_named_however_many():
    _, preview = await imported("task,due\nreal,\n" + ",tomorrow\n" * 500)
    assert "Lines 18–502 skipped: its task is empty" in preview.plain()


async def test_importing_twice_adds_nothing():
    ann, _ = await imported(TASKS)
    _, again = await imported(TASKS, into=ann)
    assert again.text == "There is nothing to import from tasks.csv, 4 lines skipped."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TASKS.encode("utf-16"), "not UTF-8"),
        (TASKS.encode("cp1252"), "not UTF-8"),
        ("price,weight\n1,2\n", "no task column"),
        ('task,due\na,\n"b,\nc,\n', "Line 3 is not valid CSV"),
        ("task\n" + "a\n" * 10_001, "more than 10,000"),
        ("a" * 5_000_001, "up to 5 MB"),
    ],
    ids=range(6),
)
async def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        await imported(content)


async def test_an_export_imports_back():
    ann = Trial(todo)
    await ann.say("/todo add =1+1 !high\nbins every other Friday at 7am\nrent monthly\n[x] old")
    await ann.call("add_todo", text="stretch", due="every 3 hours", list_name="@home")
    await ann.call("add_todo", text="ferns", due="every 3 days")
    await ann.say("/todo done 2 6")
    file = (await ann.say("export my to-dos")).file
    assert '''"'=1+1"''' in file.text and '''"'@home"''' in file.text
    bob, preview = await imported(file.text, file.name)
    assert "Line" not in preview.plain()
    assert await stored(bob) == await stored(ann)

    async def coming(person):
        clock, dues = person.me().clock, [each.due for each in await person.all(Todo) if each.due]
        return [list(islice(clock.occurrences(d.series, d.moment(clock)), 3)) for d in dues]

    assert await coming(bob) == await coming(ann)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("ab'\"=+-@,;\t\r\n é").map(str.strip).filter(bool), min_size=1))
async def test_any_text_survives_the_round_trip(texts):
    ann = Trial(todo)
    for number, text in enumerate(texts, start=1):
        ann.shelf.stored["todo"][str(number)] = Todo(text=text).model_dump_json()
    bob, _ = await imported((await ann.say("/todo export")).file.text)
    assert [each.text for each in await bob.all(Todo)] == texts
