"""Group source records into papers, from scratch at every change.

Which records are one paper therefore follows from the records in force and the host's
corrections alone, and never from the order in which they came.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from indexer.ingest.dedupe.constraints import Constraints, Draft
from indexer.ingest.dedupe.deriving import derive, edits_of
from indexer.ingest.dedupe.entries import entries
from indexer.ingest.dedupe.ids import UnusedIds, assign_ids, with_first_ids
from indexer.ingest.dedupe.inheritance import with_inherited_ids, with_known_ids
from indexer.ingest.dedupe.match.clustering import Unit, cluster, likely_pairs
from indexer.schema.corrections import Correction
from indexer.schema.imports import ImportStates
from indexer.schema.records import NO_IMPORT, PaperRecords, SourceRecord, content, import_order


def regroup(
    stored: Sequence[PaperRecords],
    states: ImportStates,
    new: Sequence[SourceRecord] = (),
    *,
    is_one_source: bool = False,
) -> list[PaperRecords]:
    """Return what the stored papers become, with `new` records and the imports of `states`.

    `stored` must have every paper that is linked to these by a chain of keys.
    """
    if len(new) == 1 and not stored:
        return [PaperRecords(new[0].paper.id or new[0].fingerprint, (new[0],))]
    if len(stored) == 1 and (same := _with_repeats(stored[0], states, new)):
        return [same]
    stored = sorted(stored, key=lambda paper: import_order(paper.records[0]))
    old, constraints = _records_of(stored), constraints_of(stored)
    current = [record for record in old if record.import_number in states.in_force]
    not_in_force = [record for record in old if record.import_number not in states.in_force]

    named = with_known_ids(list(new), [*not_in_force, *current], stored)
    continued = {record.first_id for record in (*current, *named) if not record.is_revision}
    by_id = _by_first_id(not_in_force)
    gone = {id: records for id, records in by_id.items() if id not in continued}
    before = [record.first_id for paper in stored for record in paper.current_records()]
    named, followed = with_inherited_ids(
        named, gone, before, constraints, is_one_source=is_one_source
    )

    unused = UnusedIds((*(paper.id for paper in stored), *(record.first_id for record in old)))
    matched = _matched([*current, *named], constraints)
    drafts = constraints.joined([with_first_ids(group, unused) for group in matched])
    drafts = assign_ids(drafts, stored, followed, constraints, unused)

    corrections = _by_paper_id(constraints.corrections)
    papers = (_finished(draft, by_id, corrections, states) for draft in drafts)
    return with_similar([paper for paper in papers if paper.records])


def with_similar(papers: Sequence[PaperRecords]) -> list[PaperRecords]:
    """Let each of some linked papers name those that are likely to be the same."""
    shown = [paper for paper in papers if paper.is_shown]
    similar: dict[str, list[tuple[str, str]]] = {}
    if len(shown) > 1:
        constraints = constraints_of(papers)
        for one, other, why in likely_pairs([_as_shown(it, constraints) for it in shown]):
            if why == "ambiguous" and (edits_of(shown[one]) or edits_of(shown[other])):
                why = "edited"
            similar.setdefault(shown[one].id, []).append((shown[other].id, why))
            similar.setdefault(shown[other].id, []).append((shown[one].id, why))
    return [replace(paper, similar=tuple(sorted(similar.get(paper.id, ())))) for paper in papers]


def constraints_of(stored: Sequence[PaperRecords]) -> Constraints:
    return Constraints({(it.number, it.paper): it for p in stored for it in p.corrections}.values())


def _as_shown(paper: PaperRecords, constraints: Constraints) -> Unit:
    """Return a paper for the matcher, as the host has edited it."""
    unit = constraints.unit(paper.current_records())
    return Unit([derive(paper)], unit.labels) if edits_of(paper) else unit


def _with_repeats(
    paper: PaperRecords, states: ImportStates, new: Sequence[SourceRecord]
) -> PaperRecords | None:
    """Settle the commonest case at once: a paper of one record, which is at most read again."""
    first, *others = paper.records
    if others or paper.corrections or any(content(it) != content(first) for it in new):
        return None
    records = [it for it in paper.all_records() if states.keeps(it.import_number)]
    if not records:
        return None
    records += [replace(record, first_id=records[0].first_id) for record in new]
    replaced = sorted({record.import_number for record in records} - states.in_force)
    return replace(paper, replaced_imports=tuple(replaced), similar=()).with_records(records)


def _records_of(stored: Sequence[PaperRecords]) -> list[SourceRecord]:
    # A change that broke off may have left a record with two papers.
    records = {(*import_order(it), it.paper): it for paper in stored for it in paper.all_records()}
    return sorted(records.values(), key=import_order)


def _matched(records: list[SourceRecord], constraints: Constraints) -> list[list[SourceRecord]]:
    found = entries(records)
    if len(found) < 2:
        return found
    clusters = cluster([constraints.unit(entry, exports_apart=True) for entry in found])
    groups = ((record for at in members for record in found[at]) for members in clusters)
    ordered = (sorted(group, key=import_order) for group in groups)
    return sorted(ordered, key=lambda group: import_order(group[0]))


def _finished(
    draft: Draft,
    not_in_force: dict[str, list[SourceRecord]],
    corrections: dict[str, list[Correction]],
    states: ImportStates,
) -> PaperRecords:
    """Add to a draft its corrections, and the records that an undo or a correction needs."""
    records, present = list(draft.records), {record.first_id for record in draft.records}
    for id in filter(not_in_force.__contains__, draft.ids):
        if kept := [record for record in not_in_force[id] if states.keeps(record.import_number)]:
            records += kept
        elif id in corrections and id not in present:
            records.append(
                replace(not_in_force[id][-1], import_number=NO_IMPORT, columns={}, file="")
            )
    own = {(it.number, it.paper): it for id in draft.ids for it in corrections.get(id, ())}
    return PaperRecords(
        draft.ids[0],
        (),
        tuple(sorted(draft.ids[1:])),
        tuple(own[key] for key in sorted(own)),
        tuple(sorted({record.import_number for record in records} - states.in_force)),
    ).with_records(records)


def _by_first_id(records: Sequence[SourceRecord]) -> dict[str, list[SourceRecord]]:
    found: dict[str, list[SourceRecord]] = {}
    for record in records:
        found.setdefault(record.first_id, []).append(record)
    return found


def _by_paper_id(corrections: Sequence[Correction]) -> dict[str, list[Correction]]:
    found: dict[str, list[Correction]] = {}
    for correction in corrections:
        for id in correction.ids:
            found.setdefault(id, []).append(correction)
    return found
