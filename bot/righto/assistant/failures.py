"""Ending a job that was refused or that broke."""

import time

from righto import logs
from righto.assistant.showing import refused
from righto.dispatch import Card
from righto.exchange import DRAFT
from righto.jobs import AnyJob, Request, Say, Wake
from righto.store import Full, Queue
from righto.worker import Work
from righto_tools.kit import Refusal, Registry

WAKE_RETRY = 300
BROKE = Refusal("Something went wrong on my side, and I did not finish that.")


async def give_up(work: Work, job: AnyJob, error: Exception, tools: Registry) -> None:
    """Whoever asked is told. A record that failed to wake is tried again later."""
    if isinstance(error, Full):
        kind = tools.kinds.get(error.kind, Card)
        error = Refusal(f"You can keep up to {kind.limit:,} {kind.noun}s, so I added nothing.")
    if not isinstance(error, Refusal):
        logs.failure("request_failed", error, job=job.type, person=job.person)
        error = BROKE
    if isinstance(job, Request):
        return await apologise(work, job, error)
    tx = work.store.begin(job.person)
    if isinstance(job, Wake):
        tx.wake(job.kind, job.key, time.time() + WAKE_RETRY)
    await work.commit(tx, finish=True)


async def apologise(work: Work, request: Request, why: Refusal) -> None:
    """Tells the person alone, since the reason may quote their data."""
    tx = work.store.begin(request.person)
    posts = [request.aside(refused(why))]
    if isinstance(request, Say) and request.address.lasting:
        posts.append(request.post({DRAFT: None}))
    for post in posts:
        tx.enqueue(Queue.POST, request.person, post.dump())
    await work.commit(tx, finish=True)
