"""Plan a search: parse the query once, choose the match mode, and build the engine's clause."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import attrgetter

from indexer.engine.connection import Json
from indexer.schema.facets import FACETS
from indexer.schema.host_facets import DEFAULT_SCHEMA, CollectionSchema
from indexer.schema.person import Person
from indexer.schema.typical_counts import TypicalCount
from indexer.search.citations import with_linked_papers
from indexer.search.expansion.expand import Synonyms, expand
from indexer.search.filters import all_of, facet_filters, ids_filter, scope_filters, within_scope
from indexer.search.names import with_chosen_names
from indexer.search.namesakes import with_namesakes
from indexer.search.paging import effective_sort
from indexer.search.query import Query, parse
from indexer.search.query.any_words import closest_filters, is_loose
from indexer.search.query.clauses import fits_engine, matching_clause, query_clause
from indexer.search.query.sentences import as_question, is_question
from indexer.search.query.tree import Expansion
from indexer.search.ranking.examples import with_examples
from indexer.search.ranking.prior import CLOSEST, FULL_MATCHES, weighted
from indexer.search.ranking.ranker import RERANK_DEPTH, Ranker, pin_order
from indexer.search.ranking.venue_words import read_venue_and_year
from indexer.search.reader import IndexReader
from indexer.search.request import Example, SearchRequest, validate


@dataclass(frozen=True)
class SearchPlan:
    """A valid request, its parsed query, and how its papers are selected."""

    request: SearchRequest
    query: Query
    # "all" selects the papers that match the whole query. "best" selects `ranked_ids`.
    match: str = "all"
    # The papers that come first, in this order. `rank` fills them in.
    ranked_ids: tuple[str, ...] = ()
    # The ids of the papers that only their meaning brought in.
    by_meaning: frozenset[str] = frozenset()
    schema: CollectionSchema = DEFAULT_SCHEMA
    # What a paper's citations and upvotes are weighed against.
    typical_counts: tuple[TypicalCount, ...] = ()
    # That of the summary by which the plan was made.
    revision: str = ""
    # Whether `ranked_ids` are all the papers that pass the filters.
    ranks_all: bool = False
    # By id, the example that a paper resembles most. `rank` fills them in.
    resembles: Mapping[str, Example] = field(default_factory=dict, compare=False)

    @cached_property
    def clause(self) -> Json:
        """The query and the scope, without the facets' filters, and with `ranked_ids` first."""
        if self.match == "best":
            return pin_order(self.matches, self.ranked_ids)
        prior = partial(weighted, typical=self.typical_counts, strength=FULL_MATCHES)
        clause = query_clause(self.query, inferred=self.request.inferred, prior=prior)
        return pin_order(within_scope(clause, self.scope), self.ranked_ids)

    @cached_property
    def matches(self) -> Json:
        """The papers of `clause`, unscored: what the facets count."""
        if self.match == "best":
            return all_of([ids_filter(self.ranked_ids), *self.conditions, *self.scope])
        return all_of([matching_clause(self.query, inferred=self.request.inferred), *self.scope])

    @cached_property
    def scope(self) -> list[Json]:
        return scope_filters(self.request)

    @cached_property
    def conditions(self) -> list[Json]:
        """The query's fields and exclusions, which hold for the closest papers too."""
        return closest_filters(self.query, inferred=self.request.inferred)

    @cached_property
    def filters(self) -> dict[str, Json]:
        return facet_filters(self.request, self.schema.facets)

    @property
    def filtered_clause(self) -> Json:
        return {"bool": {"must": [self.clause], "filter": list(self.filters.values())}}

    @property
    def filtered_matches(self) -> Json:
        return all_of([self.matches, *self.filters.values()])

    def with_match(self, match: str) -> "SearchPlan":
        return replace(self, match=match, ranked_ids=(), by_meaning=frozenset(), ranks_all=False)

    def for_request(self, request: SearchRequest) -> "SearchPlan":
        """Plan another valid request. With another query, the plan is not yet expanded."""
        is_same = _wording(request) == _wording(self.request)
        other = make_plan(request, self.query if is_same else None, self.schema)
        return replace(other, typical_counts=self.typical_counts, revision=self.revision)


_wording = attrgetter("q", "exact", "scope")
# A caller that asks several things about one request plans it once, and passes the plan.
Search = SearchRequest | SearchPlan


def validate_and_plan(
    search: Search, reader: IndexReader, known: Person | None = None, *, fresh: bool = True
) -> SearchPlan:
    """Validate and plan a request, and expand its query.

    Unless `fresh`, the plan may follow the collection as it was two seconds ago. That saves a
    request to a caller that compares the plan's `revision` with a later summary's.
    """
    if isinstance(search, SearchPlan):
        return search
    plan = plan_as_typed(search, reader, known, fresh=fresh and bool(search.q))
    return with_expansions(plan, reader)


def with_expansions(plan: SearchPlan, reader: IndexReader) -> SearchPlan:
    """Read the query as it was meant: a question by its subject, and each word in its variants."""
    query = plan.query
    if not (plan.request.exact or query.expansions):
        if is_question(query) and is_loose(query):
            query = as_question(query)
        query = _expanded(query, reader, plan.schema.configuration.search.synonyms)
    return replace(plan, query=query, match="best" if query.question else plan.match)


