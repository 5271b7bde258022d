"""Tell a program's user how a query was read, and what else would find papers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from indexer.messages import plural
from indexer.search.query.tree import Expansion
from indexer.search.results import Relaxation, SearchResult


@dataclass(frozen=True)
class ArgumentSyntax:
    """How an interface writes the arguments that the advice names."""

    exact: str
    fulltext: str
    # A format with the fields `name` and `value`.
    filter: str


def advice(result: SearchResult, syntax: ArgumentSyntax) -> Iterator[str]:
    request = result.request
    if result.match == "best" and result.total:
        if any(it.kind == "question" for it in result.expansions):
            reason = "The query reads as a question, so these"
        else:
            reason = "These" if request.match == "best" else "No paper has every word, so these"
        yield (
            f"{reason} are only the closest papers. They need not be relevant, and their number "
            "is no count of papers on the subject. To count, use a few words or a phrase."
        )
    elif (result.match, request.match) == ("all", "best") and request.q:
        yield "The query has operators or fields, so it was taken literally."
    if request.scope == "fulltext" and not result.summary.has_fulltext:
        yield "The collection has no PDFs, so no full text was searched."
    if added := _expansions(result.expansions):
        yield f"The query was expanded, which {syntax.exact} prevents. {added}"
    if request.date and not result.total:
        yield "date is when a paper was published or featured. For a programme, filter by session."
    if result.did_you_mean:
        yield f"Did you mean: {result.did_you_mean}"
    if result.fulltext_total:
        yield f"With {syntax.fulltext}: {plural(result.fulltext_total, 'paper')}."
    yield from (str(hint.message) for hint in result.hints)
    for it in result.relaxations:
        # All the papers that do not cite one are no help to who follows its citations.
        if (it.request.cites, it.request.cited_by) == (request.cites, request.cited_by):
            yield relaxation_advice(it)
    for person in result.people:
        how = syntax.filter.format(name="author", value=person.person)
        yield filter_advice(person.name, person.papers, how)
    for named in result.institutions:
        how = syntax.filter.format(name="institution", value=named.name)
        yield filter_advice(named.name, named.papers, how)


def relaxation_advice(relaxation: Relaxation) -> str:
    papers = plural(relaxation.total, "paper")
    return f"Without the {relaxation.kind} '{relaxation.label}': {papers}."


def filter_advice(name: str, papers: int, how: str) -> str:
    """Say `how` to filter by a person or an institution that the query names."""
    return f"{name} has {plural(papers, 'paper')}: {how}"


def _expansions(expansions: Sequence[Expansion]) -> str:
    """Say for each term, once, what was searched for beside it."""
    words: dict[str, list[str]] = {}
    for it in expansions:
        if it.kind == "untranslated":
            words[f"'{it.term}' has no translation"] = []
        also = "also left out" if it.kind == "excluded" else "also"
        for how, texts in ((also, it.added), ("not searched as", it.others)):
            if texts:
                words.setdefault(f"'{it.term}' {how}:", []).extend(texts)
    return " ".join(f"{said} {', '.join(texts)}".strip() + "." for said, texts in words.items())
