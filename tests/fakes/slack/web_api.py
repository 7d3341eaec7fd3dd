"""The HTTP side of the Web API: arguments, tokens, scopes and faults."""

import asyncio
import json

from aiohttp import web

from tests.fakes.loopback import hang, hang_up
from tests.fakes.slack import chat, conversations, files, views
from tests.fakes.slack.refusals import Invalid, Refused, flag, required

# After these, Slack may have done the work. Here it always has, which is the harder case.
AFTER_THE_WORK = ("lost_reply", "internal_error", "fatal_error")


def auth_test(slack, args):
    ids = {"team_id": slack.team_id, "user_id": slack.bot_user, "bot_id": slack.bot_id}
    return {"url": "https://example.slack.com/", "team": "Example", "user": "righto", **ids}


def open_connection(slack, args):
    return {"url": slack.delivery.ticket(args["token"])}


def user_info(slack, args):
    if required(args, "user") == slack.bot_user:
        bot = {"id": slack.bot_user, "team_id": slack.team_id, "name": "righto", "profile": {}}
        return {"user": bot | {"is_bot": True, "deleted": False}}
    return {"user": slack.find_person(args["user"]).as_json(flag(args, "include_locale"))}


# Each method's handler and scope. Those whose scope depends on the conversation check their own.
METHODS = {
    "auth.test": (auth_test, None),
    "apps.connections.open": (open_connection, None),
    "users.info": (user_info, "users:read"),
    "chat.postMessage": (chat.post, "chat:write"),
    "chat.postEphemeral": (chat.post_ephemeral, "chat:write"),
    "chat.update": (chat.update, "chat:write"),
    "chat.delete": (chat.delete, "chat:write"),
    "chat.getPermalink": (chat.permalink, None),
    "agents.sessions.setStatus": (chat.set_status, "chat:write"),
    "conversations.open": (conversations.open_dm, "im:write"),
    "conversations.history": (conversations.history, None),
    "conversations.replies": (conversations.replies, None),
    "conversations.members": (conversations.members, None),
    "conversations.info": (conversations.info, None),
    "views.open": (views.open_form, None),
    "views.update": (views.update_form, None),
    "views.publish": (views.publish, None),
    "files.getUploadURLExternal": (files.start_upload, "files:write"),
    "files.completeUploadExternal": (files.complete_upload, "files:write"),
    "files.info": (files.info, "files:read"),
}


async def call(slack, request):
    method = request.match_info["method"]
    args = dict(request.query)
    if request.content_type == "application/json":
        args |= json.loads(await request.read() or b"{}")
    else:
        args |= await request.post()
    args["token"] = bearer(request) or args.get("token")

    def answer(refusal=None):
        reply = refusal.reply if refusal else _run(slack, method, args)
        headers = {} if slack.scopes is None else {"x-oauth-scopes": ",".join(slack.scopes)}
        return web.json_response(reply, headers=headers)

    about = {args.get(key) for key in ("channel", "channel_id", "user", "user_id", "users")}
    return await with_faults(slack, request, method, about, answer)


def bearer(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def with_faults(slack, request, method, about, answer):
    """`answer()`, unless a fault is due; `answer(refusal)` words an error code."""
    slack.calls[method] += 1
    fault = slack.faults.next(method, about)
    slack.changes.notify()
    if slack.latency:
        await asyncio.sleep(slack.latency)
    match fault:
        case None:
            return answer()
        case asyncio.Event():
            await fault.wait()
            return answer()
        case "hang":
            await hang()
        case "late":
            asyncio.get_running_loop().call_later(slack.lag, answer)
            return hang_up(request)
        case 429:
            headers = {"Retry-After": str(slack.retry_after)}
            return web.json_response(Refused("ratelimited").reply, status=429, headers=headers)
        case int():
            return web.Response(
                status=fault, text="<h1>Server error</h1>", content_type="text/html"
            )
    if fault in AFTER_THE_WORK:
        answer()
    return hang_up(request) if fault == "lost_reply" else answer(Refused(fault))


def _run(slack, method, args):
    try:
        if method not in METHODS:
            raise Invalid("unknown_method")
        handler, scope = METHODS[method]
        _check_token(slack, method, args["token"])
        slack.need_scope(scope)
        return {"ok": True, **handler(slack, _decoded(args))}
    except Refused as refusal:
        slack.note(method, refusal)
        return refusal.reply


def _check_token(slack, method, token):
    if not token:
        raise Refused("not_authed")
    is_app = token in slack.app_tokens
    if not is_app and token != slack.bot_token:
        raise Refused("invalid_auth")
    if is_app != (method == "apps.connections.open"):
        raise Refused("not_allowed_token_type")


def _decoded(args):
    for name in ("blocks", "view", "metadata", "files"):
        if isinstance(args.get(name), str):
            try:
                args[name] = json.loads(args[name])
            except ValueError:
                raise Invalid("invalid_arguments", f"{name} is not JSON") from None
    return args
