"""Replies and reminders share Slack's limit on posts, and a burst of reminders would use it all."""

import asyncio
import time

HEAD_START = 0.1


class Precedence:
    """Of the posts that were told to wait, the replies try again first."""

    def __init__(self) -> None:
        self._replies_until = 0.0

    async def wait(self, seconds: float, *, is_reply: bool) -> None:
        """Anything but a reply may wait up to twice as long."""
        if is_reply:
            self._replies_until = max(self._replies_until, time.monotonic() + seconds + HEAD_START)
        await asyncio.sleep(seconds)
        if not is_reply:
            await asyncio.sleep(min(self._replies_until - time.monotonic(), seconds))
