"""Checks Slack, the tools, the services behind them, and the model."""

import asyncio
import json
from collections.abc import AsyncIterator

from righto.agent.guiding import notation
from righto.agent.model import Message, ModelError
from righto.doctor.findings import Finding, fail, note, ok
from righto.runtime import make_model
from righto.settings import NO_MODEL, Settings
from righto.slack.checkup import check_bot, socket_url
from righto.toolbox import load_tools
from righto_tools.calculator import calculate
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial
from righto_tools.mail import check_login
from righto_tools.weather import service

LONDON = service.Place(name="London", latitude=51.5, longitude=-0.13)
RULE = "You are an assistant with tools. Never do a sum yourself: call the tool."
LESSON = [
    Message(role="user", text="What is 2 + 3?"),
    Message(role="assistant", text='calculate("2 + 3")'),
]
QUESTION = "Use the calculate tool to work out 1234 * 5678."


async def slack_bot(settings: Settings) -> AsyncIterator[Finding]:
    yield ok(await check_bot(settings))


async def slack_events(settings: Settings) -> AsyncIterator[Finding]:
    if settings.http:
        yield note(
            f"HTTP mode, on port {settings.port}. Only a request from Slack can prove "
            "SLACK_SIGNING_SECRET: a wrong one is logged as signature_refused."
        )
    else:
        await socket_url(settings, patience=0)
        yield ok("Socket Mode, and Slack accepts SLACK_APP_TOKEN.")


async def tools(settings: Settings) -> AsyncIterator[Finding]:
    loaded = load_tools(settings)
    settings.require_commands(loaded)
    yield ok(f"{len(loaded.tools)} tools load.")


async def email(settings: Settings) -> AsyncIterator[Finding]:
    if settings.for_tools.get("RIGHTO_SMTP_HOST"):
        try:
            await check_login(settings.for_tools)
        except (Refusal, ValueError) as error:
            yield fail(str(error))
        else:
            yield ok("The server at RIGHTO_SMTP_HOST lets Righto in.")


async def weather(settings: Settings) -> AsyncIterator[Finding]:
    me = Trial(settings=settings.for_tools).me()
    lookups = {
        "RIGHTO_GEOCODING_URL": service.search(me, LONDON.name, 1),
        "RIGHTO_WEATHER_URL": service.forecast(me, LONDON, metric=True),
    }
    replies = await asyncio.gather(*lookups.values(), return_exceptions=True)
    await me.web.close()
    key = " Check RIGHTO_WEATHER_API_KEY too." if settings.weather_key else ""
    for setting, reply in zip(lookups, replies, strict=True):
        if reply and not isinstance(reply, Exception):
            yield ok(f"The service at {setting} knows London.")
        else:
            yield fail(
                f"The service at {setting} gives no answer for London. Check the network, and "
                f"that the setting is unset or the endpoint's whole URL.{key}"
            )


async def model(settings: Settings) -> AsyncIterator[Finding]:
    if settings.model.lower() == NO_MODEL:
        yield note("There is none, so only commands, buttons and everyday sentences work.")
    elif not settings.has_model:
        yield fail(
            "OPENAI_API_KEY is not set. Set it, or OPENAI_BASE_URL for a local model, "
            f"or RIGHTO_MODEL={NO_MODEL} to do without one."
        )
    else:
        yield await _ask_for_a_call(settings)


async def _ask_for_a_call(settings: Settings) -> Finding:
    client = make_model(settings)
    try:
        question, tools = Message(role="user", text=QUESTION), {calculate.name: calculate}
        if guided := await client.is_small():
            answer = await client.ask("Answer each message with a call.", [*LESSON, question], [])
            call = notation.read(answer.message.text, tools).calls[0]
        else:
            call = (await client.ask(RULE, [question], [calculate.schema])).message.calls[0]
        if call.name == calculate.name and calculate.validate(json.loads(call.arguments)):
            how = " It is guided, as a small model." if guided else ""
            return ok(f"{settings.model} calls tools, over the {client.api} API.{how}")
    except ModelError as error:
        slow = ", or raise RIGHTO_MODEL_TIMEOUT" if "did not answer" in str(error) else ""
        return fail(f"Asking {settings.model} failed: {error}. Check {error.setting}{slow}.")
    except IndexError, ValueError, TypeError, AttributeError, Refusal:
        pass
    finally:
        await client.close()
    return fail(
        f"{settings.model} answers, but did not call a tool properly. Set RIGHTO_MODEL to one "
        "that can, and turn tool calling on in its server (see docs/models.md)."
    )
