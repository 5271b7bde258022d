"""Merge people, or split one."""

from indexer.ingest.write.writer import Writer
from indexer.manage.people import PeopleEditor
from indexer.messages import Message
from webapp.admin.running.progress import JobProgress
from webapp.admin.tasks import (
    Merge,
    Split,
)
from webapp.admin.wording import papers_counted


def correct_people(task: Merge | Split, writer: Writer, progress: JobProgress) -> str:
    editor = PeopleEditor(writer)
    if isinstance(task, Merge):
        person = progress.status.person = editor.merge(task.people)
        return Message(
            "one_person",
            "They are now one person, with %(papers)s.",
            papers=papers_counted(person.papers),
        )
    person = progress.status.person = editor.split(task.person, task.papers)
    return Message(
        "new_person", "A new person now has %(papers)s.", papers=papers_counted(person.papers)
    )
