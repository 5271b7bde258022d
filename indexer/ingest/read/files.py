"""Expand an import's paths into files, pipes and standard input."""

import os
import stat
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from indexer.errors import PaperfacetError
from indexer.ingest.read.outcomes import Unreadable

STANDARD_INPUT = "-"
STANDARD_INPUT_NAME = "standard input"
# What a program passes as dicts. Like a pipe, it is not known again in a later import.
ROWS_NAME = "rows from Python"


@dataclass(frozen=True)
class File:
    path: str
    in_folder: bool
    # Unknown for a pipe.
    size: int | None

    @property
    def name(self) -> str:
        return STANDARD_INPUT_NAME if self.path == STANDARD_INPUT else printable(self.path)

    def open(self) -> AbstractContextManager[BinaryIO]:
        if self.path == STANDARD_INPUT:
            return nullcontext(sys.stdin.buffer)
        return Path(self.path).open("rb")


def files_at(path: str, above: tuple[str, ...] = ()) -> list[File | Unreadable]:
    """List the files at a path. `above` holds its parent folders, to detect a cycle of links."""
    in_folder = bool(above)
    if path == STANDARD_INPUT:
        return [File(path, in_folder, None)]
    try:
        status = os.stat(path)  # noqa: PTH116 (Path("") would be the working folder)
        if stat.S_ISREG(status.st_mode):
            return [File(path, in_folder, status.st_size)]
        if not stat.S_ISDIR(status.st_mode):
            # A pipe that merely lies in a folder might never be written to.
            return [] if in_folder else [File(path, in_folder, None)]
        if (real := os.path.realpath(path)) in above:
            return []
        children = sorted(c for c in Path(path).absolute().iterdir() if c.name[0] != ".")
    except OSError as error:
        return [Unreadable(printable(path), error_reason(error), in_folder, partly=False)]
    inside = path.rstrip(os.sep) + os.sep
    files = [file for child in children for file in files_at(inside + child.name, (*above, real))]
    if not files and not in_folder:
        return [Unreadable(printable(path), "the folder holds no files", in_folder, partly=False)]
    return files


def error_reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return error.message if isinstance(error, PaperfacetError) else str(error)


def printable(path: str) -> str:
    """Replace a path's bytes that are not text, since the report is stored as JSON."""
    return os.fsencode(path).decode("utf-8", "replace")
