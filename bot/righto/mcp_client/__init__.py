"""Tools from MCP servers. The SDK is slow to import, so only `session` does, in the background."""

from righto.mcp_client.config import read_servers
from righto.mcp_client.connection import Connection

__all__ = ["Connection", "read_servers"]
