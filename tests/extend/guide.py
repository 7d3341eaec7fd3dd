"""The examples in docs/extending.md."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r'^```\w+ title="(.+?)"\n(.*?)^```', re.MULTILINE | re.DOTALL)
EXAMPLES = dict(EXAMPLE.findall((DOCS / "extending.md").read_text(encoding="utf-8")))


def save_examples(folder):
    for name, text in EXAMPLES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
