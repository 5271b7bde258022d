"""The process of one job. `jobs` starts it."""

import os
import sys
from contextlib import AbstractContextManager, chdir
from functools import partial
from pathlib import Path

import msgspec

from indexer.engine.connection import connect
from indexer.errors import PaperfacetError
from indexer.ingest.write.writer import Writer, writing
from indexer.progress import Progress
from indexer.settings import Settings
from webapp.admin.context import remove_folder
from webapp.admin.jobs import in_turn
from webapp.admin.running.configuration import save_configuration
from webapp.admin.running.imports import fetch_papers, import_upload, undo_import
from webapp.admin.running.papers import correct_papers
from webapp.admin.running.people import correct_people
from webapp.admin.running.previews import preview_upload
from webapp.admin.running.progress import JobProgress
from webapp.admin.tasks import (
    Configure,
    EditPaper,
    FetchIds,
    Import,
    MergePapers,
    PaperTask,
    Preview,
    Reading,
    RevertCorrection,
    SplitPaper,
    Task,
    Undo,
)
from webapp.i18n.labels import N_

_PURPOSE = N_("the admin page")


def run(folder: Path, uploads: Path, settings: Settings) -> None:
    try:
        if _brings_text(_run_task(folder, uploads, settings)):
            in_turn(folder.parents[1], partial(_enrich, settings))
    finally:
        remove_folder(folder / "scratch")


def _brings_text(task: Task | None) -> bool:
    """Return whether a task may have changed a text, by which vectors and inferences are kept."""
    if isinstance(task, EditPaper):
        return any(edit.field in ("title", "abstract") for edit in task.edits)
    return isinstance(task, Import | FetchIds | Undo | MergePapers | SplitPaper | RevertCorrection)


def _run_task(folder: Path, uploads: Path, settings: Settings) -> Task | None:
    """Run the task and write its status. Return the task if it succeeded."""
    progress = JobProgress(folder)
    status = progress.status
    try:
        task = msgspec.json.decode((folder / "task.json").read_bytes(), type=Task)
        # Reading moves into the upload's folder, which an import then removes.
        with chdir(os.curdir):
            status.conclude(_dispatch(task, uploads, settings, progress))
    except (PaperfacetError, OSError) as error:
        status.fail(error.message if isinstance(error, PaperfacetError) else str(error))
        return None
    except Exception:
        status.fail(N_("This failed unexpectedly. The server's log has the cause."))
        raise
    finally:
        progress.write()
    return task


def _enrich(settings: Settings) -> None:
    """Enrich after the report is final: the site shows the progress, and the log any failure."""
    # The site's visitors come first.
    os.nice(10)
    from indexer.enrich.run import enrich

    try:
        enrich(connect(settings, patient=True), settings, Progress())
    except (PaperfacetError, OSError) as error:
        print(f"The papers are stored, but enriching them failed: {error}", file=sys.stderr)


def _dispatch(task: Task, uploads: Path, settings: Settings, progress: JobProgress) -> str:
    def open_writer() -> AbstractContextManager[Writer]:
        return writing(connect(settings, patient=True), settings.collection, _PURPOSE, progress)

    if isinstance(task, FetchIds):
        return fetch_papers(task, settings, open_writer, progress)
    if not isinstance(task, Reading):
        with open_writer() as writer:
            if isinstance(task, Undo):
                return undo_import(task, writer)
            if isinstance(task, Configure):
                return save_configuration(task, writer, progress)
            if isinstance(task, PaperTask):
                return correct_papers(task, writer, progress.status)
            return correct_people(task, writer, progress)
    # Messages and the list of imports then name a file as its owner does.
    try:
        os.chdir(uploads / task.upload)
    except FileNotFoundError:
        raise PaperfacetError(N_("The upload is no longer here. Upload it again.")) from None
    if isinstance(task, Preview):
        return preview_upload(task, settings, progress)
    conclusion = import_upload(task, settings, open_writer, progress)
    remove_folder(uploads / task.upload)
    return conclusion


if __name__ == "__main__":
    given = msgspec.json.decode(
        sys.stdin.buffer.read(), type=Settings, dec_hook=lambda kind, value: kind(value)
    )
    run(Path(sys.argv[1]), Path(sys.argv[2]), given)
