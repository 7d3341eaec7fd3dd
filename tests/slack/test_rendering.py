"""Replies as Block Kit."""

from hypothesis import given, settings
from hypothesis import strategies as st

from righto.jobs import Address
from righto.outbox import Message
from righto.slack import blocks, markup
from righto.slack.markdown import passages
from righto_tools.kit import Reply, Row, button

SEEDED = settings(derandomize=True, deadline=None, max_examples=60)
BITS = ["<!channel>", "<@U1>", "&amp;", "&", ">", " ", "\n", "é", "x" * 700, "https://a.b/c?d&e "]
TEXT = st.lists(st.sampled_from(BITS), max_size=60).map("".join)


def drawn(reply):
    message = Message(id="m", owner="U1", address=Address(), created=0, parts={"0": reply})
    return blocks.messages(message)


def sections(reply):
    every = [block for body in drawn(reply) for block in body["blocks"]]
    return [block["text"]["text"] for block in every if block["type"] == "section"]


def prose(markdown):
    return "\n".join(sections(Reply(text=markdown, markdown=True)))


@SEEDED
@given(TEXT, st.lists(TEXT, max_size=8))
def test_any_text_arrives_whole_and_inert_within_slacks_limits(text, lines):
    reply = Reply(text=text, rows=[Row(text=t, buttons=[button("Done", "x")]) for t in lines])
    shown = sections(reply)
    assert all(len(each) <= 3000 and "<!" not in each and "<@" not in each for each in shown)
    assert all(len(body["blocks"]) <= 50 and body["text"] for body in drawn(reply))
    typed = "".join(markup.read(each, {})[0] for each in shown)
    assert "".join(typed.split()) == "".join("".join([text, *lines]).split())


@SEEDED
@given(st.lists(st.sampled_from([*BITS, "**", "`", "```\n", "|", "- ", "[a](", ")"])).map("".join))
def test_no_markdown_can_notify(markdown):
    assert "<!" not in prose(markdown)
    assert "<@" not in prose(markdown)


@settings(SEEDED, max_examples=300)
@given(st.text(st.sampled_from("aé1 .:!#>|-+=()]/'\"@\xa0\u2028"), max_size=12))
def test_prose_that_skips_the_parser_reads_as_if_it_had_not(ending):
    for line in (ending, f"See{ending}", f"See https://a.b/c{ending}"):
        parsed = "\n\n".join(passages(line, blocks.SECTION))
        assert prose(line) == parsed or not parsed.strip()


def test_bold_links_tables_and_code_come_out_right():
    markdown = (
        "# Plan\n\n**Bold**, *slanted*, [docs](https://a.b/c?d=1&e=2) and `2**3`.\n\n"
        "| Day | High |\n|---|---|\n| Monday | 9 |\n\n1. one\n   - inner\n2. two\n\n"
        "```python\nif a < b: print(2**3)\n```"
    )
    assert prose(markdown) == (
        "*Plan*\n\n*Bold*, _slanted_, <https://a.b/c?d=1&amp;e=2|docs> and `2**3`.\n\n"
        "```\nDay     High\n------  ----\nMonday  9\n```\n\n1. one\n    • inner\n2. two\n\n"
        "```\nif a &lt; b: print(2**3)\n```"
    )


def test_long_code_is_fenced_in_every_piece():
    code = "\n".join(f"line {n}" for n in range(3000))
    pieces = sections(Reply(text=f"```\n{code}\n```", markdown=True))
    assert all(each.startswith("```\n") and each.endswith("\n```") for each in pieces)
    assert "\n".join(each[4:-4] for each in pieces) == code


def test_slacks_markup_is_read_as_it_was_typed():
    text, targets = markup.read(
        "ask <@U1> &amp; <@U2> in <#C1|ops> about <http://a.io|a.io>, <mailto:b@c.io|b@c.io> &lt;3",
        {"@U1": "Sam Lee", "@U2": "Sam Lee"},
    )
    assert text == "ask @Sam_Lee & @Sam_Lee_U2 in #ops about a.io, b@c.io <3"
    assert [target.id for target in targets.values()] == ["U1", "U2", "C1"]


def test_marks_that_are_not_emphasis_are_left_as_written():
    assert prose("2*3*4 is in __init__.py") == "2*3*4 is in __init__.py"
    assert prose("# See [it](https://a.b)") == "*See <https://a.b|it>*"


def test_peoples_own_marks_are_not_taken_for_styling():
    (body,) = drawn(Reply(text="Add", rows=[Row(text="rm *tmp* & _old_"), Row(text="a_b_c")]))
    assert [(block["text"]["type"], block["text"]["text"]) for block in body["blocks"]] == [
        ("mrkdwn", "Add"),
        ("plain_text", "rm *tmp* &amp; _old_"),
        ("mrkdwn", "a_b_c"),
    ]
