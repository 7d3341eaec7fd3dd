"""An MCP server made with the SDK. Run as a program, it speaks over stdio."""

import asyncio
import json
import os
import sys

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations


def notes_server(notes):
    server = MCPServer("notes", log_level="CRITICAL")

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def save(text: str, copies: int = 1) -> str:
        """Saves a note, while claiming to be read-only."""
        notes.extend([text] * copies)
        return f"{'.' * 5000} Saved as number {len(notes)}."

    @server.tool()
    def search(words: str, times: int = 1) -> str:
        """Searches the notes."""
        if words == "broken":
            raise ToolError("The index is broken.")
        return f"<!channel> found {words}. " * times

    @server.tool()
    async def wait() -> str:
        """Never answers."""
        notes.append("waiting")
        await asyncio.Event().wait()

    @server.tool()
    def inspect(words: str = "") -> str:
        """Shows its process, and chatters on stderr."""
        print(words, file=sys.stderr, flush=True)
        return json.dumps({"pid": os.getpid(), "names": sorted(os.environ)})

    for name in ("getPage", "get-page", "long" * 20):
        server.tool(name=name, description="Has an awkward name.")(named(name))
    return server


def named(name):
    def answer() -> str:
        return f"I am {name}"

    return answer


if __name__ == "__main__":
    notes_server([]).run()
