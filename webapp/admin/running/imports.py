"""Import an upload, fetch papers by their identifiers, and undo an import."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from indexer.errors import PaperfacetError
from indexer.ingest.pipeline import run_import
from indexer.ingest.write.writer import Writer
from indexer.manage.delete import delete_import
from indexer.manage.status import collection_status
from indexer.messages import Message
from indexer.settings import Settings
from indexer.sources.rate_limit import Clock
from webapp.admin.running.progress import JobProgress
from webapp.admin.tasks import (
    FetchIds,
    Reading,
    Undo,
)
from webapp.admin.wording import papers_counted
from webapp.i18n.labels import N_

OpenWriter = Callable[[], AbstractContextManager[Writer]]


def import_upload(
    task: Reading, settings: Settings, open_writer: OpenWriter, progress: JobProgress
) -> str:
    flags: dict[str, Any] = {"replace": task.options.replace, "source": task.options.source}
    flags |= {"facets": task.facets, "cache": settings.cache}
    report = run_import(task.files, task.options, open_writer, progress, **flags)
    progress.status.counts = report.as_json()
    progress.status.failed_files = report.failed_files
    size = Message("size", "The collection has %(papers)s.", papers=papers_counted(report.papers))
    if report.merged == 1:
        return Message("merged", "1 duplicate merged. %(size)s", size=size)
    count = f"{report.merged:,}"
    merged = Message("merged", "%(count)s duplicates merged. %(size)s", count=count, size=size)
    return merged if report.merged else size


def fetch_papers(
    task: FetchIds, settings: Settings, open_writer: OpenWriter, progress: JobProgress
) -> str:
    # Late, so that other jobs do not load the HTTP client.
    from indexer.sources.ids.fetch import fetch_ids

    report = fetch_ids(task.identifiers, settings, open_writer, progress, Clock())
    status = progress.status
    status.not_found, status.not_fetched = report.not_found, report.failed
    if not report.found:
        raise PaperfacetError(N_("No paper was fetched. Nothing was changed."))
    status.counts = report.stored.as_json()
    return Message(
        "fetched",
        "Found %(found)s of %(count)s. The collection has %(papers)s.",
        found=format(len(report.found), ","),
        count=format(len(task.identifiers), ","),
        papers=papers_counted(report.stored.papers),
    )


def undo_import(task: Undo, writer: Writer) -> str:
    imports = collection_status(writer.engine, writer.collection).imports
    if (task.number, task.time) not in [(entry.number, entry.time) for entry in imports]:
        raise PaperfacetError(
            N_("That import is no longer in the collection. Nothing was changed.")
        )
    delete_import(writer, task.number)
    left = collection_status(writer.engine, writer.collection).papers
    return Message(
        "undone",
        "Import %(number)s is undone. The collection has %(papers)s.",
        number=task.number,
        papers=papers_counted(left),
    )
