"""Run an import: read, stage, deduplicate, write. Each step ends before the next begins."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import structs

from indexer.engine.connection import Engine
from indexer.engine.generations import Generation, Generations
from indexer.errors import InputError
from indexer.ingest.dedupe.changes import Change, IncomingRecord, change_between
from indexer.ingest.dedupe.effects import ImportPreview, add_outcomes
from indexer.ingest.dedupe.grouping import regroup
from indexer.ingest.history import (
    add_affected,
    history_notices,
    in_transition,
    known_source,
    source_name,
)
from indexer.ingest.host_fields import ColumnSamples, with_facets
from indexer.ingest.read.files import ROWS_NAME, STANDARD_INPUT_NAME, printable
from indexer.ingest.read.outcomes import Outcome
from indexer.ingest.read.reader import ReadOptions, read_paths
from indexer.ingest.read.report import Report, UnusedColumns, accepted, location
from indexer.ingest.records import RecordStore
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.previous import read_previous
from indexer.ingest.write.writer import Writer
from indexer.messages import plural
from indexer.progress import Progress
from indexer.schema.imports import Import, ImportStates, expired, next_import
from indexer.schema.records import SourceRecord, fingerprint

# The position of an import's PDFs. A paper's id goes with its first record, also in a split.
_AFTER_ALL_RECORDS = 1 << 40


@dataclass(frozen=True)
class StagedImport:
    """An import's records, read whole into the scratch database."""

    scratch: ScratchDatabase
    report: Report
    sources: tuple[str, ...]
    replace: bool
    invented: bool
    # Of the columns that are to become facets.
    samples: ColumnSamples = field(default_factory=lambda: ColumnSamples(()))
    unused: UnusedColumns = field(default_factory=UnusedColumns)
    source: str | None = None


def run_import(
    paths: Sequence[str],
    options: ReadOptions,
    open_writer: Callable[[], AbstractContextManager[Writer]],
    progress: Progress,
    *,
    cache: Path | None = None,
    **flags: Any,
) -> Report:
    """Import files, with the `flags` of `stage`. The engine is used only after reading."""
    outcomes = read_paths(paths, options, progress, cache)
    sources = [printable(path) for path in paths]
    with stage(outcomes, sources, progress, **flags) as staged, open_writer() as writer:
        return store(writer, staged)


@contextmanager
def stage(
    outcomes: Iterable[Outcome],
    sources: Sequence[str],
    progress: Progress,
    *,
    replace: bool = False,
    strict: bool = False,
    invented: bool = False,
    advise: bool = True,
    facets: Sequence[str] = (),
    source: str | None = None,
    by_path: bool = False,
) -> Iterator[StagedImport]:
    """Put every record into a scratch database, so that bad input fails before any write.

    A later import knows a file again by its name, as for an upload, or else `by_path`.
    """
    source = None if source is None else source_name(source)
    replaces, folder = replace or bool(source), Path.cwd() if by_path else Path()
    report, samples, unused = Report(), ColumnSamples(facets), UnusedColumns()
    outcomes = unused.holding_back(outcomes)
    with ScratchDatabase(link_source_ids=replaces, link_authors=bool(source)) as scratch:
        for position, read in enumerate(accepted(outcomes, report, progress, advise=advise)):
            # The import gets its number only when it holds the lease.
            record = SourceRecord(
                read.paper,
                fingerprint(read.paper),
                0,
                position + _AFTER_ALL_RECORDS * bool(read.pdf),
                read.columns,
                _file_name(read.file, folder),
                export=read.export,
            )
            samples.add(record)
            if read.pdf:
                scratch.add_text(*read.pdf)
            scratch.add_incoming(IncomingRecord(record, location(read.file, read.line)))
        progress.end()
        _check_complete(scratch.size, report, replace=replaces, strict=strict)
        yield StagedImport(
            scratch, report, tuple(sources), replace, invented, samples, unused, source
        )


def preview(
    engine: Engine, collection: str, staged: StagedImport, progress: Progress
) -> ImportPreview:
    """Say what a staged import would do. Nothing is written, and it cannot be stored afterwards."""
    current = Generations(engine, collection).checked_current(rebuilding=True)
    _plan(engine, current, staged, progress)
    return staged.report.preview


