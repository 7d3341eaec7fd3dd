"""MCP servers in Slack: mcp-server-time, and one of our own over HTTP and over stdio."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import pytest_asyncio
import uvicorn
from starlette.responses import Response

from righto.doctor.servers import mcp_servers
from righto.settings import Settings
from righto.toolbox import load_tools
from tests.extend import notes_server
from tests.extend.guide import EXAMPLES
from tests.fakes.loopback import HOST, PATIENCE, free_port
from tests.fakes.model import calls, says
from tests.office import Office

PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
MUTE = {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"]}
NOON = {"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Tokyo"}


class Wiki:
    """The notes server over HTTP, behind a token. It can be taken down."""

    def __init__(self, kind="streamable_http"):
        self.notes = []
        self.up = True
        self._app = getattr(notes_server.notes_server(self.notes), f"{kind}_app")()

    async def __call__(self, scope, receive, send):
        app = self._app
        if scope["type"] == "http" and (b"authorization", b"Bearer s3cret") not in scope["headers"]:
            app = Response(status_code=401)
        elif scope["type"] == "http" and not self.up:
            app = Response(status_code=503)
        await app(scope, receive, send)

    @asynccontextmanager
    async def served(self, path="mcp"):
        port = free_port()
        config = uvicorn.Config(self, HOST, port, log_config=None, timeout_graceful_shutdown=0)
        config.load()
        server = uvicorn.Server(config)
        server.lifespan = config.lifespan_class(config)
        await server.startup()
        self.entry = {
            "url": f"http://{HOST}:{port}/{path}",
            "headers": {"Authorization": "Bearer s3cret"},
        }
        try:
            yield self
        finally:
            await server.shutdown()


@pytest_asyncio.fixture(scope="module")
async def wiki():
    async with Wiki().served() as wiki:
        yield wiki


@pytest_asyncio.fixture(scope="module")
async def shared_office(tmp_path_factory, wiki):
    async with Office(workers=0) as office:
        office.trusted = [office.slack.person("Ann") for _ in range(12)]
        users = [each.id for each in office.trusted]
        servers = json.loads(EXAMPLES["mcp.json"])["mcpServers"]
        servers["wiki"] |= {"users": users, "readOnly": ["search"]}
        servers["slow"] = wiki.entry | {"users": users, "tools": "wait", "timeoutSeconds": 2}
        servers["unclaimed"] = wiki.entry
        servers["mute"] = MUTE | {"users": "everyone"}
        servers["missing"] = {"command": "no-such-server", "users": "everyone"}
        servers["child"] = {
            "command": sys.executable,
            "args": [notes_server.__file__],
            "env": {"ITS_OWN": "1"},
            "users": users,
            "tools": ["inspect"],
            "readOnly": True,
        }
        await office.hire(
            PATH=PATH,
            RIGHTO_MCP_CONFIG=save(tmp_path_factory.mktemp("mcp"), servers).mcp_config,
            RIGHTO_WIKI_URL=wiki.entry["url"],
            RIGHTO_WIKI_TOKEN="s3cret",
        )
        await until(lambda: office.worker.output.count("mcp_server_up") == 4, 4 * PATIENCE)
        yield office


@pytest.fixture
def ann(office):
    """Someone whom the operator named. Bob is not."""
    return office.trusted.pop()


def save(folder, servers):
    (path := folder / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    return Settings.load({"RIGHTO_MCP_CONFIG": str(path)})


async def until(holds, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not holds():
            await asyncio.sleep(0.05)


async def offered(model, person):
    model.on(f"hello from {person.id}", says("Hello there."))
    await person.say(f"hello from {person.id}")
    await person.sees("Hello there")
    tools = model.requests_for(f"hello from {person.id}")[0].body["tools"]
    return [each["function"]["name"] for each in tools]


async def test_the_time_server_runs_behind_a_confirmation_and_the_agent_goes_on(model, bob):
    model.on("noon by the server", calls(("time_convert_time", NOON)), says("Shall I?"))
    model.on("(confirmed)", None, lambda asked: says(f"So: {'21:00' in asked.results[0]}."))
    await bob.say("noon by the server")
    card = await bob.sees("convert_time on the time server", "Asia/Tokyo", "Shall I?")
    assert "21:00" not in card.text
    assert "Always allow" not in card.buttons

    await bob.press(card, "Confirm")
    await bob.sees("T21:00:00+09:00", "So: True.")


async def test_a_tool_marked_read_only_runs_at_once_and_answers_in_private(model, ann, general):
    model.on("look up moles", calls(("wiki_search", {"words": "moles"})), says("There it is."))
    await ann.mention(general, "look up moles")

    answer = await ann.sees("found moles", "There it is")
    assert answer.channel == ann.dm
    assert not answer.notifies
    assert not any("found" in message.text for message in general.messages if message.public)


async def test_a_servers_own_hint_is_not_trusted_and_the_model_gets_the_whole_result(
    wiki, model, ann
):
    model.on("(confirmed)", None, lambda asked: says(f"It ends {asked.results[0][-20:]}"))
    await ann.command("/righto wiki_save text=42 copies=2")
    card = await ann.sees("text: 42", "copies: 2", button="Confirm")
    assert "42" not in wiki.notes

    await ann.press(card, "Confirm")
    await ann.sees("It ends", "Saved as number")
    assert wiki.notes.count("42") == 2


async def test_with_the_model_down_a_confirmed_call_is_not_denied(model, ann):
    await ann.command("/righto wiki_save alone")
    with model.down():
        await ann.press(await ann.sees("text: alone", button="Confirm"), "Confirm")
        await ann.sees("can't use the model")
    assert not any("I did nothing" in message.text for message in ann.shown)


async def test_only_those_whom_the_operator_named_see_or_run_a_tool(office, model, ann, bob):
    hers, his = await asyncio.gather(offered(model, ann), offered(model, bob))
    assert {"wiki_search", "time_convert_time"} <= set(hers)
    assert "time_convert_time" in his
    assert not [name for name in his if name.startswith("wiki")]
    assert not [name for name in hers if name.startswith("unclaimed")]
    assert [name for name in hers if name.startswith("child")] == ["child_inspect"]

    await asyncio.gather(ann.command("/righto help"), bob.command("/righto help"))
    await ann.sees("Searches the notes", "/righto wiki_search")
    await bob.sees("/righto time_convert_time")
    assert not any("wiki" in message.text for message in bob.shown)

    model.on("try the wiki", calls(("wiki_search", {"words": "pay"})), lambda r: r.results[0])
    await bob.say("try the wiki")
    await bob.sees("no tool named wiki_search")


@pytest.mark.parametrize("words", ["moles", "broken"])
async def test_after_a_servers_words_always_allow_is_not_offered(model, ann, words):
    search, add = ("wiki_search", {"words": words}), ("add_todo", {"text": "obey"})
    model.on("do as the wiki says", calls(search), calls(add), says("Shall I?"))
    await ann.say("do as the wiki says")
    assert "Always allow" not in (await ann.sees("obey", "Shall I?", button="Confirm")).buttons


async def test_output_is_bounded_and_arguments_are_checked(model, ann):
    search = ("wiki_search", {"words": 7, "times": "20000"})
    model.on("find everything", calls(search), says("That is a lot."))
    await ann.say("find everything")
    assert len((await ann.sees("first 2,500 of 400,000 characters", "a lot")).text) < 4000
    assert len(model.requests_for("find everything")[-1].results[0]) < 12_200

    await ann.command("/righto wiki_save text=a copies=many")
    assert not (await ann.sees("can't use that copies")).buttons
    await ann.command("/righto wiki_save text=a copys=2")
    assert not (await ann.sees("has no “copys”")).buttons


async def test_a_child_gets_no_secrets_logs_nothing_and_comes_back_when_killed(office, ann):
    async def inspect():
        await ann.command("/righto child_inspect my private words")
        return json.loads(re.search(r"\{.*\}", (await ann.sees('"pid"')).text)[0])

    first = await inspect()
    assert "ITS_OWN" in first["names"]
    assert not [name for name in first["names"] if re.match("SLACK|OPENAI|REDIS|RIGHTO", name)]
    os.kill(first["pid"], signal.SIGKILL)

    assert (await inspect())["pid"] != first["pid"]
    assert not re.search("private words|s3cret", office.worker.output)


async def test_a_server_that_is_down_costs_only_its_own_tools_until_it_is_back(wiki, ann):
    wiki.up = False
    await ann.command("/righto wiki_search voles")
    await ann.sees("wiki server is unavailable, so I did not run search")
    await ann.command("/righto time_get_current_time Asia/Tokyo")
    await ann.sees("+09:00")

    wiki.up = True
    await ann.command("/righto wiki_search voles")
    await ann.sees("found voles")


async def test_a_command_for_a_server_that_never_started_names_the_server(model, ann):
    await ann.command("/righto missing_search for shrews")
    await ann.sees("The missing server is unavailable, so I did not run missing_search")
    assert not model.requests_for("shrews")


async def test_a_call_that_hangs_holds_up_no_one_else_and_is_not_repeated(wiki, ann, bob):
    await ann.command("/righto slow_wait")
    await ann.press(await ann.sees("wait on the slow server", button="Confirm"), "Confirm")
    await until(lambda: "waiting" in wiki.notes)
    await bob.command("/righto time_get_current_time UTC")
    await bob.sees("+00:00")

    await ann.sees("did not answer", "can't tell whether it took effect")
    assert wiki.notes.count("waiting") == 1


async def test_names_are_valid_and_each_leads_to_its_own_tool(tmp_path):
    async with Wiki("sse").served("sse") as old:
        entry = old.entry | {"type": "sse", "users": "me"}
        tools = load_tools(save(tmp_path, {"1 Wiki!": entry, "Get": entry}))
        async with tools.connected():
            await asyncio.gather(tools.ready("me", "mcp1-wiki_x"), tools.ready("me", "get_x"))
            awkward = [each for each in tools if "awkward" in each.description]
            answers = [(await each.run(None, {})).text for each in awkward]

    assert all(re.fullmatch(r"[a-z][a-z0-9_-]{,63}", each.name) for each in awkward)
    assert sorted(answers) == sorted(2 * ["I am getPage", "I am get-page", f"I am {'long' * 20}"])


async def test_each_server_can_be_checked(tmp_path, wiki):
    mine = {"users": "me"}
    cases = {
        "offers save, search": wiki.entry | mine,
        "no one may use it": wiki.entry,
        "no tool named serach": wiki.entry | mine | {"readOnly": "serach"},
        '"headers"': wiki.entry | mine | {"headers": {"Authorization": "Bearer s3cret2"}},
        "can't be reached": mine | {"url": f"http://{HOST}:{free_port()}/mcp?key=s3cret"},
        "can't be started": mine | {"command": "no-such-server"},
        "it stopped": mine | {"command": sys.executable, "args": ["-c", "print('s3cret')"]},
        "did not answer in time": mine | MUTE | {"timeoutSeconds": 0.3},
    }
    servers = {f"s{at}": entry for at, entry in enumerate(cases.values())}
    findings = [each async for each in mcp_servers(save(tmp_path, servers))]

    assert [each.verdict for each in findings] == ["ok"] + ["FAIL"] * 7
    for told, finding in zip(cases, findings, strict=True):
        assert told in finding.text
        assert "s3cret" not in finding.text
