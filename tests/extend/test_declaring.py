"""What a plugin's author gets from a declaration, and is told about a wrong one."""

import runpy
import sys
from itertools import count

import pytest

from righto.settings import Settings, SettingsError
from righto.slack.manifest import manifest
from righto.toolbox import load_tools
from tests.extend import reference
from tests.extend.guide import EXAMPLES, save_examples

NUMBERS = count()
DOES = '\n    """Does it."""'


@pytest.fixture(autouse=True)
def own_path():
    before = list(sys.path)
    yield
    sys.path[:] = before


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return save_examples(tmp_path_factory.mktemp("guide"))


def load(folder, source):
    path = folder / f"plugin_{next(NUMBERS)}.py"
    path.write_text(f"from righto_tools.kit import *\n{source}\n")
    return load_tools(Settings.load({"RIGHTO_TOOLS": str(path)}))


def test_the_tests_in_the_guide_pass(examples, tmp_path):
    sys.path.append(str(examples))
    found = runpy.run_path(str(examples / "test_plugins.py"))
    tests = [each for name, each in found.items() if name.startswith("test_")]
    for each in tests:
        each(*[tmp_path] * each.__code__.co_argcount)
    assert len(tests) == len([name for name in EXAMPLES if name.endswith(".py")]) - 1


def test_a_plugins_own_command_reaches_the_manifest(examples):
    settings = Settings.load({"RIGHTO_TOOLS": str(examples / "books.py")})
    commands = manifest(load_tools(settings), settings)["features"]["slash_commands"]
    [books] = [each for each in commands if each["command"] == "/books"]
    assert "add TITLE" in books["usage_hint"]


def test_the_reference_page_is_current():
    written = reference.PAGE.read_text()
    assert written == reference.page(), "Run: python -m tests.extend.reference"


def test_a_bare_tool_asks_first_and_one_command_needs_no_list(tmp_path):
    source = f'@tool\ndef ring(n: int = 1):{DOES}\n@tool(commands="/bell")\ndef bell():{DOES}'
    tools = load(tmp_path, source).tools

    assert not tools["ring"].read_only
    assert tools["ring"].schema["parameters"]["properties"] == {"n": {"type": "integer"}}
    assert [each.usage for each in tools["bell"].commands] == ["bell"]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("@tool\ndef f(): ...", "f needs a docstring"),
        (f"def f():{DOES}", "has no tools"),
        ("def f(:", "SyntaxError.*line 2"),
        ("import not_installed", "No module named 'not_installed'"),
        (f"@tool(readonly=True)\ndef f():{DOES}", "no option “readonly”. It takes read_only"),
        (f'@tool("flip")\ndef f():{DOES}', "goes on a function"),
        (f"@tool\ndef flipCoin():{DOES}", "small letters"),
        (f"@tool\ndef f(*words):{DOES}", "by its own name"),
        (f"@tool\ndef f(person: Me):{DOES}", "“person” “me”"),
        (f"@tool\ndef f(x: 'Missing'):{DOES}", "'Missing' is not defined"),
        (f"class Odd: ...\n@tool\ndef f(x: Odd):{DOES}", "JSON can't carry"),
        (f"@tool\ndef f():{DOES}\n    yield 1", "not yield"),
        (f"@tool(read_only=True)\ndef f() -> Change:{DOES}", "not read_only"),
        (f"@tool(needs='API_KEY')\ndef f():{DOES}", "start with RIGHTO_"),
        (f"@tool(describe='Ring')\ndef f():{DOES}", "function for describe"),
        (f"@tool(describe=lambda txt: txt)\ndef f(text):{DOES}", "no parameter “txt”"),
        (f"@tool(commands='go {{to}}')\ndef f(place=''):{DOES}", "no parameter “to”"),
        (f"@tool(commands='go')\ndef f(place):{DOES}", "must have {place}"),
        (f"@tool(sentences='(go|run')\ndef f():{DOES}", "brackets"),
        (f"@tool(commands='search')\ndef f():{DOES}", "Slack won't take “/search”"),
        (f"@tool(commands='todo add {{text}}')\ndef f(text):{DOES}", "already another's"),
        (f"@tool\ndef add_todo():{DOES}", "Two tools are named add_todo"),
        (f"class Pet(Item): ...\n@tool\ndef f():{DOES}", 'kind = "pet"'),
        (f"class A(Item): kind = 'card'\n@tool\ndef f():{DOES}", "Righto itself uses “card”"),
        (f"class A(Item): kind = 'todo'\n@tool\ndef f():{DOES}", "Two records have the kind todo"),
    ],
)
def test_a_mistake_is_named_at_start(tmp_path, source, told):
    with pytest.raises(SettingsError, match=f"from RIGHTO_TOOLS.*{told}"):
        load(tmp_path, source)
