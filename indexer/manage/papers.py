"""Correct papers: edit, delete, merge and split them, and revert any of that."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from indexer.errors import PaperfacetError
from indexer.ingest.dedupe.changes import change_between
from indexer.ingest.dedupe.constraints import Draft
from indexer.ingest.dedupe.deriving import derive
from indexer.ingest.dedupe.entries import entries as entries_of
from indexer.ingest.dedupe.grouping import regroup
from indexer.ingest.dedupe.matching import match_keys
from indexer.ingest.dedupe.splitting import default_parts, unmerged, with_split
from indexer.ingest.records import RecordStore
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.writer import Writer
from indexer.manage.history import NoPaperError, PaperHistory, entry_key, history_of
from indexer.messages import Message
from indexer.schema.corrections import Correction, CorrectionAction, Edit
from indexer.schema.imports import ImportStates, now
from indexer.schema.records import PaperRecords, SourceRecord

# Returns some linked papers with other corrections.
_Amendment = Callable[[list[PaperRecords]], list[PaperRecords]]
_CHANGED = Message("paper_changed", "The paper has been changed meanwhile.")


class ConflictError(PaperfacetError):
    """A paper has changed since the host last saw it."""


class PaperEditor:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._generation = writer.recovered_generation()
        self._store = RecordStore(writer.engine, self._generation)
        self.configuration = writer.configuration()

    def history(self, id: str) -> PaperHistory:
        return history_of(self._stored(id), self.configuration)

    def edit(self, id: str, edits: Sequence[Edit], revision: str | None = None) -> PaperHistory:
        """Correct fields. With `revision`, only if the paper is still as the host saw it."""
        stored = self._shown(id)
        correction = replace(self._correction("edit", stored), edits=tuple(edits), parts=())
        edited = replace(stored, corrections=(*stored.corrections, correction))
        before, after = (history_of(it, self.configuration) for it in (stored, edited))
        # A form that was sent twice finds its own change.
        is_repeat = stored.corrections[-1:] and stored.corrections[-1].edits == correction.edits
        if not edits or (is_repeat and before.paper == after.paper):
            return before
        if revision not in (None, before.revision):
            raise ConflictError(_CHANGED)
        if not after.paper.text:
            raise PaperfacetError(Message("no_text", "A paper needs a title or an abstract."))
        self._add([stored], [correction], match_keys(after.paper))
        return self.history(stored.id)

    def delete(self, ids: Iterable[str]) -> int:
        """Delete those of the papers that are there, and return how many."""
        papers = [stored for stored in self._store.with_ids(ids) if stored.is_shown]
        if papers:
            first = self._correction("delete", papers[0])
            self._add(papers, [_concerning(first, paper) for paper in papers])
        return len(papers)

    def merge(self, ids: Sequence[str]) -> PaperHistory:
        """Make papers one, which keeps the first id."""
        papers = self._several(ids)
        self._add(papers, [self._correction("merge", *papers)])
        return self.history(papers[0].id)

    def dismiss(self, ids: Sequence[str]) -> None:
        """Note that papers are different works, so that they are never merged or listed."""
        papers = self._several(ids)
        self._add(papers, [self._correction("dismiss", *papers)])

    def split(self, id: str, entries: Sequence[str] = ()) -> list[PaperHistory]:
        """Move the entries with these keys to a paper of their own, and return all the parts.

        Without keys, a paper that the host merged is parted as it was, and any other wholly.
        """
        stored = self._shown(id)
        parts = _chosen_parts(stored, entries) if entries else default_parts(stored)
        if len(parts) < 2:
            raise PaperfacetError(
                Message("one_record", "This paper is made from one record, so it cannot be split.")
            )
        correction = self._correction("split", stored)
        self._amend([stored], lambda linked: with_split(linked, correction, parts))
        split = self._stored(stored.id).corrections[-1]
        return [self.history(part[0]) for part in split.parts]

    def revert(self, number: int, time: str | None = None) -> list[Correction]:
        """Take back a correction. A number can be used again; with its time it is exact."""
        found = [
            correction
            for correction in self._store.corrections()
            if correction.number == number and time in (None, correction.time)
        ]
        if not found:
            raise PaperfacetError(
                Message("no_correction", "There is no correction %(number)d.", number=number)
            )
        return self._remove(found)

    def revert_paper(self, id: str) -> list[Correction]:
        """Take back a paper's deletion, or else its edits, or else its last merge or split."""
        own = self._stored(id).corrections
        for actions in (("delete",), ("edit",), ("merge", "split", "dismiss")):
            if found := [correction for correction in own if correction.action in actions]:
                return self._remove(found[-1:] if "merge" in actions else found)
        return []

    def _stored(self, id: str) -> PaperRecords:
        if stored := next(self._store.with_ids([id]), None):
            return stored
        raise NoPaperError(id)

    def _shown(self, id: str) -> PaperRecords:
        stored = self._stored(id)
        if stored.is_deleted:
            raise PaperfacetError(Message("is_deleted", "The paper %(id)s is deleted.", id=id))
        if not stored.is_shown:
            raise NoPaperError(id)
        return stored

    def _several(self, ids: Sequence[str]) -> list[PaperRecords]:
        papers = {stored.id: stored for stored in map(self._shown, ids)}
        if len(papers) < 2:
            raise PaperfacetError(Message("one_paper", "These are already one paper."))
        return list(papers.values())

    def _correction(self, action: CorrectionAction, *papers: PaperRecords) -> Correction:
        number = max((it.number for it in self._store.corrections(1)), default=0) + 1
        return _concerning(Correction(number, now(), action, "", ""), *papers)

    def _add(
        self,
        papers: Sequence[PaperRecords],
        corrections: Sequence[Correction],
        keys: Sequence[str] = (),
    ) -> None:
        added = {id: (correction,) for correction in corrections for id in correction.ids}
        self._amend(
            papers,
            lambda linked: [
                replace(it, corrections=it.corrections + added.get(it.id, ())) for it in linked
            ],
            together=[part[0] for part in corrections[0].parts],
            keys=keys,
        )

    def _remove(self, corrections: list[Correction]) -> list[Correction]:
        removed = {(it.number, it.paper) for it in corrections}

        def without(paper: PaperRecords) -> Iterable[PaperRecords]:
            kept = tuple(it for it in paper.corrections if (it.number, it.paper) not in removed)
            rest = replace(paper, corrections=kept)
            return unmerged(rest, corrections[0]) if corrections[0].action == "merge" else [rest]

        papers = self._store.with_ids(id for correction in corrections for id in correction.ids)
        self._amend(papers, lambda linked: [it for paper in linked for it in without(paper)])
        return corrections

    def _amend(
        self,
        papers: Iterable[PaperRecords],
        amendment: _Amendment,
        together: Sequence[str] = (),
        keys: Sequence[str] = (),
    ) -> None:
        """Change the corrections of some papers, and write all that follows from it.

        The papers named in `together` are regrouped as one set, though no key links them yet.
        `keys` are those that the papers are about to have.
        """
        writer, states = self._writer, ImportStates.of(self._store.history())
        with ScratchDatabase() as scratch:
            for paper in papers:
                scratch.add_stored(paper, keys)
            scratch.link(together)
            scratch.add_linked(self._store)
            for _, stored in scratch.candidate_groups(writer.progress, "Matching duplicates"):
                scratch.add_change(change_between(stored, regroup(amendment(stored), states)))
            with writer.revising(self._generation, "corrections") as (indexer, pending):
                indexer.write(scratch.changes(writer.progress), pending)


def _concerning(correction: Correction, *papers: PaperRecords) -> Correction:
    parts = tuple((paper.id, *paper.former_ids) for paper in papers)
    return replace(correction, paper=papers[0].id, title=derive(papers[0]).heading, parts=parts)


def _chosen_parts(stored: PaperRecords, keys: Sequence[str]) -> list[Draft]:
    found = {entry_key(entry): entry for entry in entries_of(stored.current_records())}
    if not found.keys() >= set(keys):
        raise ConflictError(_CHANGED)
    if len(found) == len(set(keys)) > 1:
        raise PaperfacetError(Message("all_records", "Choose some of the records, but not all."))
    parts: dict[bool, list[SourceRecord]] = {False: [], True: []}
    for key, entry in found.items():
        parts[key in keys] += entry
    return [Draft(records, set()) for records in parts.values() if records]
