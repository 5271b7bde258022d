"""Extract PDFs, or take the result from a cache if a file with the same bytes was read before."""

import hashlib
import os
import zlib
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import compress
from pathlib import Path
from typing import Any

import msgspec

from indexer.formats.pdf.extraction import VERSION, Extraction, Failure, extract_all
from indexer.messages import Message, as_message

# Pages, fields and a notice; a failure has no pages, and its reason for a notice. That is kept as
# its code, template and values, so that it can still be translated.
_Kept = tuple[tuple[str, ...] | None, dict[str, Any], tuple[str, str, dict[str, Any]] | None]


def extractions(paths: Sequence[Path], cache: Path | None) -> Generator[Extraction | Failure]:
    """Yield a result for each path, in order. A temporary failure is not kept."""
    entries = [cache and _entry(cache / "pdfs", path) for path in paths]
    is_new = [not (entry and entry.is_file()) for entry in entries]
    with closing(extract_all(list(compress(paths, is_new)))) as made:
        for path, entry, new in zip(paths, entries, is_new, strict=True):
            if entry and not new and (kept := _read(entry)):
                yield kept
                continue
            (result,) = [next(made)] if new else extract_all([path])
            if entry and not (isinstance(result, Failure) and result.is_temporary):
                _write(entry, result)
            yield result


def _entry(folder: Path, path: Path) -> Path | None:
    try:
        with path.open("rb") as file:
            return folder / f"{hashlib.file_digest(file, 'sha256').hexdigest()}.{VERSION}"
    except OSError:
        # Extracting it fails too, and says why.
        return None


def _read(entry: Path) -> Extraction | Failure | None:
    try:
        pages, fields, notice = msgspec.json.decode(zlib.decompress(entry.read_bytes()), type=_Kept)
    except (OSError, zlib.error, msgspec.DecodeError):
        return None
    message = Message(notice[0], notice[1], **notice[2]) if notice else None
    return Failure(message or "") if pages is None else Extraction(pages, fields, message)


def _write(entry: Path, result: Extraction | Failure) -> None:
    partial = entry.with_suffix(f".{os.getpid()}.partial")
    text = result.reason if isinstance(result, Failure) else result.notice
    message = as_message(text) if text else None
    notice = (message.code, message.template, message.values) if message else None
    kept: _Kept = (
        (None, {}, notice) if isinstance(result, Failure) else (result.pages, result.fields, notice)
    )
    # An import works without its cache.
    with suppress(OSError):
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial.write_bytes(zlib.compress(msgspec.json.encode(kept), 1))
        partial.replace(entry)
