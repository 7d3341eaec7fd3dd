"""Libraries load much that Righto never uses, which would cost memory and time at every start."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferring(*prefixes: str) -> Iterator[None]:
    """What is imported meanwhile loads the modules with these prefixes only if it uses them."""
    sys.set_lazy_imports_filter(lambda importer, name, names: name.startswith(prefixes))
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)
