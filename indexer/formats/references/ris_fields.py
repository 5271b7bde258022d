"""Give RIS tags to the fields. EndNote and RefWorks have the same tags under other names."""

import re
from functools import partial

from indexer.formats.base import UNUSED, Fields
from indexer.formats.normalise.cite_types import source_type
from indexer.formats.normalise.kinds import known_kind
from indexer.formats.normalise.retractions import is_retracted
from indexer.formats.references import shared
from indexer.formats.references.tagged import first
from indexer.text.authorities.preprint_servers import is_preprint_server
from indexer.text.citation_parts import (
    find_references,
    normalise_key,
    resembles_key,
    without_key_suffix,
)
from indexer.text.dates import parse_date
from indexer.text.identifiers import normalise_doi

_KINDS = (
    dict.fromkeys(("JOUR", "EJOUR", "JFULL", "INPR", "MGZN"), "article")
    | dict.fromkeys(("CONF", "CPAPER"), "conference")
    | dict.fromkeys(("CHAP", "ECHAP"), "chapter")
    | dict.fromkeys(("BOOK", "EBOOK", "EDBOOK"), "book")
    | {"THES": "thesis", "RPRT": "report"}
)
_VENUES = ("T2", "JF", "JO", "BT", "JA", "J2", "J1")
_READ = "TI T1 CT AB N2 KW PY Y1 DA DO DI UR L1 L2 L3 LK AD ID AN C3 VL IS SP C7 PB PU LA C2 C5 LB"
_MAY_BE_TAKEN = frozenset((*_READ.split(), *_VENUES, "DB"))
_PUBMED = re.compile(r"pubmed|medline|\bnlm\b", re.I)
# Scopus puts a paper's bibliography into a note, as does EndNote with Web of Science's.
_REFERENCES = re.compile(r"^(?:Cited )?References:", re.M)
_Tags = dict[str, list[str]]


def translate(tags: _Tags, chosen: Fields) -> Fields:
    """Return a record's fields, with the other tags under `UNUSED`. `chosen` are passed on."""
    notes, cited = _notes_and_references(tags)
    citation, fields = _citation(tags, notes, cited), _translated(tags, notes)
    return {**citation, **chosen, **fields, UNUSED: _unused(tags, {**citation, **fields}, chosen)}


def _lines(tags: _Tags, *names: str) -> list[str]:
    # EndNote writes the tag once, and further values on lines of their own.
    return [line for name in names for value in tags.get(name, ()) for line in value.split("\n")]


def _notes_and_references(tags: _Tags) -> tuple[list[str], list[str]]:
    """Part the notes from the bibliography, whose PMIDs and retractions are those of others."""
    parts = [_REFERENCES.split(note, maxsplit=1) for note in tags.get("N1", ())]
    cited = [*tags.get("CR", ()), *(text for _, *rest in parts for text in rest)]
    return [note for note, *_ in parts], cited


def _translated(tags: _Tags, notes: list[str]) -> Fields:
    lines = partial(_lines, tags)
    kind = _KINDS.get(first(tags, "TY").upper(), "")
    if kind in ("", "article", "conference"):
        kind = known_kind(first(tags, "M3")) or kind
    # Beside a journal's full name, T2 may be a translated title.
    is_in_journal = _KINDS.get(first(tags, "TY").upper()) == "article"
    venue = first(tags, *["JF"] * is_in_journal, *_VENUES)
    # C3 is the proceedings' title, except that Web of Science lists institutions there.
    venue = venue or (first(tags, "C3") if kind == "conference" else "")
    if not venue and is_preprint_server(first(tags, "PB")):
        venue = first(tags, "PB")
    links = shared.web_links(lines("UR", "L2", "LK"))
    doi = _doi(tags)
    year = first(tags, "PY", "Y1")
    return {
        "title": first(tags, "TI", "T1", "CT") or (first(tags, "BT") if kind == "book" else ""),
        "abstract": tags.get("AB") or tags.get("N2"),
        "authors": [_author(name) for name in lines(*_author_tags(tags))],
        "affiliations": lines("AD"),
        "keywords": lines("KW"),
        **shared.publication(venue, kind, first(tags, "AN"), doi, *links),
        **shared.year_and_date(year, _date(tags, year)),
        "source_ids": [first(tags, "AN"), without_key_suffix(first(tags, "ID"))],
        "doi": doi,
        "url": links,
        "pdf_url": shared.web_links(lines("L1")),
        "citations": shared.citations(" ".join(notes)),
    }


def _doi(tags: _Tags) -> str:
    """Return the DOI without the words around it, or else what stands in its place."""
    given = first(tags, "DO", "DI")
    if " " not in given and normalise_doi(given):
        return given
    words = (word for text in _lines(tags, "DO", "DI", "L3", "M3") for word in text.split())
    return next(filter(normalise_doi, words), given)


