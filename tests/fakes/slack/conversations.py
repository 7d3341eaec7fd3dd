"""Reading conversations, a page at a time."""

from bisect import bisect_left, bisect_right

from tests.fakes.slack.refusals import Invalid, Refused, flag, required

SCOPE_PREFIX = {"channel": "channels", "group": "groups", "im": "im", "mpim": "mpim"}


def scope(channel, action):
    return f"{SCOPE_PREFIX[channel.kind]}:{action}"


def open_dm(slack, args):
    person = slack.find_person(required(args, "users"))
    if person.deleted:
        raise Refused("user_disabled")
    return {"channel": {"id": person.dm.id}}


def info(slack, args):
    return {"channel": _channel(slack, args, "read").as_json()}


def members(slack, args):
    channel = _channel(slack, args, "read")
    page, paging = _page(slack, [*channel.members, *[slack.bot_user] * channel.has_bot], args)
    return {"members": page, **paging}


def history(slack, args):
    channel = _channel(slack, args, "history")
    places, paging = _page(slack, _between(channel.timeline, args)[::-1], args)
    return {"messages": _messages(channel, [channel.timeline[at] for at in places], args), **paging}


def replies(slack, args):
    channel = _channel(slack, args, "history")
    parent = channel.by_ts.get(required(args, "ts"))
    if not parent or parent.ephemeral:
        raise Refused("thread_not_found")
    thread = channel.threads.get(parent.ts, [])
    places, paging = _page(slack, _between(thread, args), args)
    # The parent heads every page, whatever `oldest` says.
    stamps = [parent.ts, *(thread[at] for at in places)]
    return {"messages": _messages(channel, stamps, args), **paging}


def _channel(slack, args, action):
    channel = slack.find_channel(required(args, "channel"))
    slack.need_scope(scope(channel, action))
    if action == "history" and not channel.has_bot:
        raise Refused("not_in_channel")
    return channel


def _between(stamps, args):
    """The positions of the timestamps from `oldest` to `latest`."""
    start, end = bisect_right, bisect_left
    if flag(args, "inclusive"):
        start, end = end, start
    oldest, latest = _bound(args, "oldest", "0"), _bound(args, "latest", "inf")
    return range(start(stamps, oldest, key=float), end(stamps, latest, key=float))


def _bound(args, name, default):
    try:
        return float(args.get(name) or default)
    except ValueError:
        raise Invalid(f"invalid_ts_{name}") from None


def _page(slack, items, args):
    cursor = str(args.get("cursor") or "at0").removeprefix("at")
    if not cursor.isdigit():
        raise Invalid("invalid_cursor")
    start = int(cursor)
    end = start + min(int(args.get("limit") or 100), slack.page_size)
    more = end < len(items)
    paging = {"has_more": more, "response_metadata": {"next_cursor": f"at{end}" if more else ""}}
    return items[start:end], paging


def _messages(channel, stamps, args):
    return [channel.by_ts[ts].as_json(flag(args, "include_all_metadata")) for ts in stamps]
