"""The `campaign` command. Exit 0 is done, 1 is refused, and 2 is a wrong command or flag."""

import io
import sys

from apps.cli import asking, exchange, opening, writing
from apps.cli.shared import app
from campaigns import Refused
from campaigns.errors import check_no_password

__all__ = ["app", "asking", "exchange", "main", "opening", "writing"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        check_no_password(sys.argv[1:])
        app(prog_name="campaign")
    except Refused as refused:
        sys.exit(str(refused))
