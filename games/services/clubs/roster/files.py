"""A roster's rows and cells, however the file was saved."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import errors
from games.engine.notation import normalized

MAX_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
MAX_LINES = 5000
MAX_COLUMNS = 200
MAX_CELLS = 60_000
MAX_ADDRESSES = 5000
MAX_CELL_LENGTH = 30_000

SEPARATORS = "\t;,|"
# Windows, DOS, Unix and the old Mac, for Latin and Cyrillic letters.
LEGACY_ENCODINGS = ["cp1252", "cp1251", "cp1250", "koi8_r", "cp866", "cp850", "mac_roman"]
# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_HIGH_BYTE = re.compile(b"[\x00-\x04]")
_INVISIBLE = re.compile("[\x00\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Control characters. DOS ends a text with Ctrl-Z, so that one counts only if more follows.
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19\ud800-\udfff]|\x1a[\s\0]*[^\s\0\x1a]")
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_QUOTED = re.compile('"[^"]*"')
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def at(self, columns: Iterable[int]) -> list[str]:
        """The cells of these columns that are not empty."""
        return [self.cells[i] for i in columns if i < len(self.cells) and self.cells[i]]


def readings(data: bytes | str) -> Iterator[list[Row]]:
    """The rows that are not blank, once for each encoding that the file may be in."""
    if len(data) > MAX_BYTES:
        raise errors.TooLarge(_("A roster may hold up to %(limit)d bytes.") % {"limit": MAX_BYTES})
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        yield _tidy(_workbook_rows(data))
        return
    for text in [data] if isinstance(data, str) else _decodings(data):
        if _BINARY.search(text) or text.startswith(("%PDF", "{\\rtf")):
            raise _not_a_roster()
        yield _tidy(_text_rows(text))


def _decodings(data: bytes) -> list[str]:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    # UTF-16 without its mark: the high byte of a Latin or Cyrillic letter is at most 4.
    even, odd = (len(_HIGH_BYTE.findall(data.rstrip(b"\0")[start::2])) for start in (0, 1))
    if encoding == "utf-8" and max(even, odd) > len(data) // 4:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        return [data.decode(encoding)]
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise _not_a_roster() from None
    # Few programs need this library, so it is loaded only here.
    from charset_normalizer import from_bytes

    # A short list gives a detector little to go on, so its guess only comes first.
    guesses = [guess.encoding for guess in from_bytes(data, cp_isolation=LEGACY_ENCODINGS)]
    encodings = [*guesses, *LEGACY_ENCODINGS, "utf-8"]
    texts = list(dict.fromkeys(data.decode(name, errors="replace") for name in encodings))
    # Each reading takes time, so a larger file gets fewer.
    return texts[: MAX_BYTES // len(data)]


def _text_rows(text: str) -> Iterator[Row]:
    lines = _LINE_END.split(_INVISIBLE.sub("", text).rstrip())
    if len(lines) > MAX_LINES:
        raise _too_many_lines()
    if hint := _EXCELS_HINT.fullmatch(lines[0]):
        lines[0] = ""
    separator = hint[1] if hint and hint[1] in SEPARATORS else _separator(lines)
    start = 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            # A stray quote must not swallow the lines after it.
            cells, used = lines[start].replace('"', "").split(separator), 1
        yield Row(start + 1, cells)
        start += used


def _separator(lines: list[str]) -> str:
    """The one that most lines have. `csv.Sniffer` gives up on a title or on ragged rows."""
    bare = [_QUOTED.sub("", line) for line in lines]
    return max(SEPARATORS, key=lambda mark: sum(mark in line for line in bare))


def _workbook_rows(data: bytes) -> list[Row]:
    """The sheet that was open when an Excel workbook was saved."""
    # Few programs need this library, so it is loaded only here.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise errors.TooLarge(_("This workbook is too large. Save the roster as CSV."))
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheet = book[(book.active or book.worksheets[0]).title]
        values = sheet.iter_rows(max_row=MAX_LINES + 1, max_col=MAX_COLUMNS, values_only=True)
        rows = [
            Row(line, ["" if cell is None else str(cell) for cell in cells])
            for line, cells in enumerate(values, 1)
            if any(cells)
        ]
    except errors.Refusal:
        raise
    except Exception as error:
        # The library has no exception of its own for a damaged file.
        raise _not_a_roster() from error
    if rows and rows[-1].line > MAX_LINES:
        raise _too_many_lines()
    return rows


def _tidy(rows: Iterable[Row]) -> list[Row]:
    tidied, cell_count, address_count = [], 0, 0
    for row in rows:
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if any(len(cell) > MAX_CELL_LENGTH for cell in cells):
            raise errors.TooLarge(_("Line %(line)d is too long.") % {"line": row.line})
        cell_count += len(cells)
        address_count += sum(cell.count("@") for cell in cells)
        if cell_count > MAX_CELLS or address_count > MAX_ADDRESSES:
            raise errors.TooLarge(
                _("A roster may have up to %(cells)d cells and %(addresses)d addresses.")
                % {"cells": MAX_CELLS, "addresses": MAX_ADDRESSES}
            )
        if cells:
            tidied.append(Row(row.line, [_plain(cell) for cell in cells]))
    return tidied


def _plain(cell: str) -> str:
    return " ".join(normalized("NFKC", _INVISIBLE.sub("", cell)).split()) if cell else ""


def _too_many_lines() -> errors.TooLarge:
    return errors.TooLarge(_("A roster may have up to %(limit)d lines.") % {"limit": MAX_LINES})


def _not_a_roster() -> errors.Invalid:
    return errors.Invalid(
        _("This file cannot be read as a roster. Save it as CSV, as text or as .xlsx.")
    )
