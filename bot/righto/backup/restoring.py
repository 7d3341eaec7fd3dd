"""Restoring a backup, one whole person at a time, so that it can stop anywhere and go on later."""

import sys
from contextlib import nullcontext

from righto.backup.lines import BackupError, counted, kinds
from righto.backup.reading import Backup
from righto.runtime import open_redis
from righto.settings import Settings
from righto.store import Link, StoreDown
from righto.store.backup import Archive, survey
from righto.toolbox import load_tools
from righto_tools.kit.me import NUMBERS

NOTHING = "Nothing was restored."
REPLACE = "Add --replace to give up that data for the backup's."


async def restore(
    settings: Settings, file: str, *, replace: bool = False, check: bool = False
) -> str:
    """Restores a file, or standard input for "-", or only checks it. Says what was done."""
    backup = _open(settings, file)
    if check:
        said = [f"The backup is sound: {_amount(backup, [*backup.people])}. {NOTHING}"]
    else:
        try:
            async with open_redis(settings) as link:
                written = await _write(link, backup, replace)
        except StoreDown as error:
            raise BackupError(
                f"Redis failed partway. Put it right and run the same command again. {error}"
            ) from None
        said = [f"Restored {_amount(backup, written)} to {settings.storage}."]
        if before := len(backup.people) - len(written):
            who = counted(before, "person", "people")
            said.append(f"Left as they are: {who} restored from this backup before. {REPLACE}")
    if backup.strangers:
        names = ", ".join(map(ascii, sorted(backup.strangers)))
        said.append(f"No tool here reads the kinds {names}. Install their plugins to use them.")
    return "\n".join(said)


def _open(settings: Settings, file: str) -> Backup:
    known = kinds(load_tools(settings))
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as lines:
            return Backup(lines, known)
    except OSError as error:
        raise BackupError(f"{file} can't be read: {error.strerror}.") from None
    except BackupError as error:
        raise BackupError(f"{'The input' if file == '-' else file}: {error} {NOTHING}") from None


async def _write(link: Link, backup: Backup, replace: bool) -> list[tuple[str, str]]:
    workspaces = {workspace for workspace, _ in backup.people} | set(backup.reports)
    archives = {each: Archive(link, each) for each in workspaces} | await survey(link)
    left = [
        (workspace, person)
        for workspace, person in backup.people
        if replace or not await archives[workspace].came_from(person, backup.id)
    ]
    if not replace and (taken := [at for at in left if archives[at[0]].has_data(at[1])]):
        who = counted(len(taken), "person", "people")
        raise BackupError(
            f"There is data here already for {who} in the backup, such as {_name(taken[0])}. "
            f"{NOTHING} {REPLACE}"
        )
    for at in left:
        if not await archives[at[0]].write(backup.people[at], backup.id, replace=replace):
            raise BackupError(f"{_name(at)} saved something just now, so I stopped. {REPLACE}")
    for workspace, reports in backup.reports.items():
        await archives[workspace].add_reports(reports)
    return left


def _amount(backup: Backup, people: list[tuple[str, str]]) -> str:
    records = sum(kind != NUMBERS for at in people for kind, _ in backup.people[at].records)
    return f"{counted(records, 'record')} of {counted(len(people), 'person', 'people')}"


def _name(at: tuple[str, str]) -> str:
    workspace, person = at
    return f"{person!a} in the workspace {workspace!a}"
