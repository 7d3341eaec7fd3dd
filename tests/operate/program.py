"""Runs `righto` as an operator would, with nothing inherited from the tests' own environment."""

import asyncio
import os
import sys
from pathlib import Path
from typing import NamedTuple

import aiohttp

from tests.fakes.loopback import PATIENCE

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).with_name("format-1.jsonl")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


async def righto(folder, *arguments, given=b"", **settings):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "righto", *arguments),
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": str(folder)} | settings,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        out, err = await asyncio.wait_for(process.communicate(given), 4 * PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    return Ran(process.returncode, out.decode(), err.decode())


async def fetch(url, method="GET", **request):
    """The status and the body, or (None, "") if nothing listens."""
    try:
        async with aiohttp.request(method, url, **request) as response:
            return response.status, await response.text()
    except aiohttp.ClientConnectionError:
        return None, ""


async def answers(url, status, words=""):
    """Waits until a URL gives this status and these words, and returns the body."""
    async with asyncio.timeout(4 * PATIENCE):
        while (got := await fetch(url))[0] != status or words not in got[1]:
            await asyncio.sleep(0.05)
    return got[1]
