"""`Catalogue`, the read interface of a collection: searches, papers, people and trends."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from indexer.engine.connection import Engine
from indexer.paper import Paper
from indexer.schema.configuration import Configuration
from indexer.schema.facets import FACETS, get_facet
from indexer.schema.host_facets import CollectionSchema
from indexer.schema.person import Person
from indexer.schema.summary import Summary
from indexer.search.browse.dates import Timeline
from indexer.search.browse.institutions import InstitutionLookup
from indexer.search.browse.people import PersonLookup
from indexer.search.browse.programme import Programme
from indexer.search.browse.sitemap_ids import SitemapIds
from indexer.search.cache import ResultCache
from indexer.search.citations import Citations, citations_of
from indexer.search.execute import resembling_hits, scan, search_facet
from indexer.search.names import require_chosen_names
from indexer.search.namesakes import Namesakes, count_namesakes
from indexer.search.pipeline import run_search
from indexer.search.plan import (
    Search,
    SearchPlan,
    falls_back_to_closest,
    plan_as_typed,
    rank,
    validate_and_plan,
    with_closest_papers,
    with_wider_exclusions,
)
from indexer.search.query.any_words import is_loose
from indexer.search.ranking.ranker import Ranker
from indexer.search.ranking.vector_scores import VectorScorer
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest, validate
from indexer.search.results import FacetValue, Hit, SearchResult, Suggestions
from indexer.search.suggest.autocomplete import suggestions
from indexer.search.trends.queries import TrendQueries
from indexer.search.trends.results import Trends
from indexer.text.repair import without_surrogates

if TYPE_CHECKING:
    from indexer.embeddings import Embeddings


class Catalogue:
    def __init__(
        self,
        engine: Engine,
        collection: str,
        meaning: "Embeddings | None" = None,
        *,
        wait: bool = False,
    ) -> None:
        """Open a collection. It ranks by words while vectors load, unless it is to `wait`."""
        self._reader = IndexReader(engine, collection)
        self._people = PersonLookup(self._reader)
        self.institutions = InstitutionLookup(self._reader)
        self.timeline = Timeline(self._reader)
        self.programme = Programme(self._reader, self._resolved_plan)
        self.inventory = SitemapIds(self._reader)
        self._cache = ResultCache()
        self._embeddings = meaning
        self._wait = wait

    def summary(self) -> Summary:
        return self._reader.entries(())[0]

    def schema(self, *, fresh: bool = False) -> CollectionSchema:
        """Return the facets and the configuration: as of two seconds ago at most, or `fresh`."""
        return self._reader.schema(fresh=fresh)

    @property
    def configuration(self) -> Configuration:
        return self.schema().configuration

    def recent_summary(self) -> Summary | None:
        """Return the summary as of two seconds ago at most, or None if it has never been read."""
        self.schema()
        return self._reader.last_summary

    def plan(
        self, search: Search, known: Person | None = None, *, fresh: bool = True
    ) -> SearchPlan:
        """Validate and plan a request. A `known` person is not read from the engine again.

        A plan for `search` need not be `fresh`, since that plans again if it finds a change.
        """
        return validate_and_plan(search, self._reader, known, fresh=fresh)

    def checked(self, request: SearchRequest) -> SearchRequest:
        """Return the request with values in their indexed form, and people's present ids."""
        return plan_as_typed(request, self._reader).request

    def search(self, request: Search, named_values: int | None = None) -> SearchResult:
        """Return a page of hits with facets. `named_values` caps people and keywords."""
        plan = self.plan(request, fresh=False)
        if not (plan.request.q or plan.request.like or plan.request.not_like):
            # These count most of the collection, and are the pages that everybody opens.
            summary = self.summary()
            search = partial(self._run, self._replanned(plan, summary))
            return self._cache.get_or_compute(plan.request, summary, search)
        result = self._run(plan, named_values)
        present = self._replanned(plan, result.summary)
        return result if present is plan else self._run(present, named_values)

    def facet_values(
        self, request: Search, name: str, prefix: str = "", size: int = 20
    ) -> tuple[FacetValue, ...]:
        """Return a facet's values under a search, of those with a word that `prefix` begins."""
        facet = get_facet(name, self.schema(fresh=name not in FACETS).facets)
        prefix = without_surrogates(prefix).strip()
        return search_facet(self._resolved_plan(request), self._reader, facet, prefix, size)

    def trends(self, request: Search) -> Trends:
        """Return the papers per year and the notable keywords of what `search` finds."""
        return TrendQueries(self._reader, self._resolved_plan(request)).trends()

    def count(self, request: Search) -> int:
        return self._reader.count_papers(self._resolved_plan(request).filtered_matches)

    def papers(self, request: Search, *, strictly: bool = False) -> Iterator[Paper]:
        """Iterate over every paper that `search` finds; `strictly`, only by the words as typed."""
        if strictly:
            asked = request if isinstance(request, SearchRequest) else request.request
            require_chosen_names(validate(asked, self.schema(fresh=True).facets), self._reader)
            plan = plan_as_typed(asked, self._reader).with_match("all")
            papers = scan(plan, self._reader)
            if not (wide := with_wider_exclusions(plan, self._reader)):
                return papers
            shown = {paper.id for paper in scan(wide, self._reader)}
            return (paper for paper in papers if paper.id in shown)
        return scan(self._resolved_plan(request, ordered=True), self._reader)

    def export(self, request: Search) -> tuple[int, Iterator[Paper]]:
        """Return `count` and `papers` together, from one plan."""
        plan = self._resolved_plan(request, ordered=True)
        return self._reader.count_papers(plan.filtered_matches), scan(plan, self._reader)

    def similar(self, paper: Paper, size: int = 8) -> tuple[Hit, ...]:
        """Return other papers on the same subject: by meaning, or else by words."""
        return tuple(map(Hit, self._ranker().similar(paper, size)))

    def recommended(self, request: Search, size: int = 10) -> tuple[Hit, ...]:
        """Return the leading hits of a search with `like` that resemble one of its examples."""
        return resembling_hits(self._resolved_plan(request, ordered=True), self._reader, size)

    def citations(self, paper: Paper, size: int = 5) -> Citations:
        """Return the newest of the papers that this one cites, and of those that cite it."""
        return citations_of(paper.id or "", self._reader, size)

    def suggest(self, text: str) -> Suggestions:
        """Return papers, people, keywords and categories for a query that is still being typed."""
        return suggestions(self._reader, self._people, without_surrogates(text))

    def paper(self, id: str) -> Paper | None:
        """Return the paper that has this id, or into which the one that had it was merged."""
        return self.papers_by_id([id]).get(id)

    def papers_by_id(self, ids: list[str]) -> dict[str, Paper]:
        return self._reader.papers_by_id(ids)

    def person(self, id: str) -> Person | None:
        """Return the person who has this id, or into whom the one who had it was merged."""
        return self._people.person(id)

    def find_people(self, text: str, size: int = 20) -> list[Person]:
        return self._people.find(text, size)

    def people_called(self, name: str, size: int = 20) -> list[Person]:
        """Return the people who have this whole name, those with most papers first."""
        return self._people.by_full_name(name, size)

    def namesakes(self, name: str) -> Namesakes | None:
        """Count the people who have this whole name and their papers, if there are several."""
        return count_namesakes(name, self._reader)

    def _replanned(self, plan: SearchPlan, summary: Summary) -> SearchPlan:
        """Plan the request again if the collection has changed since."""
        planned = (plan.schema.digest, plan.revision)
        is_current = planned == (summary.configuration, summary.revision)
        return plan if is_current else self.plan(plan.request, fresh=False)

    def _resolved_plan(self, search: Search, *, ordered: bool = False) -> SearchPlan:
        """Plan the papers that `search` would find, for a caller that fetches no page of them."""
        plan = self.plan(search)
        if falls_back_to_closest(plan, self._reader):
            plan = plan.with_match("best")
        if ordered:
            return rank(plan, self._ranker(plan))
        return with_closest_papers(plan, self._ranker(plan)) if plan.match == "best" else plan

    def _run(self, plan: SearchPlan, named_values: int | None = None) -> SearchResult:
        ranker = self._ranker(plan, self._reader.last_summary)
        return run_search(plan, self._reader, ranker, named_values)

    def _ranker(self, plan: SearchPlan | None = None, summary: Summary | None = None) -> Ranker:
        # Only prose and examples are ranked by meaning, and reading the summary costs a request.
        has_meaning = not plan or plan.request.like or plan.query.is_plain or is_loose(plan.query)
        embeddings = self._embeddings if has_meaning else None
        current = embeddings and embeddings.current(summary or self.summary(), wait=self._wait)
        return Ranker(self._reader, VectorScorer(*current) if current else None)
