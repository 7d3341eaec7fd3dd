"""Checks Redis: that it answers, keeps data, takes writes, and holds no bad news."""

import json
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta

from righto.doctor.findings import Finding, fail, note, ok
from righto.runtime import open_redis
from righto.settings import Settings, SettingsError
from righto.store import Link, Store, StoreDown
from righto.store.backup import survey
from righto.store.fitness import examine

RECENT_DAYS = 7
# By a word in the error, the most telling first.
FIXES = {
    "certificate": "Name its authority with RIGHTO_REDIS_OPTIONS=ssl_ca_certs=FILE",
    "authentication": "Put the right password in REDIS_URL: redis://:password@host:6379",
    "is full": "Raise its maxmemory, or move to a larger plan",
    "read only": "Point REDIS_URL at the master, not a replica",
    "moved": "It is a Cluster, so start REDIS_URL with redis+cluster://",
    "unknown command": "It must run Lua. For a Sentinel, start REDIS_URL with redis+sentinel://",
    "no master": "Check the service's name, which follows the Sentinels in REDIS_URL",
    "no such file": "Check the path in REDIS_URL or RIGHTO_REDIS_OPTIONS",
    "permission": "Let the user in REDIS_URL run scripts, and use the keys righto:*",
    "can't be used": "Check that it runs, and the host, port and rediss:// for TLS in REDIS_URL",
}


async def redis(settings: Settings) -> AsyncIterator[Finding]:
    if settings.trusts_any_redis:
        yield note("Its certificate is not checked, because of ssl_cert_reqs=none.")
    try:
        async with open_redis(settings, vet=False) as link:
            findings = [*await _fitness(link, settings), *await _undelivered(link)]
        for finding in findings:
            yield finding
    except StoreDown as error:
        yield _with_fix(f"The Redis at REDIS_URL can't be used. {error}")
    except SettingsError as error:
        yield _with_fix(str(error)) if settings.redis_url else fail(str(error))


async def _fitness(link: Link, settings: Settings) -> list[Finding]:
    fitness = await examine(link)
    if problems := fitness.problems(settings.disposable):
        return [*map(fail, problems)]
    store = Store(link, "doctor")
    nothing = store.begin("doctor")
    nothing.note("trial", "", days=1)
    nothing.drop_note("trial")
    await store.commit(nothing)
    found = [ok(f"Version {fitness.version}: {settings.storage} takes writes.")]
    if fitness.persists is None:
        found.append(note("It does not say whether it keeps data on disk. Check your plan."))
    elif not fitness.persists:
        found.append(note("It keeps nothing on disk, which RIGHTO_REDIS_DISPOSABLE allows."))
    if fitness.eviction is None:
        found.append(note("It does not say whether it evicts keys. Make sure that it does not."))
    return found


async def _undelivered(link: Link) -> list[Finding]:
    since = datetime.now(UTC) - timedelta(days=RECENT_DAYS)
    found = []
    for workspace, archive in (await survey(link)).items():
        reports = [*map(json.loads, await archive.reports())]
        if recent := [each for each in reports if datetime.fromisoformat(each["at"]) > since]:
            found.append(
                note(
                    f"Undelivered messages in {workspace} in {RECENT_DAYS} days: {len(recent)}, "
                    f"the latest to {recent[0]['person']} ({recent[0]['cause']}). "
                    "Their owners can read them with `/righto undelivered`."
                )
            )
    return found


def _with_fix(trouble: str) -> Finding:
    fix = next((f" {fix}." for sign, fix in FIXES.items() if sign in trouble.lower()), "")
    return fail(f"{trouble.rstrip('.')}.{fix}")
