"""What reading a PDF gives, the limits on it, and the reasons why it fails."""

from typing import Any

import msgspec

from indexer.messages import Message

MAX_SECONDS = 60
MAX_MEMORY = 1 << 30
MAX_FILE_SIZE = 500 << 20
# A longer PDF is read up to these.
MAX_PAGES = 1_000
MAX_CHARACTERS = 3_000_000


class Extraction(msgspec.Struct, frozen=True):
    # The text of each page, with a line break between paragraphs.
    pages: tuple[str, ...]
    # Raw values under the names of the field table.
    fields: dict[str, Any]
    notice: str | None = None


class Failure(msgspec.Struct, frozen=True):
    reason: str

    @property
    def is_temporary(self) -> bool:
        """Whether the cause may lie in the machine, so that another try is worth making."""
        return getattr(self.reason, "code", "") in ("pdf_too_slow", "pdf_unopened", "pdf_stopped")


SCANNED = Failure(
    Message("pdf_scanned", "the PDF is scanned and has no text; run text recognition (OCR) on it")
)
ENCRYPTED = Failure(
    Message("pdf_encrypted", "the PDF is encrypted; save a copy without its password")
)
TRUNCATED = Failure(Message("pdf_truncated", "the PDF is truncated; download or copy it again"))
DAMAGED = Failure(Message("pdf_damaged", "not a PDF, or a damaged one"))
GLYPH_CODES = Failure(
    Message(
        "pdf_glyph_codes",
        "the PDF's fonts give glyph codes instead of readable text; "
        "run text recognition (OCR) on it",
    )
)
STOPPED = Failure(Message("pdf_stopped", "the process that read the PDF was stopped"))
TOO_LARGE = Failure(
    Message(
        "pdf_too_large",
        "the PDF is too large: more than %(megabytes)s MB",
        megabytes=MAX_FILE_SIZE >> 20,
    )
)


def too_slow(seconds: float) -> Failure:
    template = "the PDF takes more than %(seconds)s seconds to read"
    return Failure(Message("pdf_too_slow", template, seconds=f"{seconds:g}"))


def too_much_memory(limit: int) -> Failure:
    template = "the PDF needs more than %(megabytes)s MB of memory"
    return Failure(Message("pdf_too_much_memory", template, megabytes=f"{limit >> 20:,}"))


def unopened(error: OSError) -> Failure:
    template = "the PDF cannot be opened: %(cause)s"
    return Failure(Message("pdf_unopened", template, cause=error.strerror or str(error)))


def partly_read(read: int, pages: int) -> Message:
    template = "the PDF is too long: only the first %(read)s of its %(pages)s pages were read"
    return Message("pdf_partly_read", template, read=f"{read:,}", pages=f"{pages:,}")


def pages_missing(missing: int, pages: int) -> Message:
    template = "no text could be read on %(missing)s of the PDF's %(pages)s pages"
    return Message("pdf_pages_missing", template, missing=f"{missing:,}", pages=f"{pages:,}")
