"""The Slack app's manifest, derived from the registry."""

import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from righto.settings import Settings
from righto_tools.help import FIRST_TRIES, usages
from righto_tools.kit import Registry, button

EVENTS_PATH = "/slack/events"
SHORTCUTS = {
    "remind_about_this": button("Remind me about this", "set_reminder", ask=("when", "text")),
    "add_to_todos": button("Add to my to-dos", "add_todo"),
}
SCOPES = {
    "app_mentions:read": "hearing mentions",
    "channels:history": "following and reading threads, and finding its own posts",
    "channels:read": "checking who is in a channel",
    "chat:write": "answering",
    "commands": "slash commands and shortcuts",
    "files:read": "import",
    "files:write": "export",
    "groups:history": "threads in private channels",
    "groups:read": "checking who is in a private channel",
    "im:history": "hearing DMs, and finding its own posts",
    "im:write": "opening DMs",
    "mpim:history": "threads in group DMs",
    "mpim:read": "checking who is in a group DM",
    "users:read": "names and time zones",
}
EVENTS = [
    "app_home_opened",
    "app_mention",
    "message.channels",
    "message.groups",
    "message.im",
    "message.mpim",
    "user_change",
]
DESCRIPTION = "Your to-dos, reminders, weather, time and sums. It asks first, and keeps its word."
EVERYDAY = ("list_", "complete_")


def scopes(settings: Settings) -> dict[str, str]:
    return SCOPES | ({"assistant:write": "the agent view"} if settings.agent_view else {})


def manifest(tools: Registry, settings: Settings) -> dict[str, Any]:
    """For Socket Mode, or for HTTP if the app has a public URL."""
    url = settings.public_url and settings.public_url.rstrip("/") + EVENTS_PATH
    request_url = {"request_url": url} if url else {}
    features: dict[str, Any] = {
        "bot_user": {"display_name": "Righto", "always_online": True},
        "app_home": {
            "home_tab_enabled": True,
            "messages_tab_enabled": True,
            "messages_tab_read_only_enabled": False,
        },
        "slash_commands": [
            _command(tools, name, settings.renamed.get(name, name)) | ({"url": url} if url else {})
            for name in dict.fromkeys(usage.split()[0] for usage in usages(tools))
        ],
        "shortcuts": [
            {
                "name": each.label,
                "type": "message",
                "callback_id": id,
                "description": f"{each.label}, with a link back",
            }
            for id, each in SHORTCUTS.items()
        ],
    }
    if settings.agent_view:
        tries = [tools.tools[name] for name in FIRST_TRIES[:4]]
        features["agent_view"] = {
            "agent_description": DESCRIPTION,
            "suggested_prompts": [
                {"title": each.title.capitalize(), "message": _sentence(each.examples)}
                for each in tries
            ],
        }
    return {
        "display_information": {"name": "Righto", "description": DESCRIPTION},
        "features": features,
        "oauth_config": {"scopes": {"bot": sorted(scopes(settings))}},
        "settings": {
            "event_subscriptions": {"bot_events": EVENTS, **request_url},
            "interactivity": {"is_enabled": True, **request_url},
            "socket_mode_enabled": not url,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }


def creation_link(app: dict[str, Any]) -> str:
    packed = quote(json.dumps(app, separators=(",", ":")), safe="")
    return f"https://api.slack.com/apps?new_app=1&manifest_json={packed}"


def _command(tools: Registry, name: str, given: str) -> dict[str, Any]:
    """Its main use describes it, and the hint goes on to listing and finishing."""
    owners = [t for t in tools if any(c.usage.split()[0] == name for c in t.commands)]
    owners.sort(
        key=lambda t: (t.name not in FIRST_TRIES, not t.name.startswith(EVERYDAY), not t.read_only)
    )
    ways = [usages([each], name)[0].partition(" ")[2] for each in owners]
    anything = name == "righto"
    return {
        "command": f"/{given}",
        "description": "Ask Righto anything" if anything else owners[0].description[:100],
        "usage_hint": "anything, or help" if anything else " | ".join(filter(None, ways[:3]))[:100],
        "should_escape": True,
    }


def _sentence(examples: Sequence[str]) -> str:
    return next(each for each in examples if not each.startswith("/"))
