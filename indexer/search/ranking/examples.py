"""The papers that a request names in `like`."""

from collections.abc import Iterator
from dataclasses import replace

from indexer.paper import Paper
from indexer.search.query import Hint
from indexer.search.reader import IndexReader
from indexer.search.request import Example, SearchRequest

# An abstract has said what its paper is about by then.
_MAX_CHARACTERS = 4000
_MAX_NAMED = 5


def with_examples(request: SearchRequest, reader: IndexReader) -> SearchRequest:
    """Look up the papers of `like`, and name each by its present id."""
    if not request.like:
        return replace(request, examples=()) if request.examples else request
    found = {id: _example(paper) for id, paper in reader.papers_by_id(request.like).items()}
    present = dict.fromkeys(found[id].id if id in found else id for id in request.like)
    return replace(request, like=tuple(present), examples=tuple(dict.fromkeys(found.values())))


def example_hints(request: SearchRequest) -> Iterator[Hint]:
    known = {example.id for example in request.examples}
    if unknown := [id for id in request.like if id not in known]:
        ids = ", ".join(f"'{id}'" for id in unknown[:_MAX_NAMED])
        ids += " and more" if unknown[_MAX_NAMED:] else ""
        yield Hint("unknown_example", f"No paper has these ids, so like skips them: {ids}.")


def _example(paper: Paper) -> Example:
    # The title is there twice, so that its words count more.
    text = " ".join([paper.title or "", *paper.keywords, paper.text])
    return Example(paper.id or "", paper.heading, text[:_MAX_CHARACTERS])
