"""The fake Slack against Slack's own clients, so that other tests can rely on it."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from tests.fakes.loopback import HOST
from tests.fakes.redis import RedisServer
from tests.fakes.slack import FakeSlack


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, verbatim=True, **more):
    return {
        "type": "section",
        "text": {"type": "mrkdwn", "text": text, "verbatim": verbatim},
    } | more


def actions(*labels, value="1"):
    buttons = [{"type": "button", "text": plain(x), "action_id": x, "value": value} for x in labels]
    return {"type": "actions", "elements": buttons}


def row(text):
    options = [{"text": plain("Edit"), "value": text}]
    return section(text, accessory={"type": "overflow", "action_id": "menu", "options": options})


def small_app(slack, client):
    app = AsyncApp(client=client, signing_secret=slack.signing_secret, process_before_response=True)

    @app.event("message")
    async def echo(event, say):
        if event["channel_type"] == "im" and "text" in event:
            await say(text="Sure?", blocks=[section(event["text"]), actions("Confirm")])

    @app.event("app_mention")
    async def greet(event, say):
        await say(f"Hello <@{event['user']}>", thread_ts=event["ts"])

    @app.event("app_home_opened")
    async def home(event, client):
        view = {"type": "home", "blocks": [row("milk"), row("eggs")]}
        await client.views_publish(user_id=event["user"], view=view)

    @app.command("/todo")
    @app.action("Confirm")
    @app.message_shortcut("save")
    async def answer(ack, body, respond):
        await ack()
        await respond(f"Done {body.get('text', '')}")

    @app.action("menu")
    async def edit(ack, action, body, client):
        await ack()
        box = {"type": "plain_text_input", "initial_value": action["selected_option"]["value"]}
        field = {"type": "input", "block_id": "text", "label": plain("Text"), "element": box}
        form = {"type": "modal", "callback_id": "edit", "blocks": [field]}
        form |= {"title": plain("Edit"), "submit": plain("Save")}
        await client.views_open(trigger_id=body["trigger_id"], view=form)

    @app.view("edit")
    async def save(ack, view):
        (state,) = view["state"]["values"]["text"].values()
        await ack(response_action="errors", errors={"text": f"No {state['value']}"})

    return app


@pytest.fixture
async def slack():
    async with FakeSlack() as slack:
        yield slack


@pytest.fixture
def client(slack):
    return AsyncWebClient(slack.bot_token, base_url=slack.api_url, retry_handlers=[])


@pytest.fixture
async def socket(slack, client):
    handler = AsyncSocketModeHandler(small_app(slack, client), slack.app_token)
    yield handler
    await handler.close_async()


@pytest.fixture(params=["socket", "http"])
async def bot(request, slack, client, socket):
    runner = web.AppRunner(small_app(slack, client).web_app("/events"))
    await runner.setup()
    if request.param == "socket":
        await socket.connect_async()
        await slack.connected()
    else:
        await web.TCPSite(runner, HOST, 0).start()
        await slack.deliver_to(f"http://{HOST}:{runner.addresses[0][1]}/events")
    yield
    await slack.acked()
    await runner.cleanup()
    assert slack.violations == slack.dropped == []


async def error_of(call):
    with pytest.raises(SlackApiError) as raised:
        await call
    return raised.value.response["error"]


async def test_a_bolt_app_holds_a_conversation(slack, bot):
    ann, bob = slack.person("Ann"), slack.person("Bob")
    general = slack.channel("general", members=[ann, bob])

    await ann.say("1 < 2 <!channel>")
    card = await ann.sees("1 < 2 <!channel>", button="Confirm")
    assert (card.channel, card.notifies) == (ann.dm, set())
    await ann.press(card, "Confirm")
    assert (await ann.sees("done")).ts == card.ts
    assert (card.buttons, card.now.buttons) == (["Confirm"], [])

    asked = await ann.mention(general, "hi")
    hello = await bob.sees("hello")
    assert (hello.thread, hello.notifies, hello.public) == (asked.ts, {ann.id}, True)

    await ann.command("/todo add milk", general)
    assert (await ann.sees("Done add milk")).ephemeral
    await ann.shortcut("save", asked)
    await ann.sees("Done", where=general)
    assert bob.seen == general.messages == [hello]

    await ann.open_home()
    await ann.press(await ann.home_shows("milk"), "Edit", row="eggs")
    form = await ann.form()
    assert form.fields == {"text": "eggs"}
    assert (await ann.submit(form, text="ham"))["errors"] == {"text": "No ham"}


async def test_events_wait_for_a_socket_and_outlive_it(slack, socket):
    ann = slack.person("Ann")
    first = await ann.say("early")
    await socket.connect_async()
    await ann.sees("early")
    slack.redeliver(first)
    await ann.sees("early")

    slack.go_silent()
    await ann.say("late")
    await slack.disconnect()
    await ann.sees("late")
    with pytest.raises(AssertionError, match=r"(?s)never saw.*read.*late"):
        await ann.sees("late", timeout=0)


@pytest.mark.parametrize(
    ("blocks", "error"),
    [
        ([section("")], "invalid_blocks"),
        ([section("x" * 3001)], "invalid_blocks"),
        ([section("x")] * 51, "invalid_blocks"),
        ([section("x", block_id="same")] * 2, "invalid_blocks"),
        ([section("x", colour="red")], "invalid_blocks"),
        ([actions("Yes", "Yes")], "invalid_blocks"),
        ([actions("Yes", value="x" * 2001)], "invalid_blocks"),
        ([row("x" * 151)], "invalid_blocks"),
        ([section("x" * 3000)] * 5, "msg_blocks_too_long"),
    ],
)
async def test_invalid_blocks_are_refused_and_recorded(slack, client, blocks, error):
    ann = slack.person("Ann")
    assert await error_of(client.chat_postMessage(channel=ann.id, text="x", blocks=blocks)) == error
    assert (len(slack.violations), ann.seen) == (1, [])


async def test_broadcasts_and_previews_are_noticed(slack, client):
    ann = slack.person("Ann")
    text = "@here https://example.com"
    await client.chat_postMessage(channel=ann.id, text="x", blocks=[section(text, verbatim=False)])
    quiet = {"unfurl_links": False, "unfurl_media": False}
    await client.chat_postMessage(channel=ann.id, text=text, blocks=[section(text)], **quiet)
    assert [(m.notifies, m.unfurls) for m in ann.seen] == [({"here"}, True), (set(), False)]


async def test_a_post_whose_reply_was_lost_is_in_the_history(slack, client):
    ann = slack.person("Ann")
    old = await ann.say("old", ago=60)
    metadata = {"event_type": "post", "event_payload": {"id": "7"}}
    slack.fail("chat.postMessage", 429)
    slack.fail("chat.postMessage", "lost_reply", to=ann)
    assert await error_of(client.chat_postMessage(channel=ann.id, text="no")) == "ratelimited"
    with pytest.raises(aiohttp.ClientError):
        await client.chat_postMessage(channel=ann.id, text="one", metadata=metadata)
    await client.chat_postMessage(channel=ann.id, text="two")
    await client.chat_postMessage(channel=ann.id, text="reply", thread_ts=old.ts)

    pages = await client.conversations_history(
        channel=ann.dm.id, oldest=old.ts, limit=1, include_all_metadata=True
    )
    found = [(m["text"], m.get("metadata")) async for page in pages for m in page["messages"]]
    assert found == [("two", None), ("one", metadata)]
    thread = await client.conversations_replies(channel=ann.dm.id, ts=old.ts)
    assert [message["text"] for message in thread["messages"]] == ["old", "reply"]


async def test_trouble_comes_and_goes(slack, client):
    ann, old = slack.person("Ann", tz="Asia/Kolkata"), slack.channel("old")
    with slack.down(), pytest.raises(aiohttp.ClientError):
        await client.auth_test()
    user = (await client.users_info(user=ann.id, include_locale=True))["user"]
    assert (user["tz_offset"], user["locale"]) == (19800, "en-US")

    slack.fail("chat.postMessage", release := asyncio.Event())
    held = asyncio.create_task(client.chat_postMessage(channel=ann.id, text="held"))
    await slack.until(lambda: slack.calls["chat.postMessage"])
    assert ann.seen == []
    release.set()
    await client.chat_delete(channel=ann.dm.id, ts=(await held)["ts"])
    assert (ann.seen, len(ann.shown)) == ([], 1)

    old.archive()
    assert await error_of(client.chat_postMessage(channel=old.id, text="x")) == "is_archived"
    slack.scopes = ["chat:write"]
    assert await error_of(client.users_info(user=ann.id)) == "missing_scope"
    assert (await client.auth_test()).headers["x-oauth-scopes"] == "chat:write"
    assert await error_of(client.auth_test(token="xoxb-wrong")) == "invalid_auth"


async def test_a_response_url_works_five_times(slack, socket):
    await socket.connect_async()
    await slack.connected()
    await slack.person("Ann").command("/todo list")
    (answers,) = slack.response_urls.values()
    webhook = AsyncWebhookClient(answers.url)
    assert [(await webhook.send(text="x")).body for _ in range(5)] == ["ok"] * 4 + ["used_url"]


async def test_files_go_both_ways(slack, client):
    ann = slack.person("Ann")
    await client.files_upload_v2(channel=ann.dm.id, filename="a.csv", content="é,b")
    assert (await ann.sees()).files[0].content == "é,b".encode()

    sent = await ann.say("import this", files={"b.txt": b"milk"})
    url = (await client.files_info(file=sent.files[0].id))["file"]["url_private_download"]
    async with aiohttp.ClientSession() as http:
        signed_in = await http.get(url, headers={"Authorization": f"Bearer {slack.bot_token}"})
        assert await signed_in.read() == b"milk"
        assert "Sign in" in await (await http.get(url)).text()


def test_redis_keeps_its_data_across_a_kill():
    with RedisServer(appendfsync="always") as server:
        server.client.set("kept", "yes")
        assert server.restart().client.get("kept") == "yes"
