"""The identifiers under which a paper stands among the `references` of others."""

from collections.abc import Iterator

from indexer.paper import Paper
from indexer.text.identifiers import doi_key

CITED_AS = "cited_as"
# The sources whose references name a work by the source's own id.
_CITED_SOURCES = ("openalex:", "s2:")


def citation_keys(paper: Paper) -> Iterator[tuple[str, str]]:
    """Yield each identifier, after the field that it comes from."""
    if paper.doi:
        yield "doi", f"doi:{doi_key(paper.doi)}"
    if paper.arxiv_id:
        yield "arxiv_id", f"arxiv:{paper.arxiv_id}"
    if paper.pmid:
        yield "pmid", f"pmid:{paper.pmid}"
    yield from (("source_ids", id) for id in paper.source_ids if id.startswith(_CITED_SOURCES))
