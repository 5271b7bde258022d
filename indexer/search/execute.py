"""Run a plan against the engine: a page of hits, the facet counts, and related papers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from indexer.engine.connection import Json
from indexer.paper import Paper
from indexer.schema.facets import Facet
from indexer.schema.paper_document import from_document
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search import aggregations, paging
from indexer.search.aggregations import Counts
from indexer.search.expansion.translation import worth_telling
from indexer.search.filters import all_of, ids_filter
from indexer.search.highlights import highlight_options, highlight_query, highlighted_hits
from indexer.search.names import InstitutionsInQuery
from indexer.search.passages import with_passages
from indexer.search.plan import SearchPlan, rank, with_closest_papers
from indexer.search.query.any_words import is_loose
from indexer.search.ranking.ranker import Ranker, pin_order
from indexer.search.reader import IndexReader, vocabulary_query
from indexer.search.request import BY_NAME
from indexer.search.results import FacetValue, Hit, SearchResult

# A search within a facet counts this many of the values that fit, the commonest first.
_FACET_CANDIDATES = 1000
# Fewer full matches than this are followed by as many related papers.
_RELATED_SIZE = 10


def execute(plan: SearchPlan, reader: IndexReader, named_values: int | None = None) -> SearchResult:
    """Fetch a page of hits and count the facets. `named_values` limits people and keywords."""
    request, facets, filters = plan.request, _counted_facets(plan, reader), plan.filters
    sort = paging.effective_sort(request)
    post_filter = {"post_filter": all_of(list(filters.values()))} if filters else {}
    if not (page := _ranked_page(plan)):
        page = {"query": plan.clause, "sort": SORT_CLAUSES[sort], **post_filter}
        page |= paging.page_window(request, page, reader)
    counting = {
        "query": plan.matches,
        "size": 0,
        "track_total_hits": True,
        "aggs": aggregations.facet_aggregations(request, filters, named_values, facets),
    }
    # As two searches they run in parallel; the page may skip papers that cannot rank high, and
    # the counts need no scores and are cached by the engine for the next page.
    named = InstitutionsInQuery(plan.query, request, reader.last_summary)
    listed, counted, *looked_up = reader.search_each(
        [page | _highlighting(plan) | {"track_total_hits": False}, counting | post_filter],
        named.searches,
    )
    answers = aggregations.group_by_facet(counted["aggregations"])
    counts = {name: _counts(plan, reader, facet, answers[name]) for name, facet in facets.items()}
    unlabelled = {name: list(counts[name]) for name in facets if not facets[name].label}
    unlabelled["author"] += request.with_authors
    unlabelled["keyword"] += request.with_keywords
    summary, labels = reader.labels(unlabelled)
    total, hits = counted["hits"]["total"]["value"], listed["hits"]["hits"]
    more = len(hits) > request.size if request.cursor else request.page * request.size < total
    hits = hits[: request.size]
    return SearchResult(
        request=request,
        summary=summary,
        total=total,
        sort=sort,
        match=plan.match,
        is_loose=is_loose(plan.query),
        hits=_hits(plan, hits, reader),
        facets={
            name: _shown_values(plan, facet, counts[name], labels.get(name, {}))
            for name, facet in facets.items()
            if name in summary.facets or counts[name]
        },
        uncategorised=aggregations.uncategorised_value(request, answers["category"]),
        scope={
            id: labels["author"].get(id, id.removeprefix(BY_NAME)) for id in request.with_authors
        },
        next=paging.next_page(request, sort, hits[-1]["sort"]) if more and hits else None,
        institutions=named.found(looked_up, partly=plan.match == "best" or total < _RELATED_SIZE),
        extents=tuple(
            filter(None, (aggregations.extent(it, answers[name]) for name, it in facets.items()))
        ),
        schema=plan.schema,
        expansions=worth_telling(plan.query, has_matches=total > 0 and plan.match == "all"),
        required_keywords={key: labels["keyword"].get(key, key) for key in request.with_keywords},
        closest_ids=plan.ranked_ids if plan.match == "best" else (),
    )


def _counted_facets(plan: SearchPlan, reader: IndexReader) -> Mapping[str, Facet]:
    """Return the facets but for those in which no paper has a value, and none is chosen."""
    if not (summary := reader.last_summary) or summary.revision != plan.revision:
        return plan.schema.facets
    # These three also give the papers without a category, and the labels of the scope.
    counted = {"category", "author", "keyword", *summary.facets, *plan.filters}
    return {name: facet for name, facet in plan.schema.facets.items() if name in counted}


def _ranked_page(plan: SearchPlan) -> Json | None:
    """Return the search for a page whose papers are known, which spares scoring them again."""
    request, end = plan.request, plan.request.page * plan.request.size
    is_known = plan.ranked_ids and (plan.ranks_all or end <= len(plan.ranked_ids))
    # The closest papers are ranked before the filters narrow them.
    if not is_known or plan.match == "best" or request.cursor:
        return None
    ids = plan.ranked_ids[end - request.size : end]
    clause = pin_order(ids_filter(ids), ids)
    return {"query": clause, "sort": SORT_CLAUSES["relevance"], "size": request.size}


def add_related(
    result: SearchResult, plan: SearchPlan, reader: IndexReader, ranker: Ranker
) -> SearchResult:
    """Add the closest other papers after the last of a few full matches."""
    request = plan.request
    is_last_page = request.size and not result.next and (result.hits or request.page == 1)
    is_short = result.is_loose and result.match == "all" and result.total < _RELATED_SIZE
    # Papers that merely share a word with a name are nothing to do with them.
    is_name = result.people or any(not each.rest for each in result.institutions)
    if not (is_short and is_last_page) or is_name:
        return result
    if plan.filters or plan.scope or plan.conditions:
        closest = rank(plan.with_match("best"), ranker)
    else:
        closest = with_closest_papers(plan.with_match("best"), ranker, result.total + _RELATED_SIZE)
    are_all_shown = len(result.hits) == result.total
    shown = ids_filter([hit.paper.id or "" for hit in result.hits])
    related = leading_hits(closest, reader, shown if are_all_shown else plan.matches, _RELATED_SIZE)
    return replace(result, related=related)


def leading_hits(
    plan: SearchPlan, reader: IndexReader, without: Json, size: int
) -> tuple[Hit, ...]:
    clause = {"must": [plan.filtered_clause], "must_not": [without]}
    body = {"query": {"bool": clause}, "sort": SORT_CLAUSES["relevance"], "size": size}
    return _hits(plan, reader.search_papers(body | _highlighting(plan))["hits"]["hits"], reader)


def resembling_hits(plan: SearchPlan, reader: IndexReader, size: int) -> tuple[Hit, ...]:
    """Return the leading hits of those that resemble an example."""
    ids = list(plan.resembles)[:size]
    papers = reader.papers_by_id(ids) if ids else {}
    return tuple(Hit(papers[id], like=plan.resembles[id]) for id in ids if id in papers)


def scan(plan: SearchPlan, reader: IndexReader) -> Iterator[Paper]:
    """Return an iterator over every paper of the plan. A missing collection fails at once."""
    sort = SORT_CLAUSES[paging.effective_sort(plan.request)]
    body = {"query": plan.filtered_clause, "sort": sort}
    reader.entries(())
    return (from_document(hit["_source"]) for hit in reader.scan_papers(body))


def search_facet(
    plan: SearchPlan, reader: IndexReader, facet: Facet, prefix: str, size: int
) -> tuple[FacetValue, ...]:
    """Count the values of one facet that have a word beginning with `prefix`."""
    name, request = facet.name, plan.request
    among = None
    if prefix and facet.searchable:
        body = vocabulary_query(name, prefix, _FACET_CANDIDATES) | {"stored_fields": "_none_"}
        # The last sort key is the value, which saves reading each entry.
        among = [hit["sort"][-1] for hit in reader.search_vocabulary(body)]
        among = [value for value in among if value not in aggregations.scope_values(facet, request)]
        if not among:
            return ()
    count = partial(_aggregate, plan, reader, facet)
    answer = count(size if facet.searchable else _FACET_CANDIDATES, among)
    counts = aggregations.exact_top_counts(answer, count)
    if not prefix:
        # No paper that is counted has them, but they must stay in view to be taken off.
        counts |= dict.fromkeys(request.values(name, excluded=True), 0)
    elif not facet.searchable:
        counts = {key: n for key, n in counts.items() if key.startswith(prefix.lower())}
    _, labels = reader.labels({} if facet.label else {name: list(counts)})
    return aggregations.facet_values(facet, request, counts, labels.get(name, {}))[:size]


def _highlighting(plan: SearchPlan) -> Json:
    clause = plan.request.size and highlight_query(plan.query)
    return {"highlight": highlight_options(clause)} if clause else {}


def _hits(plan: SearchPlan, found: Sequence[Json], reader: IndexReader) -> tuple[Hit, ...]:
    hits = with_passages(tuple(highlighted_hits(found, plan.query)), plan.query, reader)
    if plan.resembles:
        hits = tuple(replace(hit, like=plan.resembles.get(hit.paper.id or "")) for hit in hits)
    return tuple(
        replace(hit, by_meaning=True)
        if hit.paper.id in plan.by_meaning
        and not (hit.title_marks or hit.abstract_marks or hit.passages)
        else hit
        for hit in hits
    )


def _counts(plan: SearchPlan, reader: IndexReader, facet: Facet, answer: Json) -> Counts:
    chosen = dict.fromkeys(aggregations.chosen_values(facet, plan.request), 0)
    chosen |= aggregations.bucket_counts(answer, "chosen")
    return aggregations.exact_top_counts(answer, partial(_aggregate, plan, reader, facet)) | chosen


def _shown_values(
    plan: SearchPlan, facet: Facet, counts: Counts, labels: Mapping[str, str]
) -> tuple[FacetValue, ...]:
    values = aggregations.facet_values(facet, plan.request, counts, labels)
    return aggregations.category_tree(values) if facet.style == "tree" else values


def _aggregate(
    plan: SearchPlan, reader: IndexReader, facet: Facet, size: int, among: Sequence[str] | None
) -> Json:
    aggregation = aggregations.facet_aggregation(facet, plan.request, plan.filters, size, among)
    body = {"query": plan.matches, "size": 0, "aggs": {"facet": aggregation}}
    answer: Json = reader.search_papers(body)["aggregations"]["facet"]
    return answer
