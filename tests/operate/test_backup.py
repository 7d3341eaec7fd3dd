"""What a backup carries, where it can go, and what it never overwrites."""

import asyncio
import json
import stat
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto.backup import BackupError, restore, save
from righto.backup.lines import End, Header, lines_of
from righto.backup.reading import Backup
from righto.jobs import Perform, Post
from righto.settings import Settings
from righto.store import Link, Queue, Store
from righto.store.backup import Holdings
from righto_tools.kit import Call, Edit, Item
from tests.fakes.redis import RedisCluster, RedisSentinel, RedisServer
from tests.operate.program import SAMPLE, righto

HEADER = Header(format=1, made="2027-01-01T00:00:00Z")


@pytest.fixture(scope="module")
def server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis(server):
    server.client.config_set("maxmemory", 0)
    server.client.flushall()
    return server


@pytest.fixture
async def store(redis):
    link = Link(redis.url)
    yield Store(link, "T0SAMPLE")
    await link.close()


def at(redis):
    return Settings.load({"REDIS_URL": redis.url})


def contents(text):
    """The lines of data, without the expiry times, which are kept to a second or two."""
    lines = [json.loads(line) for line in text.split("\n")[1:] if line]
    return sorted(json.dumps(line | {"expires": None}, sort_keys=True) for line in lines)


async def saved(redis, folder):
    await save(at(redis), str(file := folder / "saved.jsonl"), replace=True)
    return file.read_text()


def written(folder, lines):
    body = [
        HEADER.model_dump_json(),
        *map(json.dumps, lines),
        End(lines=len(lines)).model_dump_json(),
    ]
    (file := folder / "made.jsonl").write_text("\n".join(body))
    return str(file)


def todo(person, key="1", text="milk", workspace="T0SAMPLE"):
    whose = {"type": "record", "workspace": workspace, "person": person}
    return whose | {"kind": "todo", "key": key, "value": {"v": 1, "text": text}}


async def put(store, person, kind, key, value):
    tx = store.begin(person)
    tx.edit([Edit(kind, key, await store.shelf(person).get(kind, key), value)])
    await store.commit(tx)


@pytest.mark.parametrize("topology", [RedisServer, RedisSentinel, RedisCluster])
async def test_every_workspace_comes_back_as_it_went_in(topology, tmp_path):
    sample = [json.loads(line) for line in SAMPLE.read_text().split("\n")[1:-2]]
    odd = [todo("a:b {c} *", workspace=f"T{n} {{:é}}") for n in range(12)]
    file = written(tmp_path, sample + odd)

    with topology() as redis:
        assert "16 people" in await restore(at(redis), file)
        again = await saved(redis, tmp_path)

    assert contents(again) == contents((tmp_path / file).read_text())


async def test_the_program_moves_data_from_the_private_server_to_a_hosted_one(redis, tmp_path):
    private = {"RIGHTO_DATA_DIR": str(tmp_path / "data")}
    await restore(Settings.load(private), str(SAMPLE))

    out = await righto(tmp_path, "backup", "-", RIGHTO_TOOLS="a_broken_plugin", **private)
    back = await righto(tmp_path, "restore", "-", given=out.out.encode(), REDIS_URL=redis.url)

    assert "Saved 35 records of 4 people from the private Redis" in out.err
    assert back.code == 0 and "Restored 35 records of 4 people" in back.out
    assert "'habit'. Install their plugins" in back.out
    assert contents(await saved(redis, tmp_path)) == contents(SAMPLE.read_text())


async def test_a_file_is_private_and_is_replaced_only_on_request(redis, tmp_path):
    file = tmp_path / "backup.jsonl"
    file.write_text("last week's")

    with pytest.raises(BackupError, match=r"exists already.*--replace"):
        await save(at(redis), str(file))
    assert file.read_text() == "last week's"

    await save(at(redis), str(file), replace=True)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "0 records" in await restore(at(redis), str(file))


async def test_a_failed_backup_leaves_the_old_file_and_nothing_else(redis, tmp_path):
    (file := tmp_path / "backup.jsonl").write_text("last week's")
    redis.client.set("righto:{T1}:person:U1:records:todo", "not a hash")

    with pytest.raises(BackupError, match="there is no backup"):
        await save(at(redis), str(file), replace=True)
    for place, why in ((tmp_path, "is not a file"), (tmp_path / "no" / "b", "can't be written")):
        with pytest.raises(BackupError, match=why):
            await save(at(redis), str(place), replace=True)

    assert [each.read_text() for each in tmp_path.iterdir()] == ["last week's"]


