"""Read an upload, and note what importing it would do."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from indexer.engine.connection import connect
from indexer.formats.attachments import ATTACHMENT_COLUMNS
from indexer.ingest.pipeline import preview, stage
from indexer.ingest.read.outcomes import Read
from indexer.ingest.read.reader import read_paths
from indexer.ingest.read.report import Report, accepted
from indexer.messages import Message
from indexer.schema.configuration import column_key
from indexer.settings import Settings
from webapp.admin.job_status import MAX_COLUMNS, Column
from webapp.admin.running.progress import JobProgress
from webapp.admin.tasks import (
    Preview,
)
from webapp.admin.wording import papers_counted

_SAMPLE = 5
_FIELDS = ("title", "authors", "abstract", "year", "venue", "keywords", "categories", "doi")
_column_key = lru_cache(maxsize=4096)(column_key)


def preview_upload(task: Preview, settings: Settings, progress: JobProgress) -> str:
    status, options, records = progress.status, task.options, _sampled(task, settings, progress)
    # Staging refuses an import without papers, of which a preview still has much to say.
    if first := next(records, None):
        flags: dict[str, Any] = {"replace": options.replace, "source": options.source}
        with stage(chain([first], records), task.files, progress, advise=False, **flags) as staged:
            engine = connect(settings, patient=True)
            status.effects = preview(engine, settings.collection, staged, progress)
    return Message("found", "Found %(papers)s.", papers=papers_counted(status.counts["papers"]))


def _sampled(task: Preview, settings: Settings, progress: JobProgress) -> Iterator[Read]:
    """Yield an upload's records, and note in the status how they were read."""
    status, report, files = progress.status, Report(), len(task.files)
    outcomes = read_paths(task.files, task.options, progress, settings.cache)
    by_file: Counter[str] = Counter()
    filled = Counter(dict.fromkeys(_FIELDS, 0))
    columns: dict[str, Column] = {}
    for read in accepted(outcomes, report, progress):
        # The PDFs count as one file, or each of them would be shown.
        by_file[file := "" if read.pdf else read.file] += 1
        filled.update(name for name in _FIELDS if getattr(read.paper, name))
        for name, values in read.columns.items():
            # The paths of attached files are of no use to a reader.
            if name in ATTACHMENT_COLUMNS:
                continue
            if (key := _column_key(name)) in columns:
                columns[key].papers += 1
            elif len(columns) < MAX_COLUMNS:
                columns[key] = Column.of(name, values[0], 1)
        # Each file may be misread in a way of its own, so each is shown.
        if by_file[file] <= (_SAMPLE if read.pdf else max(1, _SAMPLE // files)):
            status.sample.append((read.file, read.paper))
        yield read
    papers, status.columns = by_file.total(), list(columns.values())
    status.counts = {"papers": papers} | {n: report.counts[n] for n in ("skipped", "rejected")}
    status.filled, status.failed_files = dict(filled), report.failed_files
