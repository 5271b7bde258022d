"""Read Zotero's CSV export."""

import re

from indexer.formats.base import Fields, NotAPaperError
from indexer.formats.databases.shared import (
    ExportRow,
    creator,
    export_dialect,
    parts,
    terms,
)

# Zotero keeps here what an item's type has no field for.
_EXTRA_DOI = re.compile(r"\bDOI: ?(10\.\S+)")
_EXTRA_ARXIV = re.compile(r"\barXiv: ?([\w./-]+\d)", re.I)
_EXTRA_PMID = re.compile(r"\bPMID: ?(\d+)")
_EXTRA_KEY = re.compile(r"\bCitation Key: ?(\S+)", re.I)


def _translate(row: ExportRow) -> Fields:
    row.keep("Extra", "Manual Tags", "Automatic Tags", "Link Attachments")
    kind = row.cleaned("Item Type")
    if kind in ("note", "attachment", "annotation"):
        raise NotAPaperError(f"the item is a Zotero {kind}")
    extra = row.first("Extra")
    pmids = _EXTRA_PMID.findall(extra)
    return row.fields(
        **{"Item Type": kind},
        source_ids=row.ids("zotero", "Key") + [f"pmid:{n}" for n in pmids],
        authors=[creator(name) for name in parts(row.cleaned("Author"))],
        venue=row.first("Publication Title", "Conference Name"),
        doi=row.all("DOI") or _EXTRA_DOI.findall(extra),
        arxiv_id=_EXTRA_ARXIV.findall(extra),
        keywords=terms(*row.all("Manual Tags", "Automatic Tags")),
        other_urls=[link for link in parts(row.first("Link Attachments")) if link[:4] == "http"],
        editors=[creator(name) for name in parts(row.cleaned("Editor"))],
        pmid=pmids,
        cite_key=row.all("Citation Key") or _EXTRA_KEY.findall(extra),
    )


DIALECT = export_dialect(_translate, "Item Type, Publication Title, Abstract Note")
