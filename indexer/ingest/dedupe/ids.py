"""Choose papers' ids, so that every id that a paper has had still leads to it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from indexer.ingest.dedupe.constraints import Constraints, Draft
from indexer.schema.records import PaperRecords, SourceRecord, import_order


class UnusedIds:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._tries = Counter[str]()

    def take(self, records: Sequence[SourceRecord]) -> str:
        """Return a new id for a paper of these records: their own, or the first's fingerprint."""
        own = (it.paper.id for it in records if it.paper.id and it.paper.id not in self._taken)
        id = next(own, fingerprint := records[0].fingerprint)
        while id in self._taken:
            self._tries[fingerprint] += 1
            id = f"{fingerprint}-{self._tries[fingerprint] + 1}"
        self._taken.add(id)
        return id


def with_first_ids(group: list[SourceRecord], unused: UnusedIds) -> list[SourceRecord]:
    """Give the records that have no id that of the oldest record which has one, or a new one."""
    id = next((it.first_id for it in group if it.first_id), None) or unused.take(group)
    return [it if it.first_id else replace(it, first_id=id) for it in group]


def assign_ids(
    drafts: list[Draft],
    stored: Sequence[PaperRecords],
    followed: Mapping[str, str],
    constraints: Constraints,
    unused: UnusedIds,
) -> list[Draft]:
    """Give each id to a draft. A stored paper that none continues gets one without records."""
    drafts = list(drafts)
    owners: dict[str, Draft] = {}
    held = [(record, draft) for draft in drafts for record in draft.records]
    for record, draft in sorted(held, key=lambda pair: import_order(pair[0])):
        owners.setdefault(record.first_id, draft)
    for draft in drafts:
        _replace_lost_ids(draft, owners, constraints, unused)
    for draft in drafts:
        for id in sorted(draft.pinned):
            owners.setdefault(id, draft)
    for id, other in followed.items():
        owners.setdefault(id, owners[other])
    for paper in stored:
        ids = (paper.id, *paper.former_ids)
        if not (successor := next((owners[id] for id in ids if id in owners), None)):
            drafts.append(successor := Draft([], set()))
        for id in ids:
            owners.setdefault(id, successor)
    for record, draft in held:
        if record.paper.id:
            owners.setdefault(record.paper.id, draft)

    chosen = [it.paper for it in reversed(constraints.corrections) if it.action == "merge"]
    present = [paper.id for paper in sorted(stored, key=lambda paper: not paper.is_shown)]
    for id in dict.fromkeys((*(id for id in chosen if id in present), *present, *owners)):
        owners[id].ids.append(id)
    return drafts


def _replace_lost_ids(
    draft: Draft, owners: dict[str, Draft], constraints: Constraints, unused: UnusedIds
) -> None:
    """Give another id to those of the draft's records whose id has gone to another draft."""
    ids = list(dict.fromkeys(record.first_id for record in draft.records))
    lost = [id for id in ids if owners[id] is not draft]
    if not lost:
        return
    if not (kept := next((id for id in ids if id not in lost), None)):
        kept = unused.take(draft.records)
        owners[kept] = draft
        constraints.extend(lost[0], kept)
    draft.records = [
        replace(it, first_id=kept) if it.first_id in lost else it for it in draft.records
    ]
