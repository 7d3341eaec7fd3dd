"""Settings as people really write them, and the pages that list them."""

import json
import re

import pytest

from righto.settings import Settings, SettingsError, read_environment
from righto.slack.manifest import manifest
from righto.spelling import KNOWN
from righto.toolbox import load_tools
from tests.fakes.loopback import HOST, reserve_port
from tests.fakes.redis import RedisServer
from tests.fakes.slack import FakeSlack
from tests.operate.program import ROOT, righto

NAME = r"\b(?:(?:RIGHTO|SLACK|OPENAI|REDIS)_[A-Z_]*[A-Z]|PORT)\b"
EXAMPLE = dict(re.findall(rf"(?m)^(?:# )?({NAME})=(.*)", (ROOT / ".env.example").read_text()))


@pytest.fixture
def dot_env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in KNOWN:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_the_page_and_the_example_list_exactly_the_settings_with_their_defaults():
    page = (ROOT / "docs/settings.md").read_text()
    rows = dict(re.findall(rf"(?m)^\| `({NAME})` \| (?:`(.*?)`)?", page))
    defaults = Settings.load({}).model_dump(exclude={"for_tools"})

    for listed in (rows, EXAMPLE):
        assert set(listed) == set(Settings.names())
        assert Settings.load(listed).model_dump(exclude={"for_tools"}) == defaults
        assert all(listed[f.alias] for f in Settings.model_fields.values() if f.alias and f.default)


def test_the_code_reads_no_setting_that_is_not_documented():
    sources = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("tools/**/*.py")]
    named = {n for file in sources for n in re.findall(r"RIGHTO_[A-Z_]*[A-Z]\b", file.read_text())}
    email = (ROOT / "docs/email-and-mcp.md").read_text()

    assert named <= set(KNOWN)
    assert all(name in email for name in set(KNOWN) - set(Settings.names()))


@pytest.mark.parametrize(
    "text",
    [
        "RIGHTO_ALLOWED_USERS=U1,U2\nRIGHTO_MODEL=small",
        "\ufeffRIGHTO_ALLOWED_USERS = U1; U2 \r\n\r\n# A comment\r\nRIGHTO_MODEL=small # cheap\r\n",
        "export RIGHTO_ALLOWED_USERS='U1 U2'\n  righto_model=“small”\nOPENAI_API_KEY= # later\n",
    ],
)
def test_dot_env_is_read_as_people_save_it(dot_env, text):
    dot_env.write_bytes(text.encode())

    settings = Settings.load()

    assert (settings.allowed, settings.model, settings.api_key) == ({"U1", "U2"}, "small", "")


@pytest.mark.parametrize("line", ["RIGHTO_ALLOWED_USERS: U1", "xoxb-lost", 'A="open', "A B=1"])
def test_a_line_that_is_no_setting_is_named_and_not_quoted(dot_env, line):
    dot_env.write_text(f"PORT=80\n\n{line}\n")

    with pytest.raises(SettingsError, match=r"^\.env is wrong at line 3: it must be NAME=value\.$"):
        read_environment()


def test_the_environment_wins_over_dot_env(dot_env, monkeypatch):
    dot_env.write_text("RIGHTO_MODEL=small")
    monkeypatch.setenv("RIGHTO_MODEL", '"large"')

    assert Settings.load().model == "large"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SLACK_BOT_TOKEN", "xoxp-a-secret"),
        ("SLACK_APP_TOKEN", "xoxb-a-secret"),
        ("SLACK_API_URL", "https://host:a-secret/"),
        ("OPENAI_BASE_URL", "localhost:11434/a-secret"),
        ("RIGHTO_WEATHER_URL", "http://[a-secret"),
        ("REDIS_URL", "postgres://me:a-secret@host"),
        ("REDIS_URL", "redis://:a-secret#1@host"),
        ("RIGHTO_ALLOWED_USERS", "@a-secret"),
        ("RIGHTO_CHANNELS", "#general"),
        ("RIGHTO_COMMANDS", "remindme=remind"),
        ("RIGHTO_AGENT_VIEW", "maybe"),
        ("RIGHTO_MODEL_API", "completions"),
        ("RIGHTO_GRACE_SECONDS", "nan"),
        ("PORT", "70000"),
    ],
)
def test_a_wrong_value_is_one_line_that_names_the_setting_and_not_the_value(name, value):
    with pytest.raises(SettingsError, match=rf"^{name} is wrong: .*\.$") as refusal:
        Settings.load({name: value})

    assert "a-secret" not in str(refusal.value)


