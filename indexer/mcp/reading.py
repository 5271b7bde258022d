"""The tool that reads one paper: its record, one long field, passages, or a page of its PDF."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.mcp import pdf_text
from indexer.mcp.connection import Collection
from indexer.mcp.limits import MAIN_LENGTH, clipped, json_length, leading, without_empty
from indexer.mcp.papers import PaperId, find_paper, local_event, paper_heading, passage
from indexer.messages import plural
from indexer.paper import Paper
from indexer.search.request import SearchRequest

# The fields of the record that are shown, in this order. The host's own follow them.
_FIELDS = """
    title authors venue year date kind abstract categories inferred_categories keywords
    inferred_keywords institutions events citations upvotes doi arxiv_id pmid url pdf_url code_url
    other_urls volume issue pages publisher editors language isbn issn
""".split()  # noqa: SIM905
_ONLY_ON_REQUEST = ("affiliations", "references")
_ABSTRACT_LENGTH = 4000
_AUTHORS_LENGTH = 2500
_FIELD_LENGTH = 1000
_RECORD_LENGTH = 14_000
# Half of the room, since JSON may need two characters for one.
_TEXT_LENGTH = MAIN_LENGTH // 2
_ITEM_LENGTH = 500


class ReadArguments(msgspec.Struct, frozen=True, kw_only=True):
    id: PaperId
    question: Annotated[
        str,
        Meta(
            max_length=1000,
            description="Gives the passages of its PDF that have most of these words. "
            "Use the words that the paper would use.",
        ),
    ] = ""
    page: Annotated[
        int, Meta(ge=0, le=100_000, description="Gives this page of its PDF. The first is 1.")
    ] = 0
    pdf: Annotated[
        int, Meta(ge=1, le=1000, description="Which PDF the page is in, if a passage names one.")
    ] = 1
    field: Annotated[
        str,
        Meta(
            max_length=200,
            description="Gives only this field, at length: one that was cut, or references.",
        ),
    ] = ""
    start: Annotated[
        int,
        Meta(ge=0, le=10_000_000, description="Where to go on in a field or page: next_start."),
    ] = 0


def read_paper(collection: Collection, arguments: ReadArguments) -> Json:
    if sum(map(bool, (arguments.question, arguments.page, arguments.field))) > 1:
        raise RequestError("Give only one of question, page and field.")
    if arguments.start and not (arguments.page or arguments.field):
        raise RequestError("start needs the field or the page in which to go on.")
    paper = find_paper(collection, arguments.id)
    heading = paper_heading(collection, paper)
    if arguments.field:
        return heading | _one_field(collection, paper, arguments.field, arguments.start)
    if arguments.page:
        return heading | _page(collection, paper, arguments)
    if arguments.question and paper.pdf_ids:
        return heading | _passages(collection, paper, arguments.question)
    record = _record(collection, paper)
    if arguments.question:
        note = "The collection has no PDF of this paper, so there are no passages."
        record["notes"] = [note, *record.get("notes", ())]
    return heading | record


def _values(collection: Collection, paper: Paper) -> dict[str, Any]:
    """Return the public fields that have a value. A list's items are of bounded length."""
    values = {name: getattr(paper, name) for name in (*_FIELDS, *_ONLY_ON_REQUEST)}
    values["events"] = [local_event(collection, it) for it in paper.events]
    values["affiliations"] = paper.all_affiliations
    values["authors"] = [
        without_empty(name=it.name, id=it.person, affiliation=it.affiliation)
        for it in paper.authors
    ]
    # The host may have made a facet of a field of the record, which then has both.
    values |= {name: it for name, it in paper.extra.items() if not values.get(name)}
    plain = msgspec.to_builtins(without_empty(**values))
    return {
        name: [*_items(it)] if isinstance(it, list | tuple) else it for name, it in plain.items()
    }


def _items(items: list[Any] | tuple[Any, ...]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, dict):
            yield {name: clipped(text, _ITEM_LENGTH) for name, text in item.items()}
        else:
            yield clipped(item, _TEXT_LENGTH) if isinstance(item, str) else item


