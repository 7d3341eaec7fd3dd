"""Writing a backup: the file appears whole or not at all, and only its owner can read it."""

import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from righto.backup.lines import (
    FORMAT,
    BackupError,
    End,
    Header,
    PersonalLine,
    ReportsLine,
    counted,
    kinds,
    lines_of,
)
from righto.runtime import open_redis
from righto.settings import Settings, SettingsError
from righto.store import Link, StoreDown
from righto.store.backup import survey
from righto.store.embedded import has_data
from righto.toolbox import load_tools
from righto_tools.kit import Registry
from righto_tools.kit.me import NUMBERS


async def save(settings: Settings, file: str, *, replace: bool = False) -> str:
    """Writes everything to a file, or to standard output for "-", and says how much that was."""
    if not settings.redis_url and not has_data(settings.folder):
        raise BackupError(
            f"Righto has never kept data in {settings.folder}. Set RIGHTO_DATA_DIR or REDIS_URL."
        )
    tools = Registry()
    with suppress(SettingsError):  # A broken plugin must not stand in the way of a backup.
        tools = load_tools(settings)
    known = [*kinds(tools), NUMBERS]
    written: Counter[str] = Counter()
    people = set()
    try:
        with nullcontext(sys.stdout.buffer) if file == "-" else _whole(file, replace) as out:
            async with open_redis(settings, vet=False) as link:
                _write(out, Header(format=FORMAT, made=datetime.now(UTC).replace(microsecond=0)))
                async for line in _lines(link, known):
                    _write(out, line)
                    written[line.type] += 1
                    if not isinstance(line, ReportsLine):
                        people.add((line.workspace, line.person))
            _write(out, End(lines=written.total()))
            out.flush()
    except StoreDown as error:
        raise BackupError(f"Redis failed, so there is no backup. {error}") from None
    except OSError as error:
        raise BackupError(f"{file} can't be written: {error.strerror}.") from None
    records, whose = counted(written["record"], "record"), counted(len(people), "person", "people")
    return f"Saved {records} of {whose} from {settings.storage}."


async def _lines(link: Link, known: Iterable[str]) -> AsyncIterator[PersonalLine | ReportsLine]:
    for workspace, archive in (await survey(link)).items():
        for person in await archive.people():
            for line in lines_of(workspace, await archive.read(person, known)):
                yield line
        if reports := await archive.reports():
            yield ReportsLine(workspace=workspace, reports=[*map(json.loads, reports)])


def _write(out: IO[bytes], line: Header | PersonalLine | ReportsLine | End) -> None:
    out.write(f"{line.model_dump_json()}\n".encode())


@contextmanager
def _whole(file: str, replace: bool) -> Iterator[IO[bytes]]:
    path = Path(os.path.realpath(file))
    if path.exists() and not path.is_file():
        raise BackupError(f"{file} is not a file. Name one, or - for standard output.")
    if path.exists() and not replace:
        raise BackupError(f"{file} exists already. Choose another name, or add --replace.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".righto-", suffix=".part")
    try:
        with open(handle, "wb") as out:
            yield out
            os.fsync(handle)
        if not replace:
            path.touch(0o600, exist_ok=False)  # Something may have taken the name meanwhile.
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
