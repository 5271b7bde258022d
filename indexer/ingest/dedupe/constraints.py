"""Apply the host's merges and splits to the matching of records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from indexer.ingest.dedupe.match.clustering import Unit
from indexer.schema.corrections import Correction
from indexer.schema.records import SourceRecord, import_order


@dataclass(eq=False)
class Draft:
    """Records that are to be one paper, while they are being grouped."""

    # Those in force.
    records: list[SourceRecord]
    # Its records' first ids, and the ids that the host has tied to those.
    pinned: set[str]
    # All that lead to it, its own first.
    ids: list[str] = field(default_factory=list)


class Constraints:
    """Which ids the host has made one paper, and which two. A later correction outranks."""

    def __init__(self, corrections: Iterable[Correction]) -> None:
        self.corrections = sorted(corrections, key=lambda it: (it.number, it.paper))
        # For each id: the part that it is in, by the number of each correction that has parts.
        self._parts: dict[str, dict[int, int]] = {}
        for correction in self.corrections:
            if correction.action in ("split", "dismiss"):
                for at, part in enumerate(correction.parts):
                    for id in part:
                        self._parts.setdefault(id, {})[correction.number] = at

    def unit(self, records: Sequence[SourceRecord], *, exports_apart: bool = False) -> Unit:
        """Return records of one paper as the matcher takes them."""
        parts = self._parts_of(record.first_id for record in reversed(records))
        labels = {f"correction {number}": str(at) for number, at in parts.items()}
        if exports_apart:
            # What an export gives as two papers stays two.
            labels |= {f"import {it.import_number}": it.paper.id for it in records if it.paper.id}
        return Unit(list(dict.fromkeys(record.paper for record in records)), labels)

    def joined(self, groups: list[list[SourceRecord]]) -> list[Draft]:
        """Join the groups that the host has merged, or has left together in a split."""
        drafts = [Draft(group, {record.first_id for record in group}) for group in groups]
        pinned = [it for it in self.corrections if it.action in ("merge", "split")]
        # An id without records in force still links the corrections that name it.
        absent = {id for it in pinned for id in it.ids}.difference(*(it.pinned for it in drafts))
        drafts += [Draft([], {id}) for id in sorted(absent)]
        for correction in reversed(pinned):
            for ids in [correction.ids] if correction.action == "merge" else correction.parts:
                kept, joined = [], Draft([], set())
                for draft in drafts:
                    if draft.pinned.isdisjoint(ids) or self._parted(correction, joined, draft):
                        kept.append(draft)
                    else:
                        joined.records += draft.records
                        joined.pinned |= draft.pinned
                joined.records.sort(key=import_order)
                drafts = [*kept, joined]
        return sorted(
            (it for it in drafts if it.records), key=lambda it: import_order(it.records[0])
        )

    def extend(self, id: str, new_id: str) -> None:
        """Let what the host said of an id hold for a new one that takes some of its records."""
        self.corrections = [
            replace(it, parts=tuple((*part, new_id) if id in part else part for part in it.parts))
            for it in self.corrections
        ]
        if id in self._parts:
            self._parts[new_id] = self._parts[id]

    def _parts_of(self, ids: Iterable[str]) -> dict[int, int]:
        return {number: at for id in ids for number, at in self._parts.get(id, {}).items()}

    def _parted(self, since: Correction, one: Draft, other: Draft) -> bool:
        ours, theirs = self._parts_of(sorted(one.pinned)), self._parts_of(sorted(other.pinned))
        return any(n > since.number and theirs.get(n, at) != at for n, at in ours.items())
