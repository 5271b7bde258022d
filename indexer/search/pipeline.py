"""The steps of a search, once `validate_and_plan` has checked its request and parsed its query."""

from dataclasses import replace

from indexer.search.execute import add_related, execute
from indexer.search.plan import (
    SearchPlan,
    falls_back_to_closest,
    rank,
    with_closest_papers,
    with_expansions,
)
from indexer.search.query.sentences import is_question
from indexer.search.ranking.ranker import Ranker
from indexer.search.reader import IndexReader
from indexer.search.results import Relaxation, SearchResult
from indexer.search.suggest.hints import add_hints


def run_search(
    plan: SearchPlan, reader: IndexReader, ranker: Ranker, named_values: int | None = None
) -> SearchResult:
    # Counts alone need no order.
    prepare = rank if plan.request.size else with_closest_papers
    plan = prepare(plan, ranker)
    result = execute(plan, reader, named_values)
    if not result.total and falls_back_to_closest(plan, reader):
        plan = prepare(plan.with_match("best"), ranker)
        result = execute(plan, reader, named_values)
    # A question's words were never all required, so there is no lack of full matches to explain.
    asked = replace(plan.request, match="best") if plan.query.question else plan.request
    result = add_hints(result, replace(plan, request=asked), reader)
    recounted = (_recounted(it, plan, reader, ranker) for it in result.relaxations)
    return add_related(replace(result, relaxations=tuple(recounted)), plan, reader, ranker)


def _recounted(
    relaxation: Relaxation, plan: SearchPlan, reader: IndexReader, ranker: Ranker
) -> Relaxation:
    """Count the closest papers of a broader search that shows those, and not its full matches."""
    other = plan.for_request(relaxation.request)
    if other.match == "all" and not (other.query.question or is_question(other.query)):
        return relaxation
    other = with_expansions(other, reader)
    if other.match == "all":
        return relaxation
    closest = with_closest_papers(other, ranker)
    return replace(relaxation, total=reader.count_papers(closest.filtered_matches))
