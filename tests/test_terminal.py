"""`righto chat`, `when` and `explain`, as programs."""

import json
import os
import pty
import select
import subprocess
import sys

import pytest

RIGHTO = [sys.executable, "-m", "righto"]


@pytest.fixture
def place(tmp_path):
    env = {
        "PATH": os.environ["PATH"],
        "TZ": "Asia/Tokyo",
        "RIGHTO_DATA_DIR": str(tmp_path / "data"),
    }
    return {"env": env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}, "cwd": tmp_path}


def righto(place, *arguments, lines=()):
    given = "\n".join(lines)
    done = subprocess.run(
        [*RIGHTO, *arguments], input=given, capture_output=True, text=True, timeout=60, **place
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_piped_conversation_lasts_until_the_next_one(place):
    (place["cwd"] / "more.txt").write_text("fix the gate\n")
    said = righto(
        place,
        lines=[
            "add oat milk to my list",
            "yes",
            "",
            "/todo add \x1b[2J[red]wipe[/red]",
            "/todo add oops",
            "undo",
            "/todo import more.txt",
            "confirm",
            "/remindme tomorrow at 9 to run",
            "/todo export",
            "tell me a joke",
        ],
    )
    assert said.index("Nothing has happened yet") < said.index("Added “oat milk”")
    assert "Asia/Tokyo" in said
    assert "no language model" in said
    assert "\x1b" not in said
    assert "oat milk" in next(place["cwd"].glob("*.csv")).read_text()

    listed = righto(place, "chat", lines=["/todo"])
    assert all(each in listed for each in ("#1 oat milk", "[red]wipe[/red]", "fix the gate"))
    assert "oops" not in listed


def test_a_reminder_arrives_while_typing_and_its_buttons_can_be_typed(place):
    ours, theirs = pty.openpty()
    chat = subprocess.Popen(RIGHTO, stdin=theirs, stdout=theirs, stderr=theirs, **place)

    def until(words):
        seen = b""
        while words.encode() not in seen:
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 4096)

    try:
        until("›")
        os.write(ours, b"/remindme in 1 second to stretch\r")
        until("[Done]")
        os.write(ours, b"done\r")
        until("[Undo]")
        os.write(ours, b"quit\r")
        assert chat.wait(30) == 0
    finally:
        chat.terminate()
        os.close(ours)
        os.close(theirs)


def test_when_answers_each_json_line(place):
    asked = {"now": "2027-01-04T10:00:00", "tz": "America/New_York", "unknown": 1}
    phrases = ["tomorrow at 3pm", "Friday", "every weekday at 9", "banana"]
    lines = [*(json.dumps(asked | {"text": text}) for text in phrases), "not json"]
    at, day, series, *errors = map(json.loads, righto(place, "when", "-", lines=lines).splitlines())

    assert (at, day) == ({"at": "2027-01-05T15:00:00"}, {"date": "2027-01-08"})
    assert series == {"next": [f"2027-01-0{day}T09:00:00" for day in (5, 6, 7, 8)]}
    assert [list(error) for error in errors] == [["error"], ["error"]]
    assert "every weekday at 09:00" in righto(place, "when", "every", "weekday", "at", "9")


def test_explain_shows_the_call_and_stores_nothing(place):
    lines = [json.dumps({"text": text}) for text in ("add Tea, loose to my list", "who are you")]
    assert list(map(json.loads, righto(place, "explain", "-", lines=lines).splitlines())) == [
        {"tool": "add_todo", "arguments": {"text": "Tea, loose"}, "writes": True},
        {"tool": None},
    ]
    assert not list(place["cwd"].iterdir())
