"""Posting, changing and deleting messages."""

from tests.fakes.slack.blocks import check_message, with_ids
from tests.fakes.slack.refusals import Invalid, Refused, flag, required
from tests.fakes.slack.surfaces import Message

TEXT_LIMIT = 40_000
UPDATE_TEXT_LIMIT = 4_000


def content(slack, args):
    """The checked fields of a message, from the arguments of a request."""
    text, blocks = args.get("text") or "", args.get("blocks") or []
    if args.get("markdown_text"):
        if text or blocks:
            raise Invalid("markdown_text_conflict")
        text, blocks = args["markdown_text"], [{"type": "markdown", "text": args["markdown_text"]}]
    check_message(blocks)
    if not text.strip():
        if not blocks:
            raise Invalid("no_text")
        slack.violations.append("a message has no fallback text for notifications")
    if len(text) > TEXT_LIMIT:
        slack.violations.append(f"a text of {len(text)} characters was cut")
    link_names = flag(args, "link_names") or args.get("parse") == "full"
    fields = {"fallback": text[:TEXT_LIMIT], "blocks": with_ids(blocks), "link_names": link_names}
    match args.get("metadata"):
        case None:
            return fields
        case {"event_type": str(), "event_payload": dict()} as metadata:
            return fields | {"metadata": metadata}
    raise Invalid("invalid_metadata_format")


def send(slack, channel, args, only_for=None, **fields):
    """Put a message from the bot into a conversation."""
    fields = fields or content(slack, args)
    # Slack posts outside the thread when there is no such parent.
    parent = channel.by_ts.get(args.get("thread_ts"))
    message = Message(
        channel,
        slack.new_ts(),
        slack.bot_user,
        thread=parent.thread or parent.ts if parent and not parent.ephemeral else None,
        only_for=only_for,
        previews=flag(args, "unfurl_links", True) or flag(args, "unfurl_media", True),
        **fields,
    )
    channel.add(message)
    if slack.echo and not only_for:
        slack.delivery.message_event(channel, message.as_json())
    return message


def writable(channel):
    if not channel.has_bot:
        raise Refused("not_in_channel")
    if channel.archived:
        raise Refused("is_archived")
    if channel.refusal:
        raise Refused(channel.refusal)
    return channel


def post(slack, args):
    person = slack.people.get(required(args, "channel"))
    channel = person.dm if person else slack.find_channel(args["channel"])
    message = send(slack, writable(channel), args)
    return {"channel": channel.id, "ts": message.ts, "message": message.as_json()}


def post_ephemeral(slack, args):
    channel = writable(slack.find_channel(required(args, "channel")))
    person = channel.members.get(required(args, "user"))
    if not person or person.deleted:
        raise Refused("user_not_in_channel")
    return {"message_ts": send(slack, channel, args, only_for=person).ts}


def _find(slack, args, name="ts"):
    message = slack.find_channel(required(args, "channel")).by_ts.get(required(args, name))
    if not message:
        raise Refused("message_not_found")
    if message.ephemeral:
        raise Invalid("message_not_found", "the Web API cannot reach an ephemeral message")
    return message


def update(slack, args):
    old = _find(slack, args)
    if not old.from_bot:
        raise Invalid("cant_update_message")
    if len(args.get("text") or "") > UPDATE_TEXT_LIMIT:
        raise Invalid("msg_too_long", f"an update's text has {len(args['text'])} characters")
    new = writable(old.channel).change(old, **content(slack, args))
    if slack.echo:
        slack.delivery.change_event(old, new)
    return {"channel": new.channel.id, "ts": new.ts, "text": new.fallback, "message": new.as_json()}


def delete(slack, args):
    message = _find(slack, args)
    if not message.from_bot:
        raise Invalid("cant_delete_message")
    message.channel.remove(message)
    if slack.echo:
        gone = {"subtype": "message_deleted", "hidden": True, "deleted_ts": message.ts}
        slack.delivery.message_event(message.channel, gone | {"ts": slack.new_ts()})
    return {"channel": message.channel.id, "ts": message.ts}


def permalink(slack, args):
    message = _find(slack, args, "message_ts")
    channel = message.channel.id
    link = f"https://example.slack.com/archives/{channel}/p{message.ts.replace('.', '')}"
    in_thread = f"?thread_ts={message.thread}&cid={channel}" if message.thread else ""
    return {"channel": channel, "permalink": link + in_thread}


def set_status(slack, args):
    channel = slack.find_channel(required(args, "channel_id"))
    if args.get("status") not in ("processing", "active", "suspended", "closed"):
        raise Invalid("invalid_arguments", f"no such status: {args.get('status')}")
    if required(args, "thread_ts") not in channel.by_ts:
        raise Refused("thread_not_found")
    slack.statuses[args["thread_ts"]].append(args["status"])
    return {}
