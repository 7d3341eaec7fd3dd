"""The Procfile really starts, and every host is given a lasting Redis and time to stop."""

import json
import os
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
import yaml

from righto.settings import Settings
from tests.fakes.loopback import HOST, free_port
from tests.fakes.redis import RedisServer
from tests.fakes.slack import FakeSlack
from tests.fakes.worker import Worker
from tests.operate.program import ROOT, fetch

WINDING_UP = 5  # Seconds that a stop may take beyond its grace.


def read(name):
    parse = {".json": json.loads, ".yaml": yaml.safe_load, ".toml": tomllib.loads}
    return parse[Path(name).suffix]((ROOT / name).read_text())


def dependencies_only(folder):
    """Like a buildpack's Python: it has the libraries, but Righto itself is not installed."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    for each in Path(sysconfig.get_path("purelib")).iterdir():
        if "righto" not in each.name:
            (packages / each.name).symlink_to(each)
    return folder / "bin"


async def test_honcho_runs_the_procfile_which_serves_listens_nowhere_and_stops_cleanly(tmp_path):
    path = f"{dependencies_only(tmp_path / 'python')}{os.pathsep}{os.defpath}"
    with RedisServer() as redis:
        async with FakeSlack() as slack:
            worker = Worker(slack, redis.url, PATH=path, PORT=(port := free_port()))
            worker.command = (sys.executable, "-m", "honcho", "start")
            for name in ("Procfile", "bot", "tools"):
                (worker.folder / name).symlink_to(ROOT / name)
            try:
                await worker.start()
                ann = slack.person("Ann")
                await ann.command("/todo add oat milk")
                await ann.sees("Added", "oat milk")
                assert await fetch(f"http://{HOST}:{port}/healthz") == (None, "")
            finally:
                await worker.stop()
                await worker.close()

    assert '"event": "stopped"' in worker.output


def heroku():
    app = read("app.json")
    (redis,) = app["addons"]
    assert app["formation"]["worker"]["quantity"] == 1
    assert "premium" in redis["plan"] and redis["options"]["maxmemory_policy"] == "noeviction"
    assert "NOT check" in app["env"]["RIGHTO_REDIS_OPTIONS"]["description"]
    return {name: each.get("value", "") for name, each in app["env"].items()}, 30


def render():
    worker, redis = read("render.yaml")["services"]
    given = {each["key"]: each for each in worker["envVars"]}
    assert (ROOT / worker["dockerfilePath"]).is_file()
    assert given["REDIS_URL"]["fromService"]["name"] == redis["name"]
    assert redis["plan"] != "free" and redis["maxmemoryPolicy"] == "noeviction"
    assert redis["ipAllowList"] == []
    return {k: each.get("value", "") for k, each in given.items()}, worker[
        "maxShutdownDelaySeconds"
    ]


def fly():
    app, redis = read("deploy/fly.toml"), read("deploy/fly-redis.toml")
    assert app["kill_signal"] == "SIGTERM"
    assert app["checks"]["health"]["port"] == int(app["env"]["RIGHTO_HEALTH_PORT"])
    assert all(word in redis["processes"]["app"] for word in ("appendonly yes", "noeviction"))
    assert redis["mounts"]["destination"] == "/data"
    return app["env"], app["kill_timeout"]


def compose():
    app, redis = read("deploy/compose.yaml")["services"].values()
    assert all(word in redis["command"] for word in ("appendonly yes", "noeviction"))
    assert redis["volumes"] == ["data:/data"] and "ports" not in redis
    return app["environment"], int(app["stop_grace_period"].removesuffix("s"))


@pytest.mark.parametrize("host", [heroku, render, fly, compose])
def test_a_host_keeps_the_data_and_waits_for_the_worker_to_stop(host):
    environment, killed_after = host()

    assert set(environment) <= {*Settings.names(), "PYTHONPATH"}
    assert Settings.load({}).grace < Settings.load(environment).grace < killed_after - WINDING_UP


def test_the_image_is_not_root_and_copies_only_what_exists_and_is_let_in():
    steps = [line.split() for line in (ROOT / "deploy/Dockerfile").read_text().splitlines() if line]
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    let_in = {path.name for rule in rules if rule[0] == "!" for path in ROOT.glob(rule[1:])}
    copied = {name for s in steps if s[0] == "COPY" and s[1][0] != "-" for name in s[1:-1]}

    assert ["USER", "10001"] in steps
    assert "*" in rules and copied == let_in
