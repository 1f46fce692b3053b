"""Compiled fragments, kept between processes: each viewer's kernel would compile them anew."""

from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket


class _Cache(jinja2.FileSystemBytecodeCache):
    """A full disk, or a file cut short, only costs time."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def cache() -> jinja2.BytecodeCache | None:
    """In Jinja's own temporary folder, which it checks is this user's alone."""
    try:
        return _Cache(pattern=f"campaign-ledger-{jinja2.__version__}-%s.cache")
    except (OSError, RuntimeError):
        return None
