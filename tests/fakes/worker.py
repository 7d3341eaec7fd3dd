"""The real `righto slack`, as a process of its own, pointed at the fakes."""

import asyncio
import os
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.fakes.loopback import HOST, PATIENCE, reserve_port

START_PATIENCE = 60


class Worker:
    """`model` is a FakeModel or None. Further settings override the rest; None unsets one."""

    command = (sys.executable, "-m", "righto", "slack")

    def __init__(self, slack, redis_url, model=None, **settings):
        self.slack = slack
        self.folder = Path(tempfile.mkdtemp(prefix="righto-worker-"))
        self.process = None
        self._log = self.folder / "output.log"
        self._last_output = ""
        self._closed_port = reserve_port()
        nowhere = f"http://{HOST}:{self._closed_port.getsockname()[1]}"
        self.env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "PYTHONPATH": os.environ.get("PYTHONPATH"),
            "HOME": self.folder,
            "TZ": "UTC",
            "PYTHONUNBUFFERED": "1",
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_API_URL": slack.api_url,
            "REDIS_URL": redis_url,
            "RIGHTO_WEATHER_URL": f"{nowhere}/v1/forecast",
            "RIGHTO_GEOCODING_URL": f"{nowhere}/v1/search",
        }
        if model:
            self.env |= {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": model.api_key or "sk-fake"}
        self.env |= settings
        # A key with no address would be sent to OpenAI.
        if self.env.get("OPENAI_API_KEY") and not self.env.get("OPENAI_BASE_URL"):
            self.env["OPENAI_BASE_URL"] = f"{nowhere}/v1"

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.returncode is None

    @property
    def output(self):
        """Everything that it has printed, across restarts."""
        return self._log.read_text(errors="replace") if self._log.exists() else self._last_output

    async def start(self, wait=True):
        """Start it and, unless told not to, wait until its socket is connected."""
        assert not self.running, "the worker is running already"
        # A new token each time tells this process's socket from those of others, dead or alive.
        env = {"SLACK_APP_TOKEN": self.slack.new_app_token()} | self.env
        env = {name: str(value) for name, value in env.items() if value is not None}
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self._connected(env.get("SLACK_APP_TOKEN"))
        return self

    async def _connected(self, token):
        exited = asyncio.create_task(self.process.wait())
        exited.add_done_callback(lambda _: self.slack.changes.notify())
        try:
            await self.slack.changes.until(
                lambda: exited.done() or any(each.token == token for each in self.slack.sockets),
                lambda: f"the worker never connected:\n{self.output}",
                START_PATIENCE,
            )
            assert not exited.done(), f"the worker exited with {exited.result()}:\n{self.output}"
        finally:
            exited.cancel()

    async def exited(self, timeout=2 * PATIENCE):
        """Wait for its exit code."""
        try:
            return await asyncio.wait_for(self.process.wait(), timeout)
        except TimeoutError:
            raise AssertionError(f"the worker did not exit:\n{self.output}") from None

    async def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit code."""
        self._signal(how)
        self.resume()
        return await self.exited()

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self, how=signal.SIGTERM):
        await self.stop(how)
        return await self.start()

    def pause(self):
        self._signal(signal.SIGSTOP)

    def resume(self):
        self._signal(signal.SIGCONT)

    def _signal(self, how):
        # Not `send_signal`, which can reap the process behind asyncio's back and lose its code.
        if self.running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)

    async def close(self):
        if self.running:
            await self.kill()
        self._last_output = self.output
        self._closed_port.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, failure, *_):
        await self.close()
        if failure:
            print(self.output)
