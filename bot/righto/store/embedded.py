"""A private, lasting Redis for people who have none.

Every Righto on one data folder shares one server, and the last to leave stops it. Locks say who is
there, so a killed process leaves nothing to clean up: the next one adopts its server. The server
holds a lock of its own, so there is never a second, and one that dies is started again.
"""

import fcntl
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis import Redis, RedisError

from righto.store.engine import RECORD, EmbeddedError, engine_for

SOCKET = "redis.sock"
LONGEST_SOCKET = 100
PATIENCE = 120
WATCH_EVERY = 1


@contextmanager
def embedded(folder: Path) -> Iterator[str]:
    """The URL of the server for a data folder, which runs for as long as this is open."""
    folder = folder.expanduser().resolve()
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            door = stack.enter_context((folder / "door.lock").open("a"))
            users = stack.enter_context((folder / "users.lock").open("a"))
            server = _Server(folder, stack.enter_context(_short(folder / SOCKET)))
        except OSError as error:
            problem = f"RIGHTO_DATA_DIR {folder} can't be used: {error.strerror}."
            raise EmbeddedError(problem) from None
        with _locked(door):
            fcntl.flock(users, fcntl.LOCK_SH)
            server.await_ready()
        try:
            with server.watched():
                yield server.url
        finally:
            with _locked(door), suppress(BlockingIOError):
                fcntl.flock(users, fcntl.LOCK_UN)
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                server.stop()
                fcntl.flock(users, fcntl.LOCK_UN)


class _Server:
    def __init__(self, folder: Path, address: Path) -> None:
        self.url = f"unix://{quote(str(address))}"
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None  # If this process started it.

    def await_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if not self._process:
                self._start_if_absent()
            elif self._process.poll() is not None:
                break
            with suppress(RedisError), Redis.from_url(self.url) as client:
                client.dbsize()
                return
            time.sleep(0.01)
        log = self._folder / "redis.log"
        raise EmbeddedError(f"The private Redis did not start. {log} says why.")

    @contextmanager
    def watched(self) -> Iterator[None]:
        leaving = threading.Event()

        def watch() -> None:
            while not leaving.wait(WATCH_EVERY):
                with suppress(EmbeddedError, OSError):
                    self._start_if_absent()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            leaving.set()
            watcher.join()

    def stop(self) -> None:
        with suppress(RedisError), Redis.from_url(self.url) as client:
            client.shutdown()
        if self._process:
            self._process.terminate()  # In case it was not listening yet.
            self._process.wait()

    def _start_if_absent(self) -> None:
        with (self._folder / "server.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            self._process = _start(self._folder, lock)


def has_data(folder: Path) -> bool:
    return (folder.expanduser() / RECORD).exists()


@contextmanager
def _locked(file: IO[str]) -> Iterator[None]:
    fcntl.flock(file, fcntl.LOCK_EX)
    try:
        yield
    finally:
        fcntl.flock(file, fcntl.LOCK_UN)


@contextmanager
def _short(address: Path) -> Iterator[Path]:
    """A socket's path has a limit, which a link gets around."""
    if len(bytes(address)) <= LONGEST_SOCKET:
        yield address
        return
    with tempfile.TemporaryDirectory(prefix="righto-") as near:
        link = Path(near, SOCKET)
        link.symlink_to(address)
        yield link


def _start(folder: Path, lock: IO[str]) -> subprocess.Popen[bytes]:
    options = {
        "port": "0",
        "unixsocket": SOCKET,
        "unixsocketperm": "700",
        "dir": str(folder),
        "appendonly": "yes",
        "appendfsync": "always",
        "save": "",
        "maxmemory-policy": "noeviction",
    }
    command = [engine_for(folder), *(word for k, v in options.items() for word in (f"--{k}", v))]
    with (folder / "redis.log").open("a") as log:
        # In a session of its own, so that Ctrl-C reaches Righto, which hands back its work first.
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env={},
            umask=0o077,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
