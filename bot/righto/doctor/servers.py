"""Checks each MCP server: lists its tools, and calls none."""

import asyncio
from collections.abc import AsyncIterator

from righto.doctor.findings import Finding, fail, ok
from righto.mcp_client.config import Server, read_servers
from righto.mcp_client.remote import wanted
from righto.settings import Settings
lazy from righto.mcp_client.session import explain, open_session


async def mcp_servers(settings: Settings) -> AsyncIterator[Finding]:
    for finding in await asyncio.gather(*map(_check, read_servers(settings))):
        yield finding


async def _check(server: Server) -> Finding:
    def fault(why: str) -> Finding:
        return fail(f"“{server.name}” in RIGHTO_MCP_CONFIG: {why}.")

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
    return ok(f"{server.name} offers {', '.join(usable)} to {', '.join(sorted(server.users))}.")
