"""The bot that Righto is compared with: async Bolt on Socket Mode, and openai-agents.

It runs in an environment of its own, from requirements.txt here. It has Righto's advantages where
they are a line of code: uvloop, aiohttp and no cap on connections. It keeps everything in memory,
asks before nothing and reads no time phrase, all of which only makes it faster.

With BASELINE_PREFIX, a JSON file of "system" and "tools", it sends those in place of its own.
"""

import asyncio
import json
import os
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp
import httpx2
import openai
import uvloop
from agents import (
    Agent,
    FunctionTool,
    OpenAIChatCompletionsModel,
    RunContextWrapper,
    Runner,
    function_tool,
    set_tracing_disabled,
)
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp, AsyncSay
from slack_sdk.web.async_client import AsyncWebClient

INSTRUCTIONS = "You are a personal assistant in Slack. Use your tools, and be brief."


@dataclass
class User:
    http: aiohttp.ClientSession
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    history: list[Any] = field(default_factory=list)
    todos: list[str] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)


Context = RunContextWrapper[User]


async def fetch(context: Context, setting: str, **query: str | float) -> Any:
    async with context.context.http.get(os.environ[setting], params=query) as response:
        return await response.json()


async def locate(context: Context, name: str) -> Any:
    return (await fetch(context, "RIGHTO_GEOCODING_URL", name=name, count=1))["results"][0]


@function_tool
async def get_weather(context: Context, location: str) -> str:
    """The current weather in a place."""
    place = await locate(context, location)
    spot = {name: place[name] for name in ("latitude", "longitude")}
    wanted = "temperature_2m,apparent_temperature,weather_code,wind_speed_10m"
    return json.dumps(await fetch(context, "RIGHTO_WEATHER_URL", current=wanted, **spot))


@function_tool
async def get_time(context: Context, location: str) -> str:
    """The time in a place."""
    return datetime.now(ZoneInfo((await locate(context, location))["timezone"])).isoformat()


@function_tool
async def calculate(expression: str) -> str:
    """Multiply two numbers, as in 6 * 7."""
    left, right = expression.split("*")
    return str(float(left) * float(right))


@function_tool
async def add_todo(context: Context, text: str) -> str:
    """Add a to-do."""
    context.context.todos.append(text)
    return f"Added {text}."


@function_tool
async def list_todos(context: Context) -> str:
    """List the to-dos."""
    return "\n".join(context.context.todos) or "There are none."


@function_tool
async def set_reminder(context: Context, text: str, when: str) -> str:
    """Set a reminder."""
    context.context.reminders.append(f"{text}, {when}")
    return f"Set for {when}."


@function_tool
async def list_reminders(context: Context) -> str:
    """List the reminders."""
    return "\n".join(context.context.reminders) or "There are none."


TOOLS = [get_weather, get_time, calculate, add_todo, list_todos, set_reminder, list_reminders]


def described_as(schema: dict[str, Any]) -> FunctionTool:
    async def missing(*_: object) -> str:
        raise NotImplementedError(schema["name"])

    invoke = next((tool.on_invoke_tool for tool in TOOLS if tool.name == schema["name"]), missing)
    return FunctionTool(
        schema["name"],
        schema["description"],
        schema["parameters"],
        invoke,
        strict_json_schema=False,
    )


def make_agent() -> Agent[User]:
    set_tracing_disabled(True)
    limits = httpx2.Limits(max_connections=0, keepalive_expiry=30)
    client = openai.AsyncOpenAI(http_client=openai.DefaultAioHttpClient(limits=limits))
    model = OpenAIChatCompletionsModel(os.environ["RIGHTO_MODEL"], client)
    instructions, tools = INSTRUCTIONS, TOOLS
    if path := os.environ.get("BASELINE_PREFIX"):
        prefix = json.loads(Path(path).read_text("utf-8"))
        instructions, tools = prefix["system"], [described_as(each) for each in prefix["tools"]]
    return Agent(name="assistant", instructions=instructions, model=model, tools=list(tools))


async def main() -> None:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        env, agent = os.environ, make_agent()
        slack = AsyncWebClient(env["SLACK_BOT_TOKEN"], env["SLACK_API_URL"], session=http)
        app = AsyncApp(client=slack)
        users: dict[str, User] = defaultdict(lambda: User(http))
        seen: set[str] = set()

        @app.event("message")
        async def answer(event: dict[str, Any], body: dict[str, Any], say: AsyncSay) -> None:
            if "subtype" in event or body["event_id"] in seen:
                return
            seen.add(body["event_id"])
            user = users[event["user"]]
            async with user.turn:
                said = [*user.history, {"role": "user", "content": event["text"]}]
                result = await Runner.run(agent, said, context=user)
                user.history = result.to_input_list()
                await say(result.final_output)

        await AsyncSocketModeHandler(app, env["SLACK_APP_TOKEN"]).start_async()


if __name__ == "__main__":
    uvloop.run(main())
