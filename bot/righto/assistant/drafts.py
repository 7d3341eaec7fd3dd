"""While a turn is slow, shows that it is working, and then the answer as it arrives."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from righto.exchange import Exchange
from righto.jobs import Say
from righto.store import LeaseLost, StoreDown
from righto_tools.kit import Reply

SLOW = 2
WORKING = Reply(footer="Working on it…")


class Drafts:
    """Most turns end in time, so there is only a timer until one turns out to be slow."""

    def __init__(self, exchange: Exchange[Say]) -> None:
        self._exchange = exchange
        self.so_far: Callable[[], Reply | None] = lambda: None

    def __enter__(self) -> Self:
        self._pending: asyncio.TimerHandle | asyncio.Task[None]
        self._pending = asyncio.get_running_loop().call_later(SLOW, self._begin)
        return self

    def __exit__(self, *_: object) -> None:
        self._pending.cancel()

    def _begin(self) -> None:
        self._pending = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        exchange, last = self._exchange, None
        with suppress(StoreDown, LeaseLost):  # The turn itself will meet these.
            while True:
                draft = self.so_far() if exchange.request.address.lasting else None
                draft = draft or (None if exchange.shown or last else WORKING)
                if draft and draft != last:
                    await exchange.draft(last := draft)
                await asyncio.sleep(SLOW)
