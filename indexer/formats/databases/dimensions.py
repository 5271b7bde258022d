"""Read Dimensions's CSV and Excel exports, in full or for bibliometric mapping."""

import re

from indexer.formats.base import Fields
from indexer.formats.columns import plain_key
from indexer.formats.databases.shared import (
    ExportRow,
    author,
    creator,
    export_dialect,
    parts,
    terms,
)
from indexer.formats.limits import MAX_AUTHORS
from indexer.formats.references.pubmed_shared import affiliation
from indexer.paper import CATEGORY_SEPARATOR

_ADDRESSES = ("Authors (Raw Affiliation)", "Authors Affiliations")
_ORGANISATIONS = (
    "Research Organizations - standardized",
    "Authors Affiliations - Name of Research organization",
)
_SUBJECTS = ("Fields of Research (ANZSRC 2020)", "FOR (ANZSRC) Categories")
_TYPES = ("Publication Type", "Document Type")
_DATES = ("Publication date", "Publication date (online)", "Publication date (print)")
_KINDS = {"proceeding": "conference", "monograph": "book"}
_NUMBERED = re.compile(r"(\d\d)(\d\d)? (.+)")


def _translate(row: ExportRow) -> Fields:
    row.keep(*_ADDRESSES, *_ORGANISATIONS, *_SUBJECTS, *_TYPES, "MeSH terms")
    names = parts(row.cleaned("Authors"))
    places = _addresses(row.cleaned(*_ADDRESSES), names)
    organisations = parts(row.first(*_ORGANISATIONS))
    return row.fields(
        authors=[
            creator(name) | {"affiliation": place}
            for name, place in zip(names, places, strict=True)
        ],
        affiliations=[] if any(places) else organisations,
        venue=row.first("Source title", "Source title/Anthology title", "Anthology title"),
        date=row.first(*_DATES),
        kind=[_KINDS.get(plain_key(kind), kind) for kind in row.all(*_TYPES)],
        keywords=terms(*row.all("Keywords", "MeSH terms")),
        categories=_subjects(row.first(*_SUBJECTS)),
        editors=[author(name) for name in parts(row.cleaned("Book editors"))],
        source_ids=row.ids("dimensions", "Publication ID"),
        url=row.all("Dimensions URL", "Source Linkout"),
    )


def _addresses(text: str, names: list[str]) -> list[str]:
    """Return each author's part of "Venn, Orla (Moss Lab; Fern Lab); Quill, Tam ()"."""
    if len(names) > MAX_AUTHORS:
        return [""] * len(names)
    text = f"; {text}"
    places, end = [], len(text)
    # An address may hold any bracket or semicolon, so only the next name shows where it ends.
    for name in reversed(names):
        start = text.rfind(f"; {name}", 0, end)
        own = text[start + len(f"; {name}") : end].strip("; ") if start >= 0 else ""
        places.append(affiliation(parts(own[1:-1])) if own[:1] + own[-1:] == "()" else "")
        end = start if start >= 0 else end
    return places[::-1]


def _subjects(text: str) -> list[str]:
    """Put "3108 Plant Biology" under "31 Biological Sciences", and leave out the numbers."""
    found = [_NUMBERED.fullmatch(subject) or subject for subject in parts(text)]
    divisions = {it[1]: it[3] for it in found if not isinstance(it, str) and not it[2]}
    divided = {it[1] for it in found if not isinstance(it, str) and it[2]}
    paths = []
    for subject in found:
        if isinstance(subject, str):
            paths.append(subject)
        elif subject[2] and subject[1] in divisions:
            paths.append(divisions[subject[1]] + CATEGORY_SEPARATOR + subject[3])
        elif subject[2] or subject[1] not in divided:
            paths.append(subject[3])
    return paths


DIALECT = export_dialect(_translate, "Publication ID, Title, PubYear", "Title, Dimensions URL")