def _date(tags: _Tags, year: str) -> str:
    """Return the publication's date. Beside Y1, DA may be the day that a database added it."""
    primary, other = first(tags, "Y1"), first(tags, "DA")
    if not (primary and other):
        return other or primary
    whole, stated = parse_date(year), parse_date(primary)
    if not (whole and stated and stated.year == whole.year):
        return other
    exact = parse_date(shared.year_and_date(year, other)["date"])
    says_more = exact and (exact.iso or "").startswith(stated.iso or str(stated.year))
    return other if says_more else primary


def _author_tags(tags: _Tags) -> list[str]:
    """Return AU and A1 in the file's order, or only AU if both name the same people."""
    if "A1" not in tags or "AU" not in tags:
        return ["A1" if "A1" in tags else "AU"]

    def people(tag: str) -> list[tuple[str, str]]:
        names = (name.casefold().partition(",") for name in _lines(tags, tag))
        return [(family, given.strip()[:1]) for family, _, given in names]

    is_repeat = set(people("A1")) <= set(people("AU"))
    return ["AU"] if is_repeat else [tag for tag in tags if tag in ("A1", "AU")]


def _citation(tags: _Tags, notes: list[str], cited: list[str]) -> Fields:
    """Return the fields that a citation needs beyond authors, title, venue and date."""
    kind = first(tags, "TY").upper()
    key = without_key_suffix(first(tags, "ID"))
    # ID is most often a record number. A label that repeats it marks it as a key.
    is_key = resembles_key(key) or first(tags, "LB") == first(tags, "ID")
    pages = shared.pages(first(tags, "SP"), first(tags, "EP"))
    return {
        "volume": first(tags, "VL"),
        "issue": first(tags, "IS"),
        "pages": pages or shared.pages(first(tags, "C7")),
        "publisher": shared.publisher(first(tags, "PB", "PU")),
        "language": first(tags, "LA"),
        "editors": [_author(name) for name in _lines(tags, *_editor_tags(tags))],
        **shared.standard_numbers(tags.get("SN", ())),
        "pmid": _pmid(tags, notes),
        "cite_key": normalise_key(key) if is_key else None,
        "cite_type": source_type("ris", kind, first(tags, "M3")),
        "retracted": is_retracted(first(tags, "TI", "T1"), *_lines(tags, "M3", "PT"), *notes),
        "references": find_references("\n".join(cited)) if cited else [],
    }


def _editor_tags(tags: _Tags) -> list[str]:
    """Return the tag that holds the editors, if any. Which one that is depends on the type."""
    kind = first(tags, "TY").upper()
    # The others are a book's series editors, and a thesis's advisers.
    candidates = {"EDBOOK": "ED A3 AU A1", "BOOK": "ED A3 A2", "THES": "ED"}.get(kind, "ED A2")
    for tag in candidates.split():
        # Ovid lists all the authors that a paper cites in one A2.
        if tag in tags and all(name.count(",") < 3 for name in _lines(tags, tag)):
            return [tag]
    return []


def _pmid(tags: _Tags, notes: list[str]) -> str:
    database = " ".join(_lines(tags, "DB", "DP"))
    # Scopus writes it as C2, which is a year in a conference paper, and Embase as C5.
    candidates = ["C2"] * (first(tags, "TY") == "JOUR" or len(first(tags, "C2")) > 4)
    if "embase" in database.lower():
        candidates.append("C5")
    elif _PUBMED.search(database):
        candidates += ["AN", "C5"]
    numbers = (first(tags, tag) for tag in candidates)
    number = next((text for text in numbers if text.isdecimal() and len(text) < 10), "")
    return number or shared.pmid(*_lines(tags, "AN"), *notes, *_lines(tags, "UR", "L2"))


def _unused(tags: _Tags, fields: Fields, passed_on: Fields) -> _Tags:
    """Return the tags of which the paper takes nothing, or only a part."""
    texts = shared.given_texts(fields)
    taken = {*passed_on, *_editor_tags(tags), *_author_tags(tags)}
    taken |= {"TY"} if fields["cite_type"] else set()
    if fields["pages"] == f"{first(tags, 'SP')}-{first(tags, 'EP')}":
        texts |= {first(tags, "SP")}
        taken |= {"EP"} if len(tags.get("EP", ())) == 1 else set()
    if fields["date"].endswith(first(tags, "DA")):
        texts.add(first(tags, "DA"))

    def is_taken(tag: str, value: str) -> bool:
        if tag == "SN":
            return shared.is_only_standard_numbers(value)
        forms = ([value], [" ".join(value.split())], value.split("\n"))
        return tag in _MAY_BE_TAKEN and any(map(texts.issuperset, forms))

    return {
        tag: values
        for tag, values in tags.items()
        if not (tag in taken or all(is_taken(tag, value) for value in values))
    }


def _author(name: str) -> object:
    # A closing comma is EndNote's sign for a name that must stay whole.
    if name.endswith(","):
        return {"family": name[:-1].replace(",,", ",")}
    parts = [part.strip() for part in name.split(",") if part.strip()]
    return name if ";" in name or len(parts) < 2 else shared.person(parts)
