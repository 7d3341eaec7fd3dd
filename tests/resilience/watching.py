"""Waiting on what happens inside Redis and the workers, where no fake would notice."""

import json
import re

from righto.store import Queue
from righto.store.keys import LASTING, Keys
from tests.stored import eventually, records


async def trust(person):
    """Presses Always allow for to-dos, which leaves one named "practice"."""
    await person.say("add practice to my list")
    await person.press(await person.sees("practice", button="Always allow"), "Always allow")
    await person.sees("won't ask again")


def todos(office, person):
    stored = records(office, person, "todo")
    return [stored[key]["text"] for key in sorted(stored, key=int)]


def showing(person, words):
    return [message for message in person.seen if words in message.text]


async def idle(office):
    keys = Keys(office.slack.team_id)

    def empty():
        with office.redis.client.pipeline() as at_once:
            for queue in Queue:
                at_once.xlen(keys.queue(queue))
            return not any(at_once.execute())

    await eventually(empty)


async def second_look(office):
    """Brings forward the later look for copies, and waits for it."""
    await idle(office)
    redis, due = office.redis.client, Keys(office.slack.team_id).due
    looks = [m for m in redis.zrange(due, 0, -1) if json.loads(json.loads(m)[2]).get("recheck")]
    redis.zadd(due, dict.fromkeys(looks, 0), xx=True)
    await eventually(lambda: not redis.zcount(due, 0, 0))
    await idle(office)


def stray_keys(client, workspace):
    """Those without the workspace's hash tag, and those that last without being listed."""
    prefix = re.escape(f"righto:{{{workspace}}}:")
    return [
        key
        for key in client.scan_iter()
        if not re.match(prefix, key)
        or (client.ttl(key) == -1 and not re.fullmatch(f"{prefix}(?:{'|'.join(LASTING)})", key))
    ]
