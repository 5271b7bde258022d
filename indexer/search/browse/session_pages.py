"""Fetch one page of a schedule's papers."""

from collections.abc import Iterator, Mapping, Sequence

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.paper import Event
from indexer.schema.paper_document import from_document
from indexer.schema.slots import slot
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.paging import WINDOW, effective_sort
from indexer.search.plan import SearchPlan
from indexer.search.reader import IndexReader
from indexer.search.results import Hit

# Events whose papers are ordered together: one slot, or all those of a session.
Group = tuple[Event, ...]


def page_of(
    plan: SearchPlan, reader: IndexReader, counts: Mapping[Group, int]
) -> list[tuple[Hit, Event]]:
    """Return the plan's page: group by group, and within a group in the search's order."""
    request = plan.request
    parts = list(_page_parts(counts, (request.page - 1) * request.size, request.size))
    if any(skipped + size > WINDOW for _, skipped, size in parts):
        raise RequestError.coded(
            "session_too_deep",
            "A schedule lists the first %(limit)s papers of a session. Narrow the search.",
            limit=format(WINDOW, ","),
        )
    searches = [
        {
            "query": {
                "bool": {"must": [plan.filtered_clause], "filter": [any_slot(sum(groups, ()))]}
            },
            "sort": SORT_CLAUSES[effective_sort(request)],
            "from": skipped,
            "size": size,
            "track_total_hits": False,
        }
        for groups, skipped, size in parts
    ]
    answers = reader.search_each(searches) if searches else []
    found: dict[Group, list[Hit]] = {}
    for (groups, _, _), answer in zip(parts, answers, strict=True):
        papers = (from_document(hit["_source"]) for hit in answer["hits"]["hits"])
        hits = [Hit(paper, like=plan.resembles.get(paper.id or "")) for paper in papers]
        found |= dict.fromkeys(groups, hits)
    return [
        (hit, event)
        for group in counts
        for hit in found.get(group, ())
        if (event := next((it for it in group if it in hit.paper.events), None))
    ]


def any_slot(events: Sequence[Event]) -> Json:
    return {"terms": {"slots": list(map(slot, events))}}


def _page_parts(
    counts: Mapping[Group, int], skipped: int, size: int
) -> Iterator[tuple[list[Group], int, int]]:
    """Yield the groups of a page, with the papers to skip and take. Whole ones share a search."""
    whole: list[Group] = []
    for group, count in counts.items():
        taken = max(0, min(count - skipped, size))
        if taken == count:
            whole.append(group)
        elif taken:
            yield [group], skipped, taken
        skipped, size = max(0, skipped - count), size - taken
    if whole:
        yield whole, 0, sum(counts[group] for group in whole)