def _expanded(query: Query, reader: IndexReader, synonyms: Synonyms) -> Query:
    wide = expand(query, reader, synonyms)
    if query.question:
        wide = replace(
            wide, hints=(), expansions=(Expansion("question", query.text, ()), *wide.expansions)
        )
    if not (found := read_venue_and_year(query, reader)):
        return wide
    with_fields, note = found
    both = replace(
        wide, with_fields=expand(with_fields, reader, synonyms), expansions=(note, *wide.expansions)
    )
    return both if fits_engine(both) else wide


def plan_as_typed(
    search: SearchRequest, reader: IndexReader, known: Person | None = None, *, fresh: bool = False
) -> SearchPlan:
    """Validate and plan a request, with merged people under their present ids and names."""
    # A request that may name one of the host's fields must not meet a schema of a moment ago.
    is_own = (
        ":" in search.q or search.bounds or any(it.facet not in FACETS for it in search.choices)
    )
    schema = reader.schema(fresh=fresh or bool(is_own))
    summary = reader.last_summary
    plan = make_plan(validate(search, schema.facets), schema=schema)
    request = with_namesakes(_follow_redirects(plan.request, reader, known), reader)
    request = with_examples(with_linked_papers(request, reader), reader)
    plan = make_plan(*with_chosen_names(request, plan.query, reader), schema)
    if not summary:
        return plan
    return replace(plan, typical_counts=summary.typical_counts, revision=summary.revision)


def with_wider_exclusions(plan: SearchPlan, reader: IndexReader) -> SearchPlan | None:
    """Return the expanded plan if it may lack papers that have the words as typed."""
    if plan.request.exact or not plan.query.has_exclusions:
        return None
    return replace(
        plan, query=expand(plan.query, reader, plan.schema.configuration.search.synonyms)
    )


def make_plan(
    request: SearchRequest, query: Query | None = None, schema: CollectionSchema = DEFAULT_SCHEMA
) -> SearchPlan:
    """Plan a valid request, without the engine. Raises RequestError past a query's limits."""
    if query is None:
        query = parse(request.q, schema.field_types)
        query = replace(query, in_fulltext=True) if request.scope == "fulltext" else query
    return SearchPlan(request, query, request.match if is_loose(query) else "all", schema=schema)


def _follow_redirects(
    request: SearchRequest, reader: IndexReader, known: Person | None
) -> SearchRequest:
    # A bookmark or a subscription outlives the merging of its person into another.
    ids = [*request.with_authors, *(it.value for it in request.choices if it.facet == "author")]
    people = reader.people_by_id([id for id in ids if not (known and known.person == id)])
    if not (moved := {id: now.person for id, now in people.items() if now.person != id}):
        return request
    choices = (
        replace(it, value=moved.get(it.value, it.value)) if it.facet == "author" else it
        for it in request.choices
    )
    scope = dict.fromkeys(moved.get(id, id) for id in request.with_authors)
    return replace(request, choices=tuple(dict.fromkeys(choices)), with_authors=tuple(scope))


def falls_back_to_closest(plan: SearchPlan, reader: IndexReader) -> bool:
    """Return whether no paper at all has every word, so that the closest are shown instead."""
    if plan.match == "best" or not is_loose(plan.query):
        return False
    if plan.request.exact and (is_question(plan.query) or not plan.query.is_plain):
        return False
    return not reader.count_papers(matching_clause(plan.query, inferred=plan.request.inferred))


def rank(plan: SearchPlan, ranker: Ranker) -> SearchPlan:
    """Fill in the closest papers, and the order of the leading papers."""
    plan = with_closest_papers(plan, ranker)
    if effective_sort(plan.request) != "relevance":
        return plan
    if plan.request.examples:
        return _in_order_of_likeness(plan, ranker)
    if plan.match == "all" and ranker.has_vectors and plan.query.is_plain:
        ids = ranker.rerank(plan.query, plan.filtered_clause, has_prior=bool(plan.typical_counts))
        return replace(plan, ranked_ids=tuple(ids), ranks_all=len(ids) < RERANK_DEPTH)
    return plan


def with_closest_papers(plan: SearchPlan, ranker: Ranker, first: int | None = None) -> SearchPlan:
    """Fill in the closest papers, or only the `first` of them, if the plan selects those."""
    if plan.match != "best":
        return plan
    scope = [*plan.scope, *plan.conditions]
    prior = partial(weighted, typical=plan.typical_counts, strength=CLOSEST)
    ids, by_meaning = ranker.closest_ids(plan.query, scope, prior, first)
    return replace(plan, ranked_ids=tuple(ids), by_meaning=by_meaning)


def _in_order_of_likeness(plan: SearchPlan, ranker: Ranker) -> SearchPlan:
    alike = ranker.alike(plan.request.examples, plan.filtered_matches)
    order = tuple(dict.fromkeys([*alike, *plan.ranked_ids]))
    return replace(plan, ranked_ids=order, resembles={id: it for id, it in alike.items() if it})
