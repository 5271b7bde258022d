"""`paperfacet search` and `paperfacet export`."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

import click

from indexer.cli.common import combine_options, open_catalogue, print_bytes, print_json
from indexer.cli.filters import filter_options, search_request
from indexer.formats.writers.exports import EXPORTS
from indexer.formats.writers.ics import write_ics
from indexer.messages import plural
from indexer.search.browse.schedule import Selection
from indexer.search.request import DEFAULT_SIZE, MATCHES, MAX_SIZE, SCOPES, SORTS, SearchRequest
from indexer.search.results import Hit, SearchResult
from indexer.search.suggest.advice import filter_advice, relaxation_advice
from indexer.text.display import Span

_AUTHORS_SHOWN = 6

_search_options = combine_options(
    click.argument("query", nargs=-1),
    filter_options,
    click.option("--like", multiple=True, metavar="ID", help="Papers like this one come first."),
    click.option("--not-like", multiple=True, metavar="ID", help="Leave this paper out."),
    click.option("--sort", type=click.Choice(SORTS), help="Default: relevance, else newest."),
    click.option(
        "--match",
        type=click.Choice(MATCHES),
        default="all",
        show_default=True,
        help="Papers with every word, or the closest.",
    ),
    click.option(
        "--scope",
        type=click.Choice(SCOPES),
        default=SearchRequest.scope,
        show_default=True,
        help="Whether to search the text of the PDFs too.",
    ),
    click.option("--exact", is_flag=True, help="Add no variants, acronyms or synonyms."),
)


@click.command()
@_search_options
@click.option("--size", type=click.IntRange(0, MAX_SIZE), default=DEFAULT_SIZE, help="Hits a page.")
@click.option("--page", type=click.IntRange(1), default=1, help="The page's number.")
@click.option("--cursor", help="The cursor in the last answer's `next`.")
@click.option("--json", "as_json", is_flag=True, help="Print the API's answer.")
def search(as_json: bool, **options: Any) -> None:
    """Search the collection. Filters can be repeated."""
    result = open_catalogue().search(search_request(**options))
    if as_json:
        print_json(result.as_json())
    else:
        _print_result(result)


@click.command()
@_search_options
@click.option(
    "--format", "format_name", type=click.Choice(list(EXPORTS)), default="jsonl", show_default=True
)
def export(format_name: str, **options: Any) -> None:
    """Print every paper that matches."""
    catalogue, request = open_catalogue(), search_request(**options)
    papers = catalogue.papers(request)
    if format_name == "ics":
        zone = catalogue.configuration.site.time_zone
        chosen = Selection(zone, sessions=frozenset(catalogue.checked(request).values("session")))
        print_bytes(write_ics(papers, zone, chosen.has))
    else:
        print_bytes(EXPORTS[format_name].write(papers))


def _print_result(result: SearchResult) -> None:
    for line in _notes_before_hits(result):
        click.echo(line, err=True)
    first = (result.request.page - 1) * result.request.size + 1
    for number, hit in enumerate(result.hits, first):
        _print_hit(f"{number:>3}.", hit)
    if result.related:
        click.echo("Related, without every word:")
    for hit in result.related:
        _print_hit("   ~", hit)
    for line in _notes_after_hits(result):
        click.echo(line, err=True)


def _notes_before_hits(result: SearchResult) -> Iterator[str]:
    """Say how the query was read. It is briefer than `advice`, which a program gets."""
    yield from (hint.message for hint in result.hints)
    expansions = [each for each in result.expansions if each.kind != "question"]
    for each in expansions:
        also = "also left out" if each.kind == "excluded" else "also"
        added = f": {also} {', '.join(each.added)}." if each.added else ""
        unknown = " has no translation." if each.kind == "untranslated" else ":"
        others = f" It may also mean: {'; '.join(each.others)}." if each.others else ""
        yield f"{each.term}{added or unknown}{others}"
    for person in result.people:
        yield filter_advice(person.name, person.papers, f"--author {person.person}")
    for named in result.institutions:
        yield filter_advice(named.name, named.papers, f"--institution {shlex.quote(named.name)}")
    if len(expansions) < len(result.expansions):
        yield (
            "This reads as a question, so these are the closest papers. "
            "To take it literally: --exact"
        )
    elif result.total and result.match != result.request.match:
        closest = "No paper has every word. These are the closest."
        yield closest if result.match == "best" else "The query is taken literally."


def _notes_after_hits(result: SearchResult) -> Iterator[str]:
    """Say how many papers were found, and what else would find some."""
    more = f" For more: --page {result.next.page}" if result.next else ""
    yield f"Found {plural(result.total, 'paper')}.{more}"
    if result.fulltext_total:
        papers = plural(result.fulltext_total, "paper")
        yield f"With the text of the PDFs, {papers}: --scope fulltext"
    if result.did_you_mean:
        yield f"Did you mean: {result.did_you_mean}"
    yield from map(relaxation_advice, result.relaxations)


def _print_hit(label: str, hit: Hit) -> None:
    paper = hit.paper
    names = [author.name for author in paper.authors[:_AUTHORS_SHOWN]]
    names += ["…"] * (len(paper.authors) > _AUTHORS_SHOWN)
    how = "found by meaning" if hit.by_meaning else None
    facts = (paper.venue, paper.year, *paper.categories[:1], f"id {paper.id}", how)
    title = _in_bold(paper.heading, hit.title_marks)
    click.echo(f"{label} {'[Retracted] ' * paper.retracted}{title}")
    like = hit.like and f"Like: {hit.like.heading}"
    for line in filter(None, (", ".join(names), " · ".join(str(f) for f in facts if f), like)):
        click.echo(click.style(f"     {line}", dim=True))
    for passage in hit.passages:
        click.echo(f"     p. {passage.page}: {_in_bold(passage.text, passage.marks)}")


def _in_bold(text: str, marks: Sequence[Span]) -> str:
    for start, end in reversed(marks):
        text = text[:start] + click.style(text[start:end], bold=True) + text[end:]
    return text
