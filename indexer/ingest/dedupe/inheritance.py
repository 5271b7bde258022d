"""Give a new record the id of the paper that it continues, so that links and corrections hold."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

from msgspec.structs import replace

from indexer.ingest.dedupe.constraints import Constraints
from indexer.ingest.dedupe.deriving import as_revision
from indexer.ingest.dedupe.entries import authors_differ, entries
from indexer.ingest.dedupe.match.clustering import cluster
from indexer.ingest.dedupe.match.likeness import Likeness, likeness
from indexer.ingest.dedupe.match.titles import parse_title
from indexer.ingest.dedupe.matching import (
    authors_agree,
    identifiers,
    title_key,
    titles_plainly_differ,
)
from indexer.paper import Paper
from indexer.schema.records import PaperRecords, SourceRecord

Records = list[SourceRecord]
_Rule = tuple[Callable[[Paper], Iterable[Hashable]], Callable[[Paper, Paper], bool]]


def inheritance_keys(paper: Paper, *, by_authors: bool) -> list[str]:
    """Return keys that link a replaced record to those that may continue it."""
    keys = [f"source:{id}" for id in paper.source_ids] + [f"heading:{title_key(paper)[:100]}"]
    names = "; ".join(author.name for author in paper.authors[:5])
    return [*keys, f"authors:{names}"] if names and by_authors else keys


def with_known_ids(new: Records, old: Records, stored: Sequence[PaperRecords]) -> Records:
    """Give an id to the records that were read before, and to exports of a stored paper."""
    by_content = {record.paper: record.first_id for record in old}
    by_id = {record.first_id: record.paper for record in old}
    papers = {id: paper for paper in stored for id in (paper.id, *paper.former_ids)}
    rows = Counter(record.exported_id for record in new)

    def known_id(record: SourceRecord) -> str:
        id, paper = record.exported_id or "", record.paper
        if paper in by_content or id not in papers:
            return by_content.get(paper, "")
        before = by_id.get(id) or papers[id].records[-1].paper
        # A row that was copied in a spreadsheet, to describe another paper, has the same id.
        if not (paper.id or title_key(before) == title_key(paper)) and rows[id] > 1:
            return ""
        if not paper.id and titles_plainly_differ(before, paper) and authors_differ(before, paper):
            return ""
        return id if id in by_id else papers[id].id

    named = (replace(record, first_id=known_id(record)) for record in new)
    return [
        as_revision(it, papers[it.first_id])
        if it.first_id == it.exported_id and it.first_id in papers
        else it
        for it in named
    ]


def with_inherited_ids(
    new: Records,
    gone: dict[str, Records],
    just_gone: Collection[str],
    constraints: Constraints,
    *,
    is_one_source: bool,
) -> tuple[Records, dict[str, str]]:
    """Match records that have no id with the records, by id, that are no longer in force.

    A loose likeness is enough only for those that this import replaces, whose ids are `just_gone`.
    Return the records and, where several papers have become one, the id that each follows.
    """
    successors = entries([record for record in new if not record.first_id]) if gone else []
    if not successors:
        return new, {}
    ids: dict[int, str] = {}
    followed: dict[str, str] = {}

    def unclaimed(among: Iterable[str]) -> dict[str, Records]:
        claimed = {*ids.values(), *followed}
        return {id: gone[id] for id in among if id in gone and id not in claimed}

    _pair(successors, unclaimed(just_gone), ids, (_row_and_title, lambda old, new: True))
    old_ids, free = list(unclaimed(gone)), [at for at in range(len(successors)) if at not in ids]
    units = [*(gone[id] for id in old_ids), *(successors[at] for at in free)]
    for members in cluster(list(map(constraints.unit, units))) if old_ids and free else ():
        old = [old_ids[at] for at in sorted(members) if at < len(old_ids)]
        if old and (found := [free[at - len(old_ids)] for at in members if at >= len(old_ids)]):
            ids |= dict.fromkeys(found, old[0])
            followed |= dict.fromkeys(old[1:], old[0])
    for rule in _SOURCE_RULES if is_one_source else _RULES:
        _pair(successors, unclaimed(just_gone), ids, rule)
    named = [
        replace(it, first_id=ids.get(at, "")) for at, own in enumerate(successors) for it in own
    ]
    return [*(record for record in new if record.first_id), *named], followed


def _pair(
    successors: list[Records], left: dict[str, Records], ids: dict[int, str], rule: _Rule
) -> None:
    """Pair off the successors and the papers that are alone in having a key, if they fit."""
    keys_of, fit = rule
    sharing: dict[Hashable, tuple[set[str], set[int]]] = {}
    for id, records in left.items():
        for key in keys_of(records[-1].paper):
            sharing.setdefault(key, (set(), set()))[0].add(id)
    for at, records in enumerate(successors):
        for key in () if at in ids else keys_of(records[-1].paper):
            sharing.setdefault(key, (set(), set()))[1].add(at)
    for old, new in sharing.values():
        if len(old) == len(new) == 1:
            id, at = old.pop(), new.pop()
            if id in left and at not in ids and fit(left[id][-1].paper, successors[at][-1].paper):
                ids[at] = id
                del left[id]


def _row_and_title(paper: Paper) -> list[Hashable]:
    return [(id, title_key(paper)) for id in paper.source_ids]


def _titles_fit(old: Paper, new: Paper) -> bool:
    """Return whether the new title may be a correction. Another number makes another work."""
    if not (old.title and new.title):
        return bool(new.title)
    return likeness(parse_title(old.title), parse_title(new.title)) > Likeness.NUMBERED


def _all_else_fits(old: Paper, new: Paper) -> bool:
    ours, theirs = identifiers(old), identifiers(new)
    differ = any(theirs.get(scheme, value) != value for scheme, value in ours.items())
    is_other_row = old.source_ids and new.source_ids and old.source_ids != new.source_ids
    return not (differ or is_other_row or authors_differ(old, new))


def _anything_fits(old: Paper, new: Paper) -> bool:
    return _titles_fit(old, new) or not authors_differ(old, new)


# A corrected year, venue or title does not make a paper another one.
_RULES: list[_Rule] = [
    (lambda paper: [title_key(paper)], _all_else_fits),
    (lambda paper: paper.source_ids, _titles_fit),
]
# Within one source a row's id is the host's own choice, and without one its authors can tell.
_SOURCE_RULES: list[_Rule] = [
    *_RULES,
    (lambda paper: paper.source_ids, _anything_fits),
    (
        lambda paper: [tuple(author.name for author in paper.authors)],
        lambda old, new: (
            authors_agree(old, new) and _titles_fit(old, new) and _all_else_fits(old, new)
        ),
    ),
]