def _record(collection: Collection, paper: Paper) -> Json:
    record: Json = {}
    cut = []
    room = _RECORD_LENGTH
    for name, value in _values(collection, paper).items():
        if name in _ONLY_ON_REQUEST:
            continue
        length = {"abstract": _ABSTRACT_LENGTH, "authors": _AUTHORS_LENGTH}.get(name, _FIELD_LENGTH)
        shown = leading(value, length) if isinstance(value, list) else value
        shown = clipped(value, length) if isinstance(value, str) else shown
        if (needed := json_length({name: shown})) > room:
            cut.append(name)
            continue
        record[name], room = shown, room - needed
        if shown != value:
            cut.append(f"{name} ({len(shown)} of {len(value)})")
    notes = [f"Cut: {', '.join(cut)}. Give field for the rest of one."] if cut else []
    if paper.extracted:
        notes.append(f"Read from the PDF, and possibly wrong: {', '.join(paper.extracted)}.")
    if paper.pdf_ids:
        record["pdf_pages"] = pdf_text.page_count(collection.reader, paper.pdf_ids[0])
    if len(paper.pdf_ids) > 1:
        record["pdfs"] = len(paper.pdf_ids)
    if collection.catalogue.summary().has_references:
        links = collection.catalogue.citations(paper, 0)
        record["in_collection"] = {"citing": links.citing.total, "references": links.cited.total}
    return record | without_empty(notes=notes)


def _one_field(collection: Collection, paper: Paper, name: str, start: int) -> Json:
    values = _values(collection, paper)
    if name not in values:
        raise RequestError(f"This paper has no field '{name}'. It has: {', '.join(values)}.")
    value = values[name]
    return {"field": name} | _part(value if isinstance(value, list) else str(value), start)


def _part(whole: list[Any] | str, start: int) -> Json:
    """Return as many items or characters as fit, and where the rest begins."""
    if start and start >= len(whole):
        raise RequestError(f"start must be below {len(whole)}.")
    rest = whole[start:]
    part = rest[:_TEXT_LENGTH] if isinstance(rest, str) else leading(rest, _TEXT_LENGTH)
    answer = {"text" if isinstance(part, str) else "values": part, "length": len(whole)}
    return answer | without_empty(next_start=len(part) < len(rest) and start + len(part))


def _page(collection: Collection, paper: Paper, arguments: ReadArguments) -> Json:
    if not paper.pdf_ids:
        raise RequestError(
            "The collection has no PDF of this paper. Leave out page to read its abstract. "
            "The filter has=fulltext finds the papers that have one."
        )
    if not (collection.options.pdf_pages or collection.catalogue.configuration.site.serve_pdfs):
        raise RequestError(
            "This collection does not give out whole pages. Give a question for passages instead. "
            "The user can allow pages by starting the server as: paperfacet mcp --pdf-pages"
        )
    if arguments.pdf > len(paper.pdf_ids):
        raise RequestError(f"pdf must be at most {len(paper.pdf_ids)} for this paper.")
    pdf_id, page = paper.pdf_ids[arguments.pdf - 1], arguments.page
    pages = pdf_text.page_count(collection.reader, pdf_id)
    if page > pages:
        raise RequestError(f"The PDF has {plural(pages, 'page')}, so page must be 1 to {pages}.")
    text = pdf_text.page_text(collection.reader, pdf_id, page)
    return {"page": page, "pdf_pages": pages} | _part(text, arguments.start)


def _passages(collection: Collection, paper: Paper, question: str) -> Json:
    query = collection.catalogue.plan(SearchRequest(question, scope="fulltext")).query
    best = pdf_text.best_passages(collection.reader, paper.pdf_ids, query)
    passages = [passage(paper, it.pdf_id, it.page, it.text) for it in best]
    if passages:
        note = "These have most of the question's words, and need not answer it."
    else:
        note = "No passage has any of these words. Try others."
    pages = pdf_text.page_count(collection.reader, paper.pdf_ids[0])
    return {"pdf_pages": pages, "passages": passages, "notes": [note]}
