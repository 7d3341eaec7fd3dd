"""Looking at what Redis holds, and making tomorrow come sooner."""

import asyncio
import json
from datetime import datetime
from zoneinfo import ZoneInfo

from righto.store.keys import Keys


def records(office, person, kind):
    stored = office.redis.client.hgetall(Keys(office.slack.team_id).records(person.id, kind))
    return {key: json.loads(value) for key, value in stored.items()}


async def eventually(condition):
    """For what changes in Redis alone, where no fake would notice."""
    async with asyncio.timeout(15):
        while not condition():
            await asyncio.sleep(0.02)


def hasten(office, person, number="1"):
    """Makes a reminder's next occurrence now."""
    keys, redis = Keys(office.slack.team_id), office.redis.client
    now = datetime.now(ZoneInfo(person.tz))
    record = records(office, person, "reminder")[number]
    record["due"] = record["wake_at"] = now.isoformat()
    redis.hset(keys.records(person.id, "reminder"), number, json.dumps(record))
    for member in redis.zrange(keys.due, 0, -1):
        job = json.loads(json.loads(member)[2])
        if (job["person"], job.get("kind"), job.get("key")) == (person.id, "reminder", number):
            redis.zadd(keys.due, {member: now.timestamp()})
