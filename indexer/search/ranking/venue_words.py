"""Read the words of a query that name a venue or a year, as in "CoRL 2024 humanoid"."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeGuard

from indexer.search.query import Query
from indexer.search.query.serialise import to_text
from indexer.search.query.tokens import is_stop_word
from indexer.search.query.tree import And, Expansion, Node, Or, Term, Years, combine
from indexer.search.reader import IndexReader
from indexer.text.authorities.keys import exact_key

_MAX_TERMS = 10
_MAX_VENUES = 1000
_MAX_NAME_WORDS = 6
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
# CoRL2024 and CoRL'24.
_WITH_YEAR = re.compile(r"([^\W\d_]{2,})(?:-?((?:19|20)[0-9]{2})|['’]([0-9]{2}))")
_SHORT_NAME = re.compile(r"\S*[A-Z]\S*[A-Z]\S*(?: \S+)?")
# Without a year, a name is a word like any other if more papers use it, for each of the venue's.
_MAX_USES = 0.02
_FEW_USES = 2

# By each key of a name: the venue, and the number of its papers.
_Venues = Mapping[str, tuple[str, int]]


def read_venue_and_year(query: Query, reader: IndexReader) -> tuple[Query, Expansion] | None:
    """Return the query with its venues and years as fields, if it has any, and a note of that."""
    summary, parts = reader.last_summary, query.parts
    if not summary or len(parts) > _MAX_TERMS:
        return None
    words = [it.text.strip(",.:;?()") if _is_plain(it) else "" for it in parts]
    known = _venues(reader, summary.revision) if any(words) and "venue" in summary.facets else {}
    has_years = "year" in summary.facets
    years = {at: int(it) for at, it in enumerate(words) if has_years and _YEAR.fullmatch(it)}
    for at, word in enumerate(words):
        if (found := _WITH_YEAR.fullmatch(word)) and exact_key(found[1]) in known:
            words[at], years[at] = found[1], int(found[2] or 2000 + int(found[3]))
    venues = {
        places: name
        for places, (name, papers) in _named(words, known).items()
        if {places.start - 1, places.start, places.stop} & years.keys()
        or _is_only_a_name(" ".join(words[at] for at in places), name, papers, reader)
    }
    used = {*years, *(at for places in venues for at in places)}
    # In "humanoids at CoRL", no paper need have the word "at".
    rest = [
        it
        for at, it in enumerate(parts)
        if at not in used and not (at + 1 in used and is_stop_word(words[at]))
    ]
    if not venues and not (years and rest):
        return None
    names = tuple((Term(it, "venue", quoted=" " in it), it) for it in venues.values())
    periods = combine(Or, [Years(year, year) for year in years.values()])
    fields = combine(And, [combine(Or, [term for term, _ in names]), periods])
    root = combine(And, [fields, *rest])
    typed = " ".join(it.text for at, it in enumerate(parts) if at in used and _is_plain(it))
    read = Query(
        to_text(root), root, in_host_text=query.in_host_text, in_fulltext=query.in_fulltext
    )
    note = Expansion("venue" if venues else "year", typed, (to_text(fields),))
    return replace(read, names=(*query.names, *names)), note


def _is_plain(node: Node) -> TypeGuard[Term]:
    return isinstance(node, Term) and node == Term(node.text)


def _named(words: list[str], known: _Venues) -> dict[range, tuple[str, int]]:
    """Return the runs of words that name a venue, taking the longest first."""
    found: dict[range, tuple[str, int]] = {}
    for size in range(min(len(words), _MAX_NAME_WORDS), 0, -1):
        for start in range(len(words) - size + 1):
            places, run = range(start, start + size), words[start : start + size]
            is_free = all(run) and not any(at in taken for taken in found for at in places)
            if is_free and (venue := known.get(exact_key(" ".join(run)))):
                found[places] = venue
    return found


def _is_only_a_name(typed: str, name: str, papers: int, reader: IndexReader) -> bool:
    """Return whether words can hardly mean anything else. Cell and RSS can."""
    if not (_SHORT_NAME.fullmatch(name) or _SHORT_NAME.fullmatch(typed)):
        return False
    (uses,) = reader.remembered_counts([{"match_phrase": {"gist": typed}}])
    return uses <= max(_FEW_USES, _MAX_USES * papers)


@lru_cache(maxsize=8)
def _venues(reader: IndexReader, revision: str) -> _Venues:
    """Return the largest venues. They are kept, so that a search costs no further request."""
    body = {
        "query": {"bool": {"filter": [{"term": {"facet": "venue"}}]}},
        "sort": [{"papers": {"order": "desc"}}, {"value": {"order": "asc"}}],
        "size": _MAX_VENUES,
        "_source": ["value", "papers", "name_keys"],
    }
    entries = [hit["_source"] for hit in reader.search_vocabulary(body)]
    return {
        key: (entry["value"], entry["papers"])
        for entry in reversed(entries)
        for key in (*entry.get("name_keys", ()), exact_key(entry["value"]))
    }
