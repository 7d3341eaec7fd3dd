"""HTTP mode, health, metrics and logs, through the real process."""

import hashlib
import hmac
import json
import re
import time

import pytest_asyncio

from tests.fakes.loopback import HOST, free_port
from tests.fakes.model import fails, says
from tests.fakes.redis import RedisServer
from tests.fakes.slack import FakeSlack
from tests.fakes.worker import Worker
from tests.office import QUICK, Office
from tests.operate.program import answers, fetch

PASSWORD = "hunter2-of-redis"
CHALLENGE = json.dumps({"type": "url_verification", "challenge": "open-sesame"}).encode()
PLUGIN = '''
import gc
from righto.scheduler import Scheduler
from righto_tools.kit import Reply, tool

@tool(read_only=True, commands=["crash {words}"])
async def crash(words: str) -> Reply:
    """Fail, quoting what was typed."""
    raise RuntimeError(words)

@tool(read_only=True, commands=["scheduler {verb}"])
async def work_scheduler(verb: str) -> Reply:
    """Stop or start the scheduler, as nothing outside the process can."""
    gc.unfreeze()
    getattr(next(each for each in gc.get_objects() if type(each) is Scheduler), verb)()
    return Reply(text="As you say.")
'''


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    async with Office(redis=lambda: RedisServer(requirepass=PASSWORD), workers=0) as office:
        port, watch = free_port(), free_port()
        office.public, office.private = f"http://{HOST}:{port}", f"http://{HOST}:{watch}"
        office.process = worker = Worker(
            office.slack,
            office.redis.url,
            office.model,
            **QUICK,
            SLACK_APP_TOKEN=None,
            SLACK_API_URL=office.slack.api_url.rstrip("/"),
            SLACK_SIGNING_SECRET=FakeSlack.signing_secret,
            PORT=port,
            RIGHTO_HOST=HOST,
            RIGHTO_HEALTH_PORT=watch,
            RIGHTO_TOOLS="trouble",
        )
        (worker.folder / "trouble.py").write_text(PLUGIN)
        try:
            await worker.start(wait=False)
            await answers(f"{office.private}/healthz", 200)
            await office.slack.deliver_to(f"{office.public}/slack/events")
            yield office
        finally:
            await worker.close()


def signed(body, secret=FakeSlack.signing_secret, ago=0):
    at = str(int(time.time() - ago))
    digest = hmac.new(secret.encode(), f"v0:{at}:".encode() + body, hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": at, "X-Slack-Signature": f"v0={digest}"}


async def post(office, body, headers):
    headers = {"Content-Type": "application/json"} | headers
    return await fetch(f"{office.public}/slack/events", "POST", data=body, headers=headers)


async def test_slack_verifies_the_url(office):
    status, body = await post(office, CHALLENGE, signed(CHALLENGE))

    assert (status, json.loads(body)) == (200, {"challenge": "open-sesame"})


async def test_what_slack_did_not_just_sign_is_refused(office):
    good = signed(CHALLENGE)
    for body, headers in (
        (CHALLENGE, {}),
        (CHALLENGE, signed(CHALLENGE, secret="another app's")),
        (CHALLENGE, signed(CHALLENGE, ago=600)),
        (CHALLENGE, signed(CHALLENGE, ago=-600)),
        (CHALLENGE, good | {"X-Slack-Request-Timestamp": "yesterday"}),
        (CHALLENGE, good | {"X-Slack-Signature": "v0=é"}),
        (CHALLENGE.replace(b"open", b"shut"), good),
        (b"{not json", good),
        (b"\xff\xfe", good),
    ):
        assert await post(office, body, headers) == (401, "")
    assert "signature_refused" in office.process.output


async def test_messages_presses_commands_and_forms_all_arrive(slack, ann):
    asked = await ann.say("add oat milk to my list")
    slack.redeliver(asked)
    await ann.press(await ann.sees("oat milk", button="Confirm"), "Confirm")
    await ann.sees("Added", "oat milk")

    await ann.command("/remindme in 1 second to stretch")
    await ann.press(await ann.sees("stretch", button="Done"), "Snooze…")
    form = await ann.form()
    assert (await ann.submit(form, when="gibberish"))["response_action"] == "errors"
    assert await ann.submit(form, when="in 3 days") == {}
    await ann.sees("Snoozed", "stretch")

    await ann.command("/todo")
    assert (await ann.sees("#1 oat milk")).text.count("oat milk") == 1


async def test_metrics_count_latency_lateness_depth_and_tokens_on_their_own_port(
    office, model, ann
):
    model.on("a joke", says("Knock knock.", tokens=77))
    await ann.say("tell me a joke")
    await ann.sees("Knock knock")
    await ann.command("/remindme in 1 second to laugh")
    await ann.sees("laugh", button="Done")

    metrics = await answers(f"{office.private}/metrics", 200, "lateness_seconds_count")

    for name in ('request_seconds_count{kind="say"}', "model_tokens_total"):
        assert float(re.search(rf"(?m)^righto_{name} (.*)", metrics)[1]) > 0
    assert "lateness_seconds_count 0.0" not in metrics
    assert 'righto_queue_depth{queue="say"} 0.0' in metrics
    assert (await fetch(f"{office.public}/metrics"))[0] == 404


async def test_logs_are_json_with_no_secret_and_nothing_that_was_typed(office, slack, model, ann):
    slack.fail("chat.postMessage", 500, to=ann)
    model.on("my diagnosis", fails(500))
    await ann.say("explain my diagnosis")
    await ann.sees()
    await ann.command("/crash my diagnosis")
    await ann.sees(where=ann.dm)
    await slack.until(lambda: "RuntimeError" in office.process.output)

    output = office.process.output
    events = {json.loads(line)["event"] for line in output.splitlines()}
    assert events >= {"started", "post_retried", "model_failed"}
    for hidden in ("diagnosis", PASSWORD, slack.bot_token, slack.signing_secret, "sk-fake"):
        assert hidden not in output


async def test_without_redis_health_fails_and_an_event_is_left_for_slack_to_retry(office, ann):
    office.redis.kill()
    await answers(f"{office.public}/healthz", 503, '"redis": false')
    await ann.say("what is 6 * 7?")
    await answers(f"{office.private}/metrics", 200)

    office.redis.start()

    await answers(f"{office.public}/healthz", 200)
    await ann.sees("42")
    assert PASSWORD not in office.process.output


async def test_health_follows_the_scheduler_and_sigterm_exits_cleanly(office, ann):
    await ann.command("/scheduler stop")
    await answers(f"{office.private}/healthz", 503, '"scheduler": false')
    await ann.command("/scheduler start")
    await answers(f"{office.private}/healthz", 200)

    assert await office.process.stop() == 0


async def test_health_follows_the_socket(office):
    url = f"http://{HOST}:{(port := free_port())}/healthz"
    async with (
        FakeSlack() as slack,
        Worker(slack, office.redis.url, RIGHTO_HEALTH_PORT=port, RIGHTO_HOST=HOST),
    ):
        assert json.loads(await answers(url, 200))["slack"]
        with slack.down():
            await answers(url, 503, '"slack": false')
