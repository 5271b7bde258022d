"""The tool that writes citations."""

import re
from collections.abc import Sequence
from html import unescape
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from indexer.engine.connection import Json
from indexer.formats.writers.exports import EXPORTS
from indexer.formats.writers.formatted import STYLES, formatted_citation
from indexer.mcp.connection import Collection
from indexer.mcp.limits import MAIN_LENGTH, TITLE_LENGTH, clipped, json_length, without_empty
from indexer.mcp.papers import find_papers, paper_heading
from indexer.paper import Paper

_MAX_PAPERS = 20
_MAX_NAMES = 50
_TITLE_LENGTH = 3 * TITLE_LENGTH
_TAG = re.compile(r"</?(?:i|b|sup|sub)>")


class CiteArguments(msgspec.Struct, frozen=True, kw_only=True):
    ids: Annotated[
        tuple[str, ...],
        Meta(max_length=_MAX_PAPERS, description="The papers' ids, or their DOIs or arXiv ids."),
    ]
    format: Annotated[
        Literal["bibtex", "ris", "csl-json", "apa", "mla", "chicago", "ieee", "gb-t-7714"],
        Meta(description="A format for reference managers, or a style."),
    ] = "bibtex"


def cite_papers(collection: Collection, arguments: CiteArguments) -> tuple[str, Json]:
    """Return the citations, which JSON's escapes would spoil, and apart from them the papers."""
    papers, name = find_papers(collection, arguments.ids), arguments.format
    shortened = [_shortened(paper, is_style=name in STYLES) for paper in papers]
    headings = [paper_heading(collection, paper) for paper in papers]
    count = len(papers)
    while len(text := _written(shortened[:count], name)) > _room(headings[:count]) and count > 1:
        count -= 1
    notes = []
    if count < len(papers):
        rest = ", ".join(paper.id or "" for paper in papers[count:])
        notes.append(f"Cut for length. Call again for: {rest}")
    pairs = zip(papers[:count], shortened, strict=False)
    cut = [a.id or "" for a, b in pairs if _long_fields(a) != _long_fields(b)]
    if cut or len(text) > MAIN_LENGTH:
        notes.append(
            f"Names or text were cut in: {', '.join(cut) or papers[0].id}. "
            "The command `paperfacet export` and the site give whole entries."
        )
    return clipped(text, MAIN_LENGTH), without_empty(papers=headings[:count], notes=notes)


def _room(headings: list[Json]) -> int:
    return MAIN_LENGTH - json_length(headings)


def _long_fields(paper: Paper) -> tuple[object, ...]:
    return paper.title, paper.authors, paper.editors


def _shortened(paper: Paper, *, is_style: bool) -> Paper:
    """Return the paper without what no citation prints. A style shortens a list of names itself."""
    changes: Json = {"keywords": (), "inferred_keywords": (), "references": (), "extra": {}}
    if paper.title:
        changes |= {"title": clipped(paper.title, _TITLE_LENGTH), "abstract": None}
    if not is_style:
        changes["editors"] = paper.editors[:_MAX_NAMES]
        if len(paper.authors) > _MAX_NAMES:
            changes |= {"authors": paper.authors[:_MAX_NAMES], "et_al_after": _MAX_NAMES}
    return msgspec.structs.replace(paper, **changes)


def _written(papers: Sequence[Paper], name: str) -> str:
    if name in STYLES:
        return "\n\n".join(unescape(_TAG.sub("", formatted_citation(it, name))) for it in papers)
    return b"".join(EXPORTS[name].write(papers)).decode().strip("\r\n")