async def test_the_worker_says_in_one_line_why_it_cannot_start(tmp_path):
    with RedisServer() as redis, reserve_port() as taken:
        taken.listen()
        async with FakeSlack() as slack:
            fine = {"SLACK_API_URL": slack.api_url, "REDIS_URL": redis.url, "RIGHTO_HOST": HOST}
            http = {"SLACK_SIGNING_SECRET": "s", "PORT": str(taken.getsockname()[1])}
            for settings, why in (
                ({}, "SLACK_BOT_TOKEN is not set.*SLACK_APP_TOKEN is not set"),
                ({"RIGHTO_ALLOWED_USER": "U012AB3CD"}, "Did you mean RIGHTO_ALLOWED_USERS"),
                ({"SLACK_BOT_TOKEN": slack.bot_token, **http}, "already in use.*Change PORT"),
            ):
                ran = await righto(tmp_path, "slack", **fine, **settings)

                assert ran.code == 1
                assert re.fullmatch(f"righto: .*{why}.*\n", ran.err)


async def test_the_manifest_for_http_has_every_url_the_new_names_and_the_agent_view(tmp_path):
    ran = await righto(
        tmp_path,
        "manifest",
        RIGHTO_PUBLIC_URL="https://righto.example/slack/events/",
        RIGHTO_COMMANDS="/todo=/task",
        RIGHTO_AGENT_VIEW="true",
    )

    app = json.loads(ran.out)
    commands, settings = app["features"]["slash_commands"], app["settings"]
    assert {each["command"] for each in commands} == {"/task", "/remindme", "/weather", "/righto"}
    urls = [settings[part]["request_url"] for part in ("event_subscriptions", "interactivity")]
    assert {*urls, *(each["url"] for each in commands)} == {"https://righto.example/slack/events"}
    assert not settings["socket_mode_enabled"]
    assert len(app["features"]["agent_view"]["suggested_prompts"]) == 4
    assert "assistant:write" in app["oauth_config"]["scopes"]["bot"]
    assert "https://api.slack.com/apps?new_app=1&manifest_json=" in ran.err


def test_the_manifest_for_socket_mode_has_no_url_and_no_agent_view():
    settings = Settings.load({})

    app = manifest(load_tools(settings), settings)

    assert app["settings"]["socket_mode_enabled"]
    assert not re.search('url"|agent_view|assistant:write', json.dumps(app))


def test_the_manifest_describes_each_command_by_its_main_use():
    settings = Settings.load({})

    commands = manifest(load_tools(settings), settings)["features"]["slash_commands"]

    shown = {each["command"]: f"{each['description']} {each['usage_hint']}" for each in commands}
    assert re.fullmatch(r"Add .* add TEXT \| \[list\] \| done ITEM", shown["/todo"])
    assert re.fullmatch(r"Set .* TEXT WHEN \| \[list\] \| done ITEM", shown["/remindme"])


async def test_explain_knows_a_command_by_its_new_name(tmp_path):
    ran = await righto(
        tmp_path, "explain", "/task add tea", RIGHTO_COMMANDS="weather = wx todo=task"
    )

    assert json.loads(ran.out)["tool"] == "add_todo"


async def test_in_the_terminal_a_new_name_has_any_case_and_a_bare_slash_is_help(tmp_path):
    ran = await righto(tmp_path, "chat", given=b"/Task add tea\n/\n", RIGHTO_COMMANDS="todo=task")

    assert "Added “tea”" in ran.out and "Here is what I can do" in ran.out


def test_two_commands_cannot_share_a_name():
    settings = Settings.load({"RIGHTO_COMMANDS": "todo=weather"})

    with pytest.raises(SettingsError, match="a name of its own"):
        settings.require_commands(load_tools(settings))
