"""What a job is to do. A task reaches the job's process as JSON."""

from dataclasses import dataclass
from typing import ClassVar

import msgspec
from flask_babel import gettext, ngettext

from indexer.ingest.read.reader import ReadOptions
from indexer.schema.configuration import Configuration
from indexer.schema.corrections import Edit


@dataclass(frozen=True)
class Options(ReadOptions):
    replace: bool = False
    source: str | None = None


class Reading(msgspec.Struct, frozen=True, tag=True):
    upload: str
    files: tuple[str, ...]
    options: Options
    # The columns that the import is to make facets.
    facets: tuple[str, ...] = ()


class Preview(Reading, frozen=True):
    @property
    def title(self) -> str:
        return str(gettext("Preview of %(files)s", files=_describe_files(self.files)))


class Import(Reading, frozen=True):
    @property
    def title(self) -> str:
        return str(gettext("Import of %(files)s", files=_describe_files(self.files)))


class FetchIds(msgspec.Struct, frozen=True, tag=True):
    identifiers: tuple[str, ...]
    # The number and the text of each pasted line that holds none.
    unread: tuple[tuple[str, str], ...]

    @property
    def title(self) -> str:
        count = len(self.identifiers)
        return str(ngettext("Fetching %(num)s identifier", "Fetching %(num)s identifiers", count))


class Undo(msgspec.Struct, frozen=True, tag=True):
    number: int
    # A number can pass to a later import; with its time it names the one that was shown.
    time: str

    @property
    def title(self) -> str:
        return str(gettext("Undoing import %(number)s", number=self.number))


class Merge(msgspec.Struct, frozen=True, tag=True):
    people: tuple[str, ...]

    @property
    def title(self) -> str:
        return str(gettext("Merging %(count)s people", count=len(self.people)))


class Split(msgspec.Struct, frozen=True, tag=True):
    person: str
    papers: tuple[str, ...]

    @property
    def title(self) -> str:
        return str(gettext("Splitting a person"))


class Configure(msgspec.Struct, frozen=True, tag=True):
    configuration: Configuration
    # Of the configuration that the host saw, and means to change.
    digest: str
    # The columns to add as facets, of the type that their values suggest.
    facets: tuple[str, ...]
    # The page and what was typed on it, to show again if this fails.
    page: str
    typed: tuple[tuple[str, str], ...]

    @property
    def title(self) -> str:
        if self.facets:
            return str(gettext("Making “%(column)s” a facet", column=self.facets[0]))
        return str(gettext("Saving the configuration"))


class _ReturnPage(msgspec.Struct, frozen=True, tag=True, kw_only=True):
    """The page that shows a task's outcome: one of `PAGES`, and its number if it is a list."""

    PAGES: ClassVar = ("paper", "duplicates", "corrections", "overview")

    back: str = "paper"
    page: int = 1


class _OnPaper(_ReturnPage, frozen=True):
    paper: str
    heading: str

    @property
    def title(self) -> str:
        return str(gettext("Correcting “%(title)s”", title=self.heading))


class EditPaper(_OnPaper, frozen=True):
    edits: tuple[Edit, ...]
    # Of the paper that the host saw.
    revision: str
    # The form, to show again if this fails.
    typed: tuple[tuple[str, str], ...]


class DeletePaper(_OnPaper, frozen=True):
    pass


class MergePapers(_OnPaper, frozen=True):
    other: str


class DismissPair(_OnPaper, frozen=True):
    other: str


class SplitPaper(_OnPaper, frozen=True):
    # The keys of those that leave.
    records: tuple[str, ...]


class RevertCorrection(_OnPaper, frozen=True):
    number: int
    # A number can pass to a later correction.
    time: str


PaperTask = EditPaper | DeletePaper | MergePapers | DismissPair | SplitPaper | RevertCorrection
Task = Preview | Import | FetchIds | Undo | Merge | Split | Configure | PaperTask


def _describe_files(files: tuple[str, ...]) -> str:
    return files[0] if len(files) == 1 else gettext("%(count)s files", count=len(files))