def store(writer: Writer, staged: StagedImport) -> Report:
    """Deduplicate a staged import and write it: in place, or as a new generation."""
    engine, scratch, report = writer.engine, staged.scratch, staged.report
    current = writer.current()
    target = writer.recovered_generation() if current and not staged.replace else None
    current = target or current

    public = [*staged.samples.cells, *(each.column for each in writer.configuration().fields)]
    for unused in staged.unused.notices(public):
        writer.progress.say(unused)
    configuration, notices = None, list[str]()
    if staged.samples.cells:
        if target:
            staged.samples.add_stored(RecordStore(engine, target))
        configuration, notices = with_facets(writer.configuration(), staged.samples)

    before, after = _plan(engine, current, staged, writer.progress)
    for warning in report.preview.warnings():
        writer.progress.say(warning)
    writer.pdfs.add(scratch)
    is_written = scratch.change_count and not (target and _is_idle_repeat(before, after, report))
    if is_written:
        after[-1] = structs.replace(after[-1], counts=report.as_json())
        if target:
            writing = writer.in_place(target, in_transition(before, after), after)
        else:
            previous = read_previous(engine, current) if current else None
            writing = writer.new_generation(scratch, after, previous, configuration=configuration)
        # Entering marks the import as begun. Leaving shows it to readers and marks it as finished.
        with writing as (indexer, pending):
            indexer.write_records(scratch.changes(writer.progress), pending)
            indexer.write_people(pending)
            indexer.write_papers(pending)
    # A new generation has done this already.
    if target or not is_written:
        writer.pdfs.delete_unused()
    if configuration:
        writer.configure(configuration)
    for notice in notices:
        writer.progress.say(notice)
    if scratch.change_count or current:
        report.papers = engine.count(Generation(writer.collection).papers)
    return report


def _plan(
    engine: Engine, current: Generation | None, staged: StagedImport, progress: Progress
) -> tuple[list[Import], list[Import]]:
    """Save an import's changes in its scratch database. Return the history before and after."""
    scratch = staged.scratch
    before = RecordStore(engine, current).history() if current else []
    entry = structs.replace(
        next_import(before, staged.sources, staged.invented),
        finished=True,
        source=known_source(staged.source, before),
        replace=staged.replace,
        digest=scratch.digest.hexdigest(),
    )
    dropped = expired([*before, entry])
    after = [it for it in (*before, entry) if it.finished and it.number not in dropped]
    if current:
        progress.begin("Looking for duplicates")
        stored = RecordStore(engine, current)
        if staged.replace:
            for paper in stored.all():
                scratch.add_stored(paper)
        else:
            add_affected(scratch, stored, before, after)
    for notice in history_notices(before, after):
        progress.say(notice)
    deduplicate(staged, entry.number, ImportStates.of(after), progress)
    return before, after


def deduplicate(
    staged: StagedImport, number: int, states: ImportStates, progress: Progress
) -> None:
    """Match the records of import `number`, and save the changes that follow."""
    scratch, report = staged.scratch, staged.report
    for incoming, stored in scratch.candidate_groups(progress, "Matching duplicates"):
        records = [structs.replace(new.record, import_number=number) for new in incoming]
        papers = regroup(stored, states, records, is_one_source=bool(staged.source))
        change = change_between(stored, papers)
        report.preview.add(stored, papers, change, number)
        keys = incoming[0].keys if len(incoming) == 1 and not stored else ()
        if staged.replace:
            # A new generation starts empty.
            change, stored = Change(papers), []
        change.keys = keys
        add_outcomes(change, number, incoming, stored, papers)
        scratch.add_change(change)
        report.counts.update(change.outcomes)
        report.merged += change.merged
        for clash in change.clashes:
            progress.say(clash)


def _is_idle_repeat(before: Sequence[Import], after: Sequence[Import], report: Report) -> bool:
    """Return whether an import repeats the last one, as `up` does each time that it starts."""
    last, new, effects = before and before[-1], after[-1], report.preview
    is_repeat = last and (last.digest, last.source) == (new.digest, new.source)
    return bool(is_repeat) and not (effects.new.count + effects.changed.count + effects.gone.count)


@lru_cache(maxsize=16)
def _file_name(file: str, folder: Path) -> str:
    """Return the name by which a later import of the file is known. A pipe has none."""
    is_pipe = file in (STANDARD_INPUT_NAME, ROWS_NAME) or file.startswith("/dev/")
    return "" if is_pipe else printable(os.path.normpath(folder / file))


def _check_complete(papers: int, report: Report, *, replace: bool, strict: bool) -> None:
    if report.failed_files and (strict or replace or not papers):
        raise InputError(f"Could not read {', '.join(report.failed_files)}. Nothing was changed.")
    if strict and report.counts["rejected"]:
        rejected = plural(report.counts["rejected"], "record")
        raise InputError(f"Rejected {rejected}, and --strict is set. Nothing was changed.")
    if not papers and (replace or not report.counts.total()):
        raise InputError("Found no papers to import. Nothing was changed.")
