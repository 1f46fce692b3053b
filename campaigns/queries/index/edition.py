"""Tells one release's digests from another's."""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from campaigns import language
from rules.core.system import System

_CAMPAIGNS = Path(language.__file__).parent
_SUFFIXES = (".py", ".toml", ".mo", ".po")


@cache
def edition(system: System) -> str:
    """A hash of all that words an entry or decides who gets it, so none has to be kept by hand."""
    digest = hashlib.sha256()
    shared = [_CAMPAIGNS / each for each in ("views", "queries/index", "language.py", "locale")]
    for source in dict.fromkeys([*shared, *_sources(system), language.catalogues_of(system)]):
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if file.suffix in _SUFFIXES and file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _sources(system: System) -> Iterator[Path]:
    """Its own package or lone module, and those that it builds on, down to the core."""
    for kind in type(system).__mro__:
        module = sys.modules.get(kind.__module__)
        if module and (file := getattr(module, "__file__", None)):
            yield Path(file).parent if module.__package__ else Path(file)
