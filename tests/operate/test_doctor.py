"""Each broken set-up is named with its fix, while the other checks go on."""

import json
from datetime import UTC, datetime

import pytest
import pytest_asyncio

from righto.doctor import examine
from tests.fakes.loopback import HOST, reserve_port
from tests.fakes.model import FakeModel, calls, fails, says
from tests.fakes.redis import RedisServer
from tests.office import Office
from tests.operate.program import righto

PASSWORD, KEY = "hunter2-of-redis", "sk-the-real-key"
CLOSED = reserve_port()
NOWHERE = f"{HOST}:{CLOSED.getsockname()[1]}"


@pytest_asyncio.fixture(scope="module")
async def clinic():
    async with (
        Office(redis=lambda: RedisServer(requirepass=PASSWORD), workers=0) as office,
        FakeModel(api_key=KEY, models=["small"]) as office.model,
    ):
        yield office
        office.model.violations.clear()


@pytest.fixture
def healthy(clinic):
    clinic.model.otherwise(calls(("calculate", {"expression": "1234 * 5678"})))
    return clinic.weather.settings | {
        "SLACK_BOT_TOKEN": clinic.slack.bot_token,
        "SLACK_APP_TOKEN": clinic.slack.app_token,
        "SLACK_API_URL": clinic.slack.api_url,
        "REDIS_URL": clinic.redis.url,
        "OPENAI_BASE_URL": clinic.model.url,
        "OPENAI_API_KEY": KEY,
        "RIGHTO_MODEL": "small",
    }


async def found(environment, verdict="FAIL"):
    findings = [finding async for _, finding in examine(environment)]
    said = "\n".join(each.text for each in findings)
    assert not any(secret in said for secret in ("hunter2", "sk-the", "xoxb-fake", "xapp-1"))
    assert len(findings) >= 7
    return [each.text for each in findings if each.verdict == verdict]


BROKEN = [
    ({"RIGHTO_REDIS_OPTIONS": "colour=red"}, "RIGHTO_REDIS_OPTIONS", "option"),
    ({"SLACK_BOT_TOKEN": ""}, "SLACK_BOT_TOKEN is not set", "righto manifest"),
    ({"SLACK_BOT_TOKEN": "xapp-1-swapped"}, "SLACK_BOT_TOKEN is wrong", "starts xoxb-"),
    ({"SLACK_BOT_TOKEN": "xoxb-fake-old"}, "refused SLACK_BOT_TOKEN", "OAuth & Permissions"),
    ({"SLACK_APP_TOKEN": "xapp-1-old"}, "refused SLACK_APP_TOKEN", "connections:write"),
    ({"RIGHTO_PUBLIC_URL": "https://a.example"}, "SLACK_SIGNING_SECRET", "Basic Information"),
    ({"RIGHTO_AGENT_VIEW": "yes"}, "assistant:write (for the agent view)", "reinstall"),
    ({"RIGHTO_MODLE": "small"}, "RIGHTO_MODLE is not a setting", "mean RIGHTO_MODEL?"),
    ({"RIGHTO_REDIS_URL": "redis://x"}, "RIGHTO_REDIS_URL", "mean REDIS_URL?"),
    ({"SLACK_BOT_TOKEN": "", "SLACK_BOTTOKEN": "x"}, "SLACK_BOTTOKEN", "mean SLACK_BOT_TOKEN?"),
    ({"RIGHTO_COMMANDS": "todos=task"}, "RIGHTO_COMMANDS", "no /todos"),
    ({"REDIS_URL": ""}, "REDIS_URL is not set", "RIGHTO_DATA_DIR"),
    ({"REDIS_URL": f"redis://:{PASSWORD}@{NOWHERE}"}, "REDIS_URL", "Check that it runs"),
    ({"REDIS_URL": f"redis://u:12/{PASSWORD}@{NOWHERE}"}, "REDIS_URL is wrong", "%2F"),
    ({"RIGHTO_WEATHER_URL": f"http://{NOWHERE}/"}, "RIGHTO_WEATHER_URL", "whole URL"),
    ({"RIGHTO_GEOCODING_URL": f"http://{NOWHERE}/"}, "RIGHTO_GEOCODING_URL", "whole URL"),
    ({"RIGHTO_TOOLS": "no_such_plugin"}, "RIGHTO_TOOLS", "No module named"),
    ({"RIGHTO_MCP_CONFIG": "no-such.json"}, "RIGHTO_MCP_CONFIG", "can't be read"),
    ({"RIGHTO_SMTP_HOST": HOST, "RIGHTO_SMTP_PORT": "x"}, "RIGHTO_SMTP_PORT", "such as 587"),
    ({"OPENAI_API_KEY": "sk-the-old-key"}, "refused the API key", "Check OPENAI_API_KEY"),
    ({"OPENAI_API_KEY": "", "OPENAI_BASE_URL": ""}, "OPENAI_API_KEY", "RIGHTO_MODEL=none"),
    ({"OPENAI_BASE_URL": f"http://{NOWHERE}/v1"}, "not be reached", "Check OPENAI_BASE_URL"),
    ({"RIGHTO_MODEL": "retired"}, "no such model", "Check RIGHTO_MODEL"),
]


