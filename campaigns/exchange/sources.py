"""Reads files as people save them: any common encoding, separator or spreadsheet."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from campaigns.errors import cause
from campaigns.exchange.safety import check_is_no_campaign
from ledger.errors import StorageError
from rules.core.text import Refusal, _

MEGABYTE = 2**20
LARGEST = 50 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE
MOST_ROWS = 50_000
MOST_COLUMNS = 200

Grid = list[list[str]]


def read_bytes(path: Path) -> bytes:
    check_is_no_campaign(path)
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(cause(StorageError(error.strerror), str(path))) from error


def check_size(data: bytes) -> None:
    if len(data) > LARGEST:
        raise Refusal(_("A file can have {limit} MB at most.", limit=LARGEST // MEGABYTE))


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, with a byte-order mark or without; failing those, Windows-1252."""
    check_size(data)
    encoding, start = "utf-8-sig", data[:200]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif start.count(0) * 4 > len(start):
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    for each in (encoding, "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(each)):
                # A table pasted from a forum or a chat comes in a code fence.
                return re.sub(r"(?m)^```\w*(?=\r?$)", "", text.rstrip("\x1a"))
    raise Refusal(_("This is neither text nor an xlsx spreadsheet."))


def grids(data: bytes) -> Iterator[Grid]:
    """Each way to read the file as a table: a workbook's sheets, or a text's separators."""
    check_size(data)
    if data.startswith(b"PK"):
        yield from _sheets(data)
        return
    text = decoded(data)
    told = re.match(r"sep=(.)\s*?[\r\n]", text)
    for separator in told.group(1) if told else ",;\t|":
        # Strictly, or a quote left open would swallow the rows after it.
        rows = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        with suppress(csv.Error):
            yield _bounded(iter(rows))


def _bounded(rows: Iterator[Sequence[object]]) -> Grid:
    grid = []
    for number, row in enumerate(rows, 1):
        cells = [_cell(each) for each in row[: MOST_COLUMNS + 1]]
        if any(cells[MOST_COLUMNS:]) or (number > MOST_ROWS and any(cells)):
            raise Refusal(
                _(
                    "A table can have {rows} rows and {columns} columns at most.",
                    rows=MOST_ROWS,
                    columns=MOST_COLUMNS,
                )
            )
        if number > 2 * MOST_ROWS:  # Formatting alone can make a sheet a million rows long.
            break
        while cells and not cells[-1]:
            cells.pop()
        grid.append(cells)
    return grid


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    if isinstance(value, date):
        return value.isoformat()
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", str(value)).split())
    # Spreadsheets mark text with an apostrophe, or as ="007".
    return "" if value is None else re.sub(r"""^'(?=[-=+@\d])|^="(.*)"$""", r"\1", text)


def _sheets(data: bytes) -> list[Grid]:
    import openpyxl  # Slow to import. It parses through defusedxml, which refuses entity bombs.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if sum(each.file_size for each in packed.infolist()) > LARGEST_UNPACKED:
                limit = LARGEST_UNPACKED // MEGABYTE
                raise Refusal(_("A spreadsheet can unpack to {limit} MB at most.", limit=limit))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                _bounded(sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception as error:  # A broken workbook can fail anywhere in the library.
        raise Refusal(_("This is neither text nor an xlsx spreadsheet.")) from error
