"""The openai SDK, loaded without its response types, which are four fifths of its start-up."""

import sys
from functools import cached_property

sys.set_lazy_imports_filter(lambda importer, name, names: name.startswith("openai.types"))
sys.set_lazy_imports("all")
try:
    import openai
finally:
    sys.set_lazy_imports("normal")
    sys.set_lazy_imports_filter(None)

__all__ = ["Sdk", "openai"]


class Sdk(openai.AsyncOpenAI):
    @cached_property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """Without those about the SDK and this machine, which no server needs."""
        given = super().default_headers.items()
        return {name: value for name, value in given if value and "Stainless" not in name}
