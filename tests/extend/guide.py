"""The examples in the pages on extending Righto."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r'^```\w+ title="(.+?)"\n(.*?)^```', re.MULTILINE | re.DOTALL)
PAGES = [(DOCS / name).read_text() for name in ("extending.md", "email-and-mcp.md")]
EXAMPLES = dict(EXAMPLE.findall("\n".join(PAGES)))


def save_examples(folder):
    for name, text in EXAMPLES.items():
        (folder / name).write_text(text)
    return folder
