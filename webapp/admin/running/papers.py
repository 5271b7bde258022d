"""Carry out a correction of papers, in its job's process."""

from indexer.ingest.write.writer import Writer
from indexer.manage.history import corrections
from indexer.manage.papers import PaperEditor
from indexer.messages import Message
from webapp.admin.job_status import JobStatus
from webapp.admin.tasks import (
    DeletePaper,
    DismissPair,
    EditPaper,
    MergePapers,
    PaperTask,
    RevertCorrection,
    SplitPaper,
)


def correct_papers(task: PaperTask, writer: Writer, status: JobStatus) -> str:
    """Return the conclusion, and note in `status` the correction that could be reverted."""
    before = corrections(writer.engine, writer.collection, 1)
    conclusion = _apply(task, PaperEditor(writer), status)
    after = corrections(writer.engine, writer.collection, 1)
    if after and after != before and not isinstance(task, RevertCorrection):
        status.correction = after[0]
    return conclusion


def _apply(task: PaperTask, editor: PaperEditor, status: JobStatus) -> str:
    title = task.heading
    match task:
        case EditPaper():
            editor.edit(task.paper, task.edits, task.revision)
            return Message("edited", "Saved. The site shows the change now.")
        case DeletePaper():
            editor.delete([task.paper])
            return Message("deleted", "Deleted “%(title)s”.", title=title)
        case MergePapers():
            title = editor.merge([task.paper, task.other]).paper.heading
            return Message("papers_merged", "Merged two papers into “%(title)s”.", title=title)
        case DismissPair():
            editor.dismiss([task.paper, task.other])
            return Message("dismissed", "“%(title)s” and the other paper stay apart.", title=title)
        case SplitPaper():
            parts = [part.paper for part in editor.split(task.paper, task.records)]
            status.parts = [(paper.id or "", paper.heading) for paper in parts]
            return Message("split", "These are now separate papers:")
        case RevertCorrection():
            editor.revert(task.number, task.time)
            return Message(
                "reverted",
                "Reverted correction %(number)s, of “%(title)s”.",
                number=task.number,
                title=title,
            )
    raise NotImplementedError(type(task))
