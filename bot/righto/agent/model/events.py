"""Server-sent events, of which only the data matters."""

import re
from codecs import BOM_UTF8

from righto.agent.model.errors import broke_off

LARGEST = 1_000_000
END = re.compile(rb"\n\r?\n|\r\r")
DATA = re.compile(rb"(?<![^\r\n])data: ?([^\r\n]*)")


class Events:
    def __init__(self) -> None:
        self._unfinished = b""

    def read(self, chunk: bytes) -> list[str]:
        """The data of each event that this chunk completes."""
        *events, self._unfinished = END.split((self._unfinished + chunk).removeprefix(BOM_UTF8))
        if len(self._unfinished) > LARGEST:
            raise broke_off()
        data = [b"\n".join(DATA.findall(event)) for event in events]
        return [each.decode(errors="replace") for each in data if each]
