"""The JSON of papers, hits and searches, cut down to the fields that `fields=` names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from indexer.paper import Paper
from indexer.search.results import Hit, SearchResult
from webapp.forms.search import PAPER_FIELDS, HitFieldsForm, PaperFieldsForm

_Json = dict[str, Any]


def paper_json(paper: Paper) -> _Json:
    return _only(PaperFieldsForm.read().fields.data, paper.as_record())


def hits_json(hits: Iterable[Hit]) -> list[_Json]:
    return _hits(HitFieldsForm.read().fields.data, hits)


def search_json(result: SearchResult, address: str) -> _Json:
    """Return a search response, whose links lead to `address` and ask for the same fields."""
    if not (fields := HitFieldsForm.read().fields.data):
        return result.as_json(address)
    answer = replace(result, hits=(), related=()).as_json(address)
    answer |= {"hits": _hits(fields, result.hits), "related": _hits(fields, result.related)}
    answer["next"] = answer["next"] and _asking_for(fields, answer["next"])
    for relaxation in answer["relaxations"]:
        relaxation["url"] = _asking_for(fields, relaxation["url"])
    return answer


def _hits(fields: tuple[str, ...], hits: Iterable[Hit]) -> list[_Json]:
    # Marking a title and an abstract, with their formulas, is most of the work for a hit.
    if fields and set(fields).issubset(PAPER_FIELDS):
        return [_only(fields, hit.paper.as_record()) for hit in hits]
    return [_only(fields, hit.as_json()) for hit in hits]


def _only(fields: tuple[str, ...], whole: _Json) -> _Json:
    return {name: whole[name] for name in fields} if fields else whole


def _asking_for(fields: tuple[str, ...], link: str) -> str:
    return f"{link}{'' if link.endswith('?') else '&'}fields={','.join(fields)}"
