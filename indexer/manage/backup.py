"""Back up a collection as one gzipped file of JSON lines, and restore it to any engine.

It holds what cannot be recomputed: source records, the text of PDFs, imports, ids, corrections and
configuration.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

import msgspec

from indexer.errors import InputError
from indexer.ingest.dedupe.changes import Change
from indexer.ingest.dedupe.grouping import with_similar
from indexer.ingest.records import RecordStore
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.previous import PreviousGeneration, read_previous
from indexer.ingest.write.writer import Writer
from indexer.paper import Author, Paper
from indexer.people.corrections import Attribution, Corrections
from indexer.progress import Progress
from indexer.schema.configuration import Configuration
from indexer.schema.full_text import PdfText
from indexer.schema.imports import Import
from indexer.schema.person import Redirect
from indexer.schema.records import PaperRecords

FORMAT = "paperfacet-backup/2"
_READ_FORMATS = ("paperfacet-backup/1", FORMAT)
_MAX_LINE_BYTES = 256 << 20
_DAMAGE_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError)


class _Header(msgspec.Struct, tag="opening", tag_field="line"):
    format: str
    history: list[Import]
    corrections: list[Attribution]
    # Version 1 has only the id that each leads to.
    person_redirects: dict[str, Redirect | str]
    # A backup of version 1 has none, and leaves the present one in force.
    configuration: Configuration | None = None
    # The ids that an undo gives back to people.
    former_people: dict[str, str] = {}


class _Records(msgspec.Struct, tag="records", tag_field="line"):
    stored: PaperRecords = msgspec.field(name="dossier")


class _People(msgspec.Struct, tag="people", tag_field="line"):
    """The person ids of a paper's authors, saved so that people keep their ids."""

    paper: str
    authors: list[tuple[str, str | None]]


class _Text(msgspec.Struct, tag="text", tag_field="line"):
    pages: tuple[str, ...]


class _End(msgspec.Struct, tag="end", tag_field="line"):
    papers: int
    texts: int = 0


class _AnyVersion(msgspec.Struct):
    format: str


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Records | _People | _Text | _End).decode


@dataclass(frozen=True)
class Backup:
    """A backup that has been read whole and validated."""

    header: _Header
    scratch: ScratchDatabase


def write_backup(writer: Writer, target: BinaryIO) -> int:
    """Write a backup, and return the number of papers. The lease keeps other writers out."""
    generation = writer.recovered_generation(upgrade=False)
    previous = read_previous(writer.engine, generation)
    header = _Header(
        FORMAT,
        RecordStore(writer.engine, generation).history(),
        Corrections(writer.engine, writer.collection).all(),
        dict(previous.redirects),
        writer.configuration(),
        dict(previous.former_people),
    )
    papers = shown = texts = 0
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=target) as packed:
        packed.write(_encode(header) + b"\n")
        for stored in writer.stored_papers(generation):
            packed.write(_encode(_Records(stored)) + b"\n")
            papers += 1
            shown += stored.is_shown
        for paper, _ in previous.stored:
            authors = [(author.name, author.person) for author in paper.authors]
            packed.write(_encode(_People(paper.id or "", authors)) + b"\n")
        for text in writer.pdfs.texts.get(sorted(RecordStore(writer.engine, generation).pdf_ids())):
            packed.write(_encode(_Text(text.pages)) + b"\n")
            texts += 1
        writer.check()
        packed.write(_encode(_End(papers, texts)) + b"\n")
    return shown


@contextmanager
def read_backup(source: BinaryIO, name: str, progress: Progress) -> Iterator[Backup]:
    with ScratchDatabase() as scratch:
        scratch.database.execute("CREATE TABLE backed_up_people (line BLOB)")
        progress.begin("Reading the backup")
        with gzip.GzipFile(fileobj=source, mode="rb") as packed:
            lines = iter(lambda: packed.readline(_MAX_LINE_BYTES), b"")
            header = _read_header(lines, name)
            try:
                whole = _load(lines, scratch)
            except _DAMAGE_ERRORS:
                whole = False
        progress.end()
        if not whole:
            raise InputError(f"{name} is cut short or damaged. Nothing was changed.")
        yield Backup(header, scratch)


def restore(writer: Writer, backup: Backup) -> int:
    """Fill a new generation from a backup; the current generation stays as the previous one."""
    # This raises if a later version has stored the collection.
    writer.current()
    header, scratch = backup.header, backup.scratch
    corrections = Corrections(writer.engine, writer.collection)
    before = corrections.all()
    corrections.replace(header.corrections)
    try:
        writer.pdfs.add(scratch)
        previous = PreviousGeneration(
            _people(scratch), header.person_redirects, header.former_people
        )
        with writer.new_generation(
            scratch, header.history, previous, configuration=header.configuration
        ) as (indexer, pending):
            groups = scratch.candidate_groups(writer.progress)
            indexer.write((Change(with_similar(stored)) for _, stored in groups), pending)
        return pending.size
    except BaseException:
        corrections.replace(before)
        raise


def _read_header(lines: Iterator[bytes], name: str) -> _Header:
    try:
        line = next(lines, b"")
        version = msgspec.json.decode(line, type=_AnyVersion).format
        if version in _READ_FORMATS:
            return msgspec.json.decode(line, type=_Header)
    except _DAMAGE_ERRORS:
        version = ""
    if version.startswith("paperfacet-backup/"):
        raise InputError(f"{name} was written by a later Paperfacet ({version}). Upgrade this one.")
    raise InputError(f"{name} is not a Paperfacet backup. To import papers: paperfacet index PATH")


def _load(lines: Iterator[bytes], scratch: ScratchDatabase) -> bool:
    """Load the backup's lines, and return whether its last line confirms their number."""
    last = None
    for line in lines:
        last = _decode(line)
        if isinstance(last, _Records) and last.stored.records:
            scratch.add_stored(last.stored)
        elif isinstance(last, _People):
            scratch.database.execute("INSERT INTO backed_up_people VALUES (?)", (line,))
        elif isinstance(last, _Text):
            scratch.add_text(PdfText.of(last.pages))
    return last == _End(scratch.size, scratch.text_count)


def _people(scratch: ScratchDatabase) -> Iterator[tuple[Paper, None]]:
    for (line,) in scratch.database.execute("SELECT line FROM backed_up_people"):
        known = msgspec.json.decode(line, type=_People)
        authors = tuple(Author(name, person=person) for name, person in known.authors)
        yield Paper(id=known.paper, authors=authors), None