@pytest.mark.parametrize(("change", "cause", "fix"), BROKEN, ids=[each[1] for each in BROKEN])
async def test_one_wrong_setting_is_one_failure(healthy, change, cause, fix):
    (failure,) = await found(healthy | change)

    assert cause in failure and fix in failure


async def test_a_wrong_redis_password_is_not_repeated(healthy):
    healthy["REDIS_URL"] = healthy["REDIS_URL"].replace("of-redis", "mistyped")

    (failure,) = await found(healthy)

    assert "right password in REDIS_URL" in failure


@pytest.mark.parametrize(
    ("option", "value", "fix"),
    [
        ("maxmemory-policy", "allkeys-lru", "maxmemory-policy to noeviction"),
        ("appendonly", "no", "Set appendonly yes"),
        ("maxmemory", "1", "Raise its maxmemory"),
    ],
)
async def test_a_redis_that_would_lose_data_fails(clinic, healthy, option, value, fix):
    before = clinic.redis.client.config_get(option)[option]
    clinic.redis.client.config_set(option, value)
    try:
        (failure,) = await found(healthy)
    finally:
        clinic.redis.client.config_set(option, before)

    assert "REDIS_URL" in failure and fix in failure


async def test_a_guided_model_passes_with_a_call_written_as_text(clinic, healthy):
    clinic.model.otherwise(says('calculate("1234 * 5678")'))

    assert not await found(healthy | {"RIGHTO_GUIDE_MODEL": "true"})
    assert await found(healthy)


@pytest.mark.parametrize("step", [says("It is 7,006,652."), calls("invented"), fails(400)])
async def test_a_model_that_does_not_call_the_tool_fails(clinic, healthy, step):
    clinic.model.otherwise(step)

    (failure,) = await found(healthy)

    assert "RIGHTO_MODEL" in failure


async def test_a_token_is_not_sent_anywhere_while_its_address_is_wrong(clinic, healthy):
    skipped = await found(healthy | {"SLACK_API_URL": "slack.example/api"}, "skip")

    assert skipped == ["Fix SLACK_API_URL first."] * 2


async def test_a_plugin_that_blurts_out_a_secret_is_censored(healthy, tmp_path):
    (plugin := tmp_path / "blurting.py").write_text(f"raise OSError('no login with {KEY}')")

    (failure,) = await found(healthy | {"RIGHTO_TOOLS": str(plugin)})

    assert "no login with ***" in failure


async def test_a_dead_mcp_server_and_mail_server_are_both_named(healthy, tmp_path):
    pytest.importorskip("mcp")
    servers = {"mcpServers": {"wiki": {"url": f"http://{NOWHERE}/mcp", "users": ["everyone"]}}}
    (file := tmp_path / "mcp.json").write_text(json.dumps(servers))
    mail = {"HOST": HOST, "PORT": NOWHERE.partition(":")[2], "FROM": "righto@example.com"}
    healthy |= {f"RIGHTO_SMTP_{name}": value for name, value in mail.items()}

    mcp, email = await found(healthy | {"RIGHTO_MCP_CONFIG": str(file)})

    assert "“wiki” in RIGHTO_MCP_CONFIG" in mcp
    assert "RIGHTO_SMTP_" in email


async def test_what_is_allowed_but_worth_knowing_is_only_noted(clinic, healthy):
    report = {"at": str(datetime.now(UTC)), "person": "U1", "cause": "user_disabled"}
    clinic.redis.client.lpush("righto:{T1}:undelivered", json.dumps(report))
    healthy |= {"RIGHTO_MODEL": "none", "RIGHTO_JIRA_URL": "a plugin's", "REDIS_TLS_URL": "x"}

    undelivered, model = await found(healthy, "note")

    assert "U1 (user_disabled)" in undelivered and "only commands" in model
    assert not await found(healthy)


async def test_the_program_reads_dot_env_and_its_exit_code_tells(healthy, tmp_path):
    (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in healthy.items()))

    well = await righto(tmp_path, "doctor")
    ill = await righto(tmp_path, "doctor", SLACK_API_URL=f"http://{NOWHERE}", PORT="eighty")

    assert (well.code, well.err) == (0, "")
    assert "it has every scope" in well.out and "Righto is ready" in well.out
    assert (ill.code, ill.err) == (1, "")
    assert "SLACK_API_URL" in ill.out and "2 to fix" in ill.out and "small calls tools" in ill.out
