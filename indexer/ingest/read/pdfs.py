"""Read an import's PDFs: each as a record of its own, and as the text of records that name it."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from indexer.formats.attachments import ATTACHMENT_COLUMNS, attachment_paths
from indexer.formats.base import NotAPaperError, RecordError
from indexer.formats.normalise.record import make_paper
from indexer.formats.normalise.warnings import UNUSED_CODE, FileWarnings, unused_notice
from indexer.formats.pdf.extraction import Extraction, Failure
from indexer.ingest.dedupe.extracted import as_given
from indexer.ingest.read.attachments import Attachments
from indexer.ingest.read.extraction_cache import extractions
from indexer.ingest.read.files import File
from indexer.ingest.read.outcomes import Notice, Outcome, Read, Rejected
from indexer.messages import Message, as_message
from indexer.paper import Paper
from indexer.progress import Progress
from indexer.schema.fields import FIELDS
from indexer.schema.full_text import PdfText

PDF_MAGIC = b"%PDF-"
# What a PDF cites is added to what its record gives, and so fills no gap.
_HEADER_FIELDS = [it for it in Paper.__struct_fields__ if it in FIELDS and it != "references"]
_NOT_FOUND = (
    "%(count)s of the PDFs that it names are missing, or lie outside the folders that were given; "
    "the first is %(path)s"
)


def is_pdf(file: File) -> bool:
    """Return whether a stored file is a PDF, or by its name was meant to be one."""
    if file.path.lower().endswith(".pdf"):
        return True
    try:
        with file.open() as stream:
            return stream.read(len(PDF_MAGIC)) == PDF_MAGIC
    except OSError:
        return False


class PdfReader:
    """Reads the PDFs after all else, when it is known which of them the exports name."""

    def __init__(self, paths: Sequence[str], pdfs: Sequence[File], cache: Path | None) -> None:
        self._pdfs = pdfs
        self._cache = cache
        self._attachments = Attachments(paths, pdfs)
        self._waiting: list[Read] = []
        # By file: the indexes of the waiting records that name it.
        self._owners: dict[File, list[int]] = {}

    def holding_back(self, outcomes: Iterable[Outcome], export: File) -> Iterator[Outcome]:
        """Yield an export's outcomes, but for the records whose PDF is here."""
        missing: dict[str, None] = {}
        before = len(self._waiting)
        for outcome in outcomes:
            if isinstance(outcome, Read) and (named := attachment_paths(outcome.columns)):
                files = {path: self._attachments.find(path, Path(export.path)) for path in named}
                missing |= {path: None for path, file in files.items() if not file}
                if found := list(filter(None, files.values())):
                    self._hold_back(outcome, found)
                    continue
            if isinstance(outcome, Notice) and (missing or len(self._waiting) > before):
                yield from _without_attachment_columns(outcome)
            else:
                yield outcome
        if paths := [path for path in missing if not self._attachments.has_namesake(path)]:
            values = {"count": f"{len(paths):,}", "path": paths[0][:200]}
            yield Notice(export.name, Message("missing_pdfs", _NOT_FOUND, **values))

    def read(self, venue: str | None, year: int | None, progress: Progress) -> Iterator[Outcome]:
        """Yield the PDFs' records, and those that were held back. `year` outranks a PDF's own."""
        records, owners = self._waiting, self._owners
        for file, outcome in self._extracted(list(dict.fromkeys((*owners, *self._pdfs))), progress):
            if not isinstance(outcome, Read):
                yield outcome
                continue
            for at in owners.get(file, ()):
                records[at] = _with_pdfs(records[at], outcome.paper.pdf_ids)
            yield dataclasses.replace(outcome, paper=_with_given(outcome.paper, venue, year))
        yield from records

    def _hold_back(self, read: Read, files: Iterable[File]) -> None:
        for file in files:
            self._owners.setdefault(file, []).append(len(self._waiting))
        self._waiting.append(read)

    def _extracted(
        self, files: Sequence[File], progress: Progress
    ) -> Iterator[tuple[File, Outcome]]:
        if not files:
            return
        progress.begin("Reading PDFs", len(files))
        with closing(extractions([Path(file.path) for file in files], self._cache)) as results:
            for file, result in zip(files, results, strict=True):
                yield from ((file, outcome) for outcome in _outcomes(file, result))
                progress.advance()


def _outcomes(file: File, result: Extraction | Failure) -> Iterator[Outcome]:
    if isinstance(result, Failure):
        yield Rejected(file.name, None, result.reason)
        return
    if result.notice:
        yield Notice(file.name, result.notice)
    try:
        # Nobody can mend a doubtful value inside a PDF, so its warnings are not shown.
        paper = make_paper(result.fields, (), FileWarnings(()))
    except (RecordError, NotAPaperError) as error:
        yield Rejected(file.name, None, str(error))
        return
    text = PdfText.of(result.pages)
    paper = replace(paper, extracted=tuple(filter(paper.has, _HEADER_FIELDS)), pdf_ids=(text.id,))
    yield Read(paper, file.name, None, pdf=(text, Path(file.path).absolute()))


def _without_attachment_columns(notice: Notice) -> Iterator[Notice]:
    message = as_message(notice.message)
    if message.code != UNUSED_CODE:
        yield notice
    elif rest := {
        k: v for k, v in message.values["samples"].items() if k not in ATTACHMENT_COLUMNS
    }:
        yield Notice(notice.file, unused_notice(rest))


def _with_pdfs(read: Read, pdf_ids: Iterable[str]) -> Read:
    joined = tuple(dict.fromkeys((*read.paper.pdf_ids, *pdf_ids)))
    return dataclasses.replace(read, paper=replace(read.paper, pdf_ids=joined))


def _with_given(paper: Paper, venue: str | None, year: int | None) -> Paper:
    given = {name: value for name, value in (("venue", venue), ("year", year)) if value}
    return replace(as_given(paper, given), **given)
