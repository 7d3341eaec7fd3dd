"""What Righto never uses of its libraries is not loaded, which keeps a worker small."""

import subprocess
import sys

import pytest

REPORT = """
import sys, {module}, wave
assert (sys.get_lazy_imports(), sys.get_lazy_imports_filter()) == ("normal", None)
print(*sys.modules)
"""


@pytest.mark.parametrize(
    ("module", "unused"),
    [
        ("righto.agent.model", {"openai"}),
        ("righto.agent.model.connection", {"openai.types.batch"}),
        ("righto.slack.serve", {"aiohttp.web", "slack_sdk.models", "slack_sdk.oauth"}),
    ],
)
def test_unused_parts_stay_unloaded_and_other_imports_are_left_alone(module, unused):
    code = REPORT.format(module=module)
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert not loaded & unused
    assert "wave" in loaded
