"""Tries each server once, for `righto doctor`."""

import asyncio
from typing import NamedTuple

from righto.mcp_client.config import Server, read_servers
from righto.mcp_client.remote import wanted
from righto.settings import Settings


class Finding(NamedTuple):
    """`detail` is one line that names the fix and holds no secret."""

    server: str
    ok: bool
    detail: str


async def check_servers(settings: Settings) -> list[Finding]:
    """Lists each server's tools and calls none. A wrong file raises SettingsError."""
    return await asyncio.gather(*map(_check, read_servers(settings)))


async def _check(server: Server) -> Finding:
    from righto.mcp_client.session import explain, open_session

    def fault(why: str) -> Finding:
        return Finding(server.name, False, f"“{server.name}” in RIGHTO_MCP_CONFIG: {why}.")

    try:
        async with open_session(server, server.seconds) as session:
            offers = await asyncio.wait_for(session.offers(), server.seconds)
    except Exception as error:
        return fault(explain(error, server))
    names = [each.name for each in offers]
    if unknown := sorted((server.tools | server.read_only) - {"*", *names}):
        return fault(f"it has no tool named {unknown[0]}. It has {', '.join(names) or 'none'}")
    if not server.users:
        return fault('no one may use it. Add "users": member ids, "me" or "everyone"')
    usable = [each.name for each in offers if wanted(server, each)]
    if not usable:
        return fault("it has no tool that Righto can use")
    people = ", ".join(sorted(server.users))
    return Finding(server.name, True, f"{server.name} offers {', '.join(usable)} to {people}.")
