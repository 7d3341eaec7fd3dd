"""Rules that hold for every tool."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.settings import Settings
from righto.toolbox import load_tools
from righto_tools.help import usages
from righto_tools.kit import Refusal
from righto_tools.kit.cues import Index
from righto_tools.kit.testing import Trial

TOOLS = load_tools(Settings.load({}))
WORDS = sorted({w for tool in TOOLS for each in tool.examples for w in each.strip("/").split()})


def understood(text):
    trial = Trial()
    trial.tools = TOOLS
    return trial.understand(text)


@pytest.mark.parametrize(("tool", "example"), [(t.name, e) for t in TOOLS for e in t.examples])
def test_each_example_in_the_help_leads_to_its_tool_in_any_case(tool, example):
    for text in (example, example.upper(), f"{example}  "):
        call = understood(text)
        assert call.tool == tool
        TOOLS.tools[tool].validate(call.arguments)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from([each.template for tool in TOOLS for each in tool.sentences]), st.randoms())
def test_the_cues_never_turn_away_what_a_template_spells_out(template, chance):
    def pick(group):
        return chance.choice([*group[2].split("|"), *[""] * (group[1] == "[")])

    text = template
    while (shorter := re.sub(r"([\[(])([^][()]*)[])]", pick, text)) != text:
        text = shorter
    assert Index([template]).possible(re.sub(r"\{\w+\}", "0", text).upper()) == [0]


def test_each_usage_reads_as_plain_words():
    every = usages(TOOLS)
    assert {"remindme pause ITEM until WHEN", "remindme edit NUMBER TEXT"} <= set(every)
    for usage in every:
        assert re.fullmatch(r"[a-z]+( ([a-z]+|[A-Z]+|\[[A-Z-]+\]))*( \[[a-z]+\])?", usage)
        assert not any(f" {word.lower()} " in usage for word in re.findall("[A-Z]+", usage))


def test_the_public_tools_need_only_their_documented_parameters():
    public = {
        "get_weather": {"location"},
        "get_time": {"location"},
        "calculate": {"expression"},
        "add_todo": {"text"},
        "list_todos": set(),
        "set_reminder": {"text", "when"},
        "list_reminders": set(),
    }
    for name, parameters in public.items():
        schema = TOOLS.tools[name].schema["parameters"]
        assert set(schema.get("required", ())) <= parameters <= set(schema["properties"])


def test_every_built_in_tool_reads_or_plans():
    for tool in TOOLS:
        assert tool.read_only != tool.plans, tool.name
        assert re.fullmatch(r"[a-z_]{1,64}", tool.name)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.sampled_from(["/todo ", "/remindme ", "/weather ", "/righto ", ""]),
    st.lists(st.one_of(st.sampled_from(WORDS), st.text(max_size=4)), max_size=9),
)
def test_any_line_gives_a_call_to_a_real_tool_or_nothing_or_a_refusal(start, words):
    with suppress(Refusal):
        call = understood(start + " ".join(words))
        assert call is None or set(call.arguments) <= set(
            TOOLS.tools[call.tool].parameters.model_fields
        )
