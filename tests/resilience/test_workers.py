"""Several workers on one Redis, which die, stall and are asked to stop."""

import asyncio
import signal

import pytest
import pytest_asyncio

from righto.store import Queue
from righto.worker import SLOTS
from tests.fakes.model import calls, hangs, in_turn, says
from tests.office import Office
from tests.resilience.watching import idle, showing, stray_keys, todos, trust
from tests.stored import eventually


@pytest_asyncio.fixture(scope="module")
async def shared_office():
    """Each worker asks for a model of its own, which shows who has a turn."""
    async with Office(workers=0) as office:
        office.slack.retry_delays = (0, 1, 2, 4)
        await asyncio.gather(*(office.hire(RIGHTO_MODEL=name) for name in ("one", "two")))
        await warm_up(office)
        yield office


async def warm_up(office):
    """On a busy machine, a worker's first turn can stall it for longer than these short leases."""
    office.model.on("warm up", says("Warm."))
    while len({request.body["model"] for request in office.model.requests}) < len(office.workers):
        person = office.slack.person("Early")
        await person.say("please warm up")
        await person.sees("Warm", timeout=60)


async def staff(office, count):
    """Has this many workers running, and returns them first."""
    workers = sorted(office.workers, key=lambda worker: not worker.running)
    await asyncio.gather(
        *(worker.start() for worker in workers[:count] if not worker.running),
        *(worker.stop() for worker in workers[count:] if worker.running),
    )
    await eventually(lambda: len(office.slack.sockets) == count)
    return workers


def asker(office, request):
    return next(w for w in office.workers if w.env["RIGHTO_MODEL"] == request.body["model"])


async def test_a_slow_turn_is_not_taken_for_dead_and_later_messages_wait_in_order(
    office, slack, model
):
    await staff(office, 2)
    thought = asyncio.Event()
    model.on("take your time", says("Here I am.", after=thought))
    people = [slack.person(f"Person{n}") for n in range(4)]
    for text in ["take your time", *(f"what is 100 + {n}" for n in range(8))]:
        for person in people:
            await person.say(text)
        await slack.acked()
    await asyncio.sleep(2 * float(office.settings["RIGHTO_LEASE_SECONDS"]))
    thought.set()

    for person in people:
        await person.sees("107")
        ends = [message.text.split()[-1] for message in person.seen]
        assert ends == ["am.", *(str(100 + n) for n in range(8))]
    assert len(model.requests_for("take your time")) == len(people)


async def test_a_dead_workers_turn_goes_on_and_repeats_neither_change_nor_message(
    office, model, ann
):
    await staff(office, 2)
    await trust(ann)
    model.on(
        "plan the picnic",
        calls(("add_todo", {"text": "bread"})),
        in_turn(hangs(), calls(("add_todo", {"text": "cheese"}))),
        says("Enjoy it."),
    )
    await ann.say("plan the picnic")
    await ann.sees("bread")
    await asker(office, await model.asked("plan the picnic", times=2)).kill()

    answer = await ann.sees("bread", "cheese", "Enjoy it")
    assert showing(ann, "bread") == [answer]
    assert answer.text.count("bread") == 1
    assert todos(office, ann) == ["practice", "bread", "cheese"]


async def test_a_stalled_worker_commits_nothing_and_deletes_its_duplicate(
    office, slack, model, ann, bob
):
    stalled, spare = await staff(office, 1)
    await trust(ann)
    late = asyncio.Event()
    stale, fresh = (("add_todo", {"text": text}) for text in ("stale", "fresh"))
    model.on("add something", in_turn(calls(stale, after=late), calls(fresh)), says("There."))
    held = slack.fail("chat.postMessage", late, to=bob)
    await ann.say("please think, and add something")
    await bob.say("what is 6 * 7")
    await model.asked("add something")
    await slack.until(lambda: not held.left)

    stalled.pause()
    await spare.start()
    await ann.sees("fresh", "There.")
    kept = await bob.sees("42")
    late.set()
    await bob.sees("42")
    stalled.resume()

    await slack.until(lambda: bob.seen == [kept])
    await eventually(lambda: stalled.output.count("job_taken_over") >= 2)
    assert todos(office, ann) == ["practice", "fresh"]


async def test_a_reminder_that_a_dying_worker_was_posting_arrives_once(office, slack, ann, bob):
    dying, spare = await staff(office, 1)
    before = slack.fail("chat.postMessage", "hang", to=ann)
    slack.fail("chat.postMessage", "lost_reply", to=bob)
    after = slack.fail("conversations.history", "hang", to=bob)
    for person in (ann, bob):
        await person.command("/remindme in 1 second to stretch")
    await slack.until(lambda: not (before.left or after.left))

    await dying.kill()
    await spare.start()

    await ann.sees("stretch", button="Done")
    await idle(office)
    assert [len(person.dm.messages) for person in (ann, bob)] == [1, 1]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_worker_that_is_asked_to_stop_hands_back_its_work(office, slack, model, ann, how):
    await staff(office, 2)
    model.on(f"muse on {how.name}", in_turn(hangs(), says("Handed over.")))
    await ann.command("/remindme in 1 second to stretch")
    await ann.say(f"muse on {how.name}")
    leaving = asker(office, await model.asked(f"muse on {how.name}"))

    assert await leaving.stop(how) == 0

    await ann.sees("Handed over")
    await ann.sees("stretch", button="Done")
    await idle(office)
    assert len(ann.dm.messages) == 2


async def test_a_burst_of_reminders_and_conversations_do_not_starve_each_other(
    office, slack, model, ann, bob
):
    await staff(office, 1)
    crowd = [slack.person(f"Person{n}") for n in range(SLOTS[Queue.ALERT] + 10)]
    thought, jam = asyncio.Event(), asyncio.Event()
    model.on("mull it over", says("Mulled.", after=thought))
    for person in crowd:
        await person.say("mull it over")
    await model.asked("mull it over", times=len(crowd))
    await ann.command("/remindme in 1 second to stretch")
    await ann.sees("stretch", button="Done")
    thought.set()
    await idle(office)

    stuck = [slack.fail("chat.postMessage", jam, to=person) for person in crowd]
    for person in crowd:
        await person.command("/remindme in 1 second to stand up")
    await slack.until(lambda: sum(not each.left for each in stuck) >= SLOTS[Queue.ALERT])
    await bob.say("what is 6 * 7")
    await bob.sees("42")
    jam.set()

    for person in crowd:
        await person.sees("stand up", button="Done")


async def test_every_key_has_the_hash_tag_and_expires_unless_it_is_listed(
    office, slack, model, ann, bob, general
):
    await staff(office, 1)
    model.on("chat with me", calls("list_todos"), says("Hello."))
    bob.refuse_dms()
    await bob.say("what is 6 * 7")
    await trust(ann)
    await ann.open_home()
    await ann.command("/remindme tomorrow to stretch")
    await ann.mention(general, "chat with me")
    await ann.sees("Hello")
    await idle(office)
    held = slack.fail("chat.postMessage", busy := asyncio.Event(), to=ann)
    await ann.say("remind me on Friday to rest")
    await slack.until(lambda: not held.left)

    assert office.redis.client.keys("*:lane:*")
    assert stray_keys(office.redis.client, slack.team_id) == []
    busy.set()
