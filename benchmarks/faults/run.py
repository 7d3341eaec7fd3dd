"""Sets the scene, lets the traffic and the trouble run, and gathers the evidence."""

import asyncio
import json
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

from benchmarks.faults.judge import Sighting, judge
from benchmarks.faults.traffic import BURSTS, Traffic
from benchmarks.faults.trouble import Trouble
from righto.assistant.drafts import WORKING
from righto.store import Queue
from righto.store.keys import Keys
from tests.fakes.redis import RedisServer
from tests.office import Office

SOON = 3600


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    workers: int = 3
    people: int = 200
    reminders: int = 10_000
    messages: int = 2_000
    seconds: float = 240  # over which the traffic is spread
    calm: float = 30  # the longest that a worker is left alone
    lease: float = 3
    patience: float = 300  # for what is outstanding when the traffic ends


async def run(plan):
    """The verdict, and figures about the run."""
    began = time.monotonic()
    redis = partial(RedisServer, appendfsync="always")
    async with Office(redis, plan.workers, RIGHTO_LEASE_SECONDS=str(plan.lease)) as office:
        slack = office.slack
        slack.latency, slack.lag = 0.02, plan.lease / 2
        slack.retry_delays = (0, *[2 * plan.lease] * 24)
        traffic, trouble = Traffic(office, plan), Trouble(office, plan)
        await traffic.prepare()
        async with trouble.going_on():
            people = asyncio.create_task(traffic.run())
            await asyncio.wait([people], timeout=1.25 * plan.seconds)
            await asyncio.sleep(plan.seconds / BURSTS + 2)  # until the last reminders are due
        settled = await _settles(office, people, plan.patience)
        people.cancel()
        verdict = judge(traffic.promises, _sightings(slack), _records(office))
        if not settled:
            verdict.lost.append("work was still waiting at the end")
        figures = {
            "duplicates_deleted": _duplicates_deleted(slack),
            "traffic": dict(sorted(traffic.counts.items())),
            "faults": dict(trouble.counts)
            | {f"Slack {k}": n for k, n in slack.faults.happened.items()},
            "calls_that_slack_refused": Counter(slack.violations),
            "seconds": round(time.monotonic() - began),
        }
        slack.violations.clear()
    return verdict, figures


async def _settles(office, people, patience):
    keys, deadline = Keys(office.slack.team_id), time.monotonic() + patience
    while time.monotonic() < deadline:
        await asyncio.sleep(0.25)
        with office.redis.client.pipeline() as at_once:
            at_once.zcount(keys.due, "-inf", time.time() + SOON)
            for queue in Queue:
                at_once.xlen(keys.queue(queue))
            if people.done() and not (any(at_once.execute()) or office.slack.delivery.pending):
                people.result()
                return True
    return False


def _sightings(slack):
    return [
        Sighting(
            post.text,
            post.channel.id,
            None
            if post.public
            else post.only_for.id
            if post.ephemeral
            else _alone_in(post.channel),
            post.ephemeral,
            current=post.now is post,
            unfinished="Confirm" in post.buttons or WORKING.footer in post.text,
        )
        for post in slack.posts
    ]


def _duplicates_deleted(slack):
    """A draft that is taken away is deleted too, but was posted only once."""
    posted = Counter(_name(post) for post in slack.posts if post.metadata and not post.edits)
    return sum(min(n, posted[name] - 1) for name, n in Counter(map(_name, slack.deleted)).items())


def _name(post):
    mark = post.metadata["event_payload"]
    return mark["id"], mark["n"]


def _alone_in(dm):
    (person,) = dm.members
    return person


def _records(office):
    keys = Keys(office.slack.team_id)
    return [
        (person, json.loads(stored)["text"])
        for person in office.slack.people
        for kind in ("todo", "reminder")
        for stored in office.redis.client.hvals(keys.records(person, kind))
    ]
