"""`paperfacet delete`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from indexer.cli.common import (
    is_confirmed,
    open_catalogue,
    open_engine,
    open_writer,
    without_asking,
)
from indexer.cli.filters import filter_options, search_request
from indexer.cli.terminal import without_controls
from indexer.errors import PaperfacetError
from indexer.ingest.dedupe.effects import MAX_EXAMPLES
from indexer.manage.delete import delete_import, delete_papers, undo_effect
from indexer.messages import plural
from indexer.paper import Paper
from indexer.search.catalogue import Catalogue
from indexer.search.query import parse
from indexer.search.request import SearchRequest


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID...]")
@click.option("--id", "more_ids", multiple=True, hidden=True)
@click.option("--query", default="", help="Delete what this search finds, with any filters.")
@click.option("--import", "number", type=click.IntRange(1, 2**31 - 1), help="Undo this import.")
@without_asking
@filter_options
def delete(
    ids: tuple[str, ...],
    more_ids: tuple[str, ...],
    query: str,
    number: int | None,
    yes: bool,
    **filters: Any,
) -> None:
    """Delete papers by id, by a search, or by the import that brought them (see status)."""
    ids += more_ids
    request = search_request([query.strip()], **filters)
    is_search = request != SearchRequest(inferred=request.inferred)
    if sum((bool(ids), is_search, number is not None)) != 1:
        raise click.UsageError("Give one of: paper ids, --query or filters, --import.")
    if number is not None:
        _undo(number, yes)
    else:
        _remove(_papers_with_ids(ids) if ids else _matching_papers(request), yes)


def _papers_with_ids(ids: Iterable[str]) -> Iterator[Paper]:
    catalogue = open_catalogue()
    for id in ids:
        if (paper := catalogue.paper(id)) is None:
            raise PaperfacetError(f"No paper has the id '{id}'. Nothing was deleted.")
        yield paper


def _matching_papers(request: SearchRequest) -> Iterator[Paper]:
    # A search may guess at what was meant; a deletion may not.
    catalogue = open_catalogue()
    if hints := parse(request.q, catalogue.schema().field_types).hints:
        raise PaperfacetError(f"The query is unclear, so nothing was deleted. {hints[0].message}")
    values = (*(choice.value for choice in request.choices), *request.with_authors)
    if not all(map(str.strip, values)):
        raise click.UsageError("A filter is empty, which would delete more than you mean to.")
    return catalogue.papers(request, strictly=True)


def _remove(papers: Iterable[Paper], yes: bool) -> None:
    headings = {paper.id or "": paper.heading for paper in papers}
    if not headings:
        click.echo("No paper matches, so nothing was deleted.", err=True)
        return
    _print_examples(list(headings.items())[:MAX_EXAMPLES], len(headings))
    _confirm(f"This deletes {plural(len(headings), 'paper')}.", yes)
    with open_writer("paperfacet delete") as writer:
        deleted = delete_papers(writer, headings)
    click.echo(
        f"Deleted {plural(deleted, 'paper')}. No import brings a deleted paper back, "
        "but this does: paperfacet edit ID --revert",
        err=True,
    )


def _undo(number: int, yes: bool) -> None:
    effect = undo_effect(*open_engine(), number)
    _print_examples(effect.examples, effect.removed)
    restored = f" It brings back {plural(effect.restored, 'paper')}." if effect.restored else ""
    _confirm(
        f"Undoing import {number} deletes {plural(effect.removed, 'paper')} "
        f"and changes {effect.changed:,}.{restored}",
        yes,
    )
    with open_writer("paperfacet delete") as writer:
        delete_import(writer, number)
        summary = Catalogue(writer.engine, writer.collection).summary()
    advice = " To bring inferred values up to date: paperfacet enrich" if summary.inferred else ""
    click.echo(f"Undid import {number}.{advice}", err=True)


def _print_examples(examples: Sequence[tuple[str, str]], total: int) -> None:
    for id, heading in examples:
        click.echo(without_controls(f"  {id}  {heading}"), err=True)
    if more := total - len(examples):
        click.echo(f"  and {more:,} more", err=True)


def _confirm(consequence: str, yes: bool) -> None:
    click.echo(consequence, err=True)
    if not is_confirmed(yes):
        raise PaperfacetError("Nothing was deleted. --yes deletes without asking.")
