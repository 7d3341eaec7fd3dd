"""The mcpServers file, as people save it."""

import json

import pytest

from righto.mcp_client import read_servers
from righto.settings import Settings, SettingsError


def read(folder, text, encoding="utf-8", **settings):
    (path := folder / "mcp.json").write_text(text, encoding=encoding)
    return read_servers(Settings.load({"RIGHTO_MCP_CONFIG": str(path), **settings}))


def one(**entry):
    return json.dumps({"mcpServers": {"wiki": entry}})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_another_clients_file_is_read_and_serves_no_one(tmp_path, encoding):
    text = one(command="npx", args=["-p", 80], env=None, autoApprove=["save"], timeout=60000)
    [server] = read(tmp_path, text.replace("mcpServers", "servers"), encoding)
    assert (server.args, server.people, server.read_only) == (["-p", "80"], set(), set())


@pytest.mark.parametrize(
    ("users", "people"),
    [
        ("Everyone", None),
        (["*"], None),
        ("u012ab3cd, Me", {"U012AB3CD", "me"}),
        ([" W0123 "], {"W0123"}),
    ],
)
def test_people_can_be_named_in_several_ways(tmp_path, users, people):
    assert read(tmp_path, one(command="x", users=users))[0].people == people


def test_variables_are_filled_in(tmp_path):
    text = one(command="x", env={"KEY": "${RIGHTO_KEY}", "MODE": "${RIGHTO_MODE:-quiet}"})
    assert read(tmp_path, text, RIGHTO_KEY='a"b')[0].env == {"KEY": 'a"b', "MODE": "quiet"}


def test_a_disabled_server_is_skipped(tmp_path):
    assert read(tmp_path, one(command="${RIGHTO_UNSET}", disabled=True)) == []


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "not JSON at line 1"),
        ('{"mcpServers": {\n"a": {"command": "x",}}}', "line 2.*no trailing commas"),
        ('{"wiki": {"command": "x"}}', "must look like"),
        ("[" * 5000, "(must look like|is not JSON)"),
        ('{"mcpServers": {"a": {}, "a": {}}}', "“a” is there twice"),
        ('{"mcpServers": {"a b": {"command": "x"}, "A_B": {"command": "x"}}}', "too alike"),
        (one(), "either a"),
        (one(url="s3cret.test/mcp"), "“url” of “wiki”"),
        (one(command="x", args="--key s3cret"), "“args” of “wiki”.*list"),
        (one(command="x", users=["wendy"]), "member ids"),
        (one(command="x", timeoutSeconds=600), "55"),
        (one(command="x", env={"KEY": "${RIGHTO_UNSET}"}), "RIGHTO_UNSET, which is not set"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_file_gets_a_line_that_says_why_and_holds_no_secret(tmp_path, text, told):
    with pytest.raises(SettingsError, match=f"RIGHTO_MCP_CONFIG.*{told}") as raised:
        read(tmp_path, text)
    assert "s3cret" not in str(raised.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SettingsError, match=r"absent\.json.*can't be read"):
        read_servers(Settings.load({"RIGHTO_MCP_CONFIG": str(tmp_path / "absent.json")}))