async def test_data_in_the_way_stops_everything_unless_it_is_to_be_replaced(redis, store, tmp_path):
    await put(store, "U0CY", "todo", "9", '{"text":"newer"}')
    await put(store, "U0DEE", "todo", "1", '{"text":"not in the backup"}')
    before = await saved(redis, tmp_path)

    with pytest.raises(BackupError, match=r"U0CY.*Nothing was restored.*--replace"):
        await restore(at(redis), str(SAMPLE))
    assert contents(await saved(redis, tmp_path)) == contents(before)

    for _ in range(2):
        await restore(at(redis), str(SAMPLE), replace=True)
    after = contents(await saved(redis, tmp_path))
    assert "not in the backup" in "".join(after)
    assert [line for line in after if "U0DEE" not in line and '"end"' not in line] == [
        line for line in contents(SAMPLE.read_text()) if '"end"' not in line
    ]


async def test_someone_who_has_only_said_hello_is_not_in_the_way(redis, store):
    await put(store, "U0ANN", "profile", "me", '{"name":"Annie"}')

    await restore(at(redis), str(SAMPLE))

    assert "Annie" in await store.shelf("U0ANN").get("profile", "me")
    assert "oat milk" in await store.shelf("U0ANN").get("todo", "1")


async def test_an_interrupted_restore_goes_on_without_undoing_what_happened_since(
    redis, store, tmp_path
):
    people = [f"U{n:02}" for n in range(40)]
    file = written(tmp_path, [todo(p, str(k), "x" * 4000) for p in people for k in range(1, 30)])
    redis.client.config_set("maxmemory", redis.client.info()["used_memory"] + 2_000_000)

    with pytest.raises(BackupError, match=r"again\. Redis is full"):
        await restore(at(redis), file)
    assert {len(await store.shelf(each).all("todo")) for each in people} == {0, 29}

    redis.client.config_set("maxmemory", 0)
    await put(store, "U00", "todo", "1", '{"text":"edited since"}')
    assert "restored from this backup before" in await restore(at(redis), file)
    assert {len(await store.shelf(each).all("todo")) for each in people} == {29}
    assert "edited since" in await store.shelf("U00").get("todo", "1")


async def test_restoring_twice_queues_work_once(redis, tmp_path):
    for _ in range(2):
        await restore(at(redis), str(SAMPLE))

    assert contents(await saved(redis, tmp_path)) == contents(SAMPLE.read_text())


async def test_an_outside_effect_is_restored_as_one_that_may_have_happened(redis, tmp_path):
    job = Perform(person="U1", calls=[Call(tool="send_email")]).model_dump(mode="json")
    line = {"type": "work", "workspace": "T", "person": "U1", "queue": "say", "lane": "U1"}

    await restore(at(redis), written(tmp_path, [line | {"jobs": [job]}]))

    assert '"started":true' in await saved(redis, tmp_path)


async def test_a_person_is_read_at_one_instant_while_they_change(redis, store, tmp_path):
    async def keep_adding():
        for number in range(1, 10_000):
            tx = store.begin("U1")
            count = Edit("numbers", "todo", str(number - 1) if number > 1 else None, str(number))
            tx.edit([Edit("todo", str(number), None, '{"text":"x"}'), count])
            tx.enqueue(Queue.POST, f"U1-{number}", Post(person="U1").dump())
            await store.commit(tx)

    adding, seen = asyncio.create_task(keep_adding()), set()
    for _ in range(6):
        lines = [json.loads(line) for line in (await saved(redis, tmp_path)).splitlines()]
        last = sum(line.get("last", 0) for line in lines)
        types = [line["type"] for line in lines]
        assert last == types.count("record") == types.count("work")
        seen.add(last)
    adding.cancel()
    with suppress(asyncio.CancelledError):
        await adding

    assert len(seen) > 1


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(min_size=1), st.text(), st.floats(allow_nan=False, allow_infinity=False))
def test_any_record_returns_to_the_byte_so_that_cards_and_undo_still_apply(name, text, amount):
    class Expense(Item):
        amount: float

    stored = Expense(text=text, amount=amount).model_dump_json()
    held = Holdings(name, records={(f"{name}!", name): stored})
    lines = [HEADER, *lines_of(name, held), End(lines=1)]

    backup = Backup([line.model_dump_json().encode() for line in lines], {})

    assert backup.people == {(name, name): held}


async def test_a_mistyped_data_folder_does_not_replace_a_good_backup(tmp_path):
    (good := tmp_path / "good.jsonl").write_text("precious")
    ran = await righto(tmp_path, "backup", "--replace", str(good), RIGHTO_DATA_DIR="dtaa")

    assert ran.code == 1
    assert good.read_text() == "precious"
    assert not (tmp_path / "dtaa").exists()
