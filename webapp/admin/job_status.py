"""A job's progress and outcome, which its process writes as JSON for its page."""

from typing import Any, Self

import msgspec

from indexer.ingest.dedupe.effects import ImportPreview
from indexer.messages import Message, as_message
from indexer.paper import Paper
from indexer.schema.corrections import Correction
from indexer.schema.person import Person
from webapp.i18n.labels import N_

# The most columns that a page lists.
MAX_COLUMNS = 200
_SAMPLE_LENGTH = 80


class Column(msgspec.Struct):
    """A column that no built-in field takes."""

    name: str
    sample: str
    papers: int

    @classmethod
    def of(cls, name: str, value: str, papers: int = 0) -> Self:
        return cls(name, value[:_SAMPLE_LENGTH] + "…" * (len(value) > _SAMPLE_LENGTH), papers)


class StoredMessage(msgspec.Struct, frozen=True):
    """A `Message` as JSON."""

    code: str
    template: str
    values: dict[str, Any]
    # The values that are messages themselves.
    parts: dict[str, "StoredMessage"] = {}

    @classmethod
    def of(cls, text: str) -> Self:
        message = as_message(text)
        parts = {name: it for name, it in message.values.items() if isinstance(it, Message)}
        values = message.values | {name: str(it) for name, it in parts.items()}
        stored = {name: StoredMessage.of(it) for name, it in parts.items()}
        return cls(message.code, message.template, values, stored)

    @property
    def message(self) -> Message:
        parts = {name: it.message for name, it in self.parts.items()}
        return Message(self.code, self.template, **self.values | parts)


class JobStatus(msgspec.Struct):
    """A job's progress and, in the end, its outcome."""

    step: str = N_("Starting")
    done: int = 0
    total: int | None = None
    # The first of each; `counts` and `more_notices` count the rest.
    rejections: list[tuple[str, str]] = []
    notices: list[str] = []
    more_notices: int = 0
    counts: dict[str, int] = {}
    # Of a preview: the first papers of each file, how many have each field, and other columns.
    sample: list[tuple[str, Paper]] = []
    filled: dict[str, int] = {}
    columns: list[Column] = []
    failed_files: list[str] = []
    effects: ImportPreview | None = None
    # Of a fetch: the identifiers that no service has, and those whose service failed.
    not_found: list[str] = []
    not_fetched: list[str] = []
    person: Person | None = None
    # Of a correction of papers: itself, and after a split the id and heading of each part.
    correction: Correction | None = None
    parts: list[tuple[str, str]] = []
    # A job that has ended by itself has one of these two.
    conclusion: str | None = None
    failure: str | None = None
    # The notices, the failure and the conclusion as data, which a page translates. Jobs of version
    # 0.1.0 have only their sentences.
    warnings: list[StoredMessage] = []
    error: StoredMessage | None = None
    outcome: StoredMessage | None = None

    def conclude(self, text: str) -> None:
        self.conclusion, self.outcome = str(text), StoredMessage.of(text)

    def fail(self, text: str) -> None:
        self.failure, self.error = str(text), StoredMessage.of(text)

    @property
    def notice_messages(self) -> list[str]:
        return [it.message for it in self.warnings] or list(self.notices)

    @property
    def ending(self) -> str:
        """Return the conclusion or the failure, as a message where the job stored one."""
        stored = self.error or self.outcome
        return stored.message if stored else self.failure or self.conclusion or ""
