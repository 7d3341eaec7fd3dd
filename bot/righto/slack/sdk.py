"""Bolt and Slack's SDK, loaded without their block builders, OAuth stores and web server."""

import aiohttp  # noqa: F401  # First, so that only its web server is left to put off.

from righto.deferring import deferring

with deferring(
    "aiohttp",
    "slack_bolt.oauth",
    "slack_bolt.workflows",
    "slack_sdk.models",
    "slack_sdk.oauth",
    "slack_sdk.web.legacy",
):
    from slack_bolt import BoltResponse
    from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
    from slack_bolt.async_app import AsyncAck, AsyncApp
    from slack_bolt.authorization import AuthorizeResult
    from slack_sdk.signature import SignatureVerifier
    from slack_sdk.socket_mode.aiohttp import SocketModeClient
    from slack_sdk.socket_mode.request import SocketModeRequest
    from slack_sdk.web.async_client import AsyncWebClient

__all__ = [
    "AsyncAck",
    "AsyncApp",
    "AsyncSocketModeHandler",
    "AsyncWebClient",
    "AuthorizeResult",
    "BoltResponse",
    "SignatureVerifier",
    "SocketModeClient",
    "SocketModeRequest",
]
