"""The recommendations under a reading list, with their links."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from indexer.search.request import MAX_EXAMPLES, SearchRequest
from indexer.search.results import Hit
from webapp.links import SiteLinks, StateLinks

# Proxies allow a request's first line 8 KB.
_MAX_ADDRESS_LENGTH = 8000


def list_request(
    ids: Sequence[str], dismissed: Sequence[str], inferred: bool = True
) -> SearchRequest:
    """Return the search for papers like those of a list. Both lists have their newest first."""
    return SearchRequest(
        like=tuple(ids[:MAX_EXAMPLES]),
        not_like=tuple(dismissed[:MAX_EXAMPLES]),
        left_out=(*ids[MAX_EXAMPLES:], *dismissed[MAX_EXAMPLES:]),
        inferred=inferred,
    )


@dataclass(frozen=True)
class Recommendations:
    hits: tuple[Hit, ...]
    site: SiteLinks
    ids: Sequence[str]
    dismissed: Sequence[str]

    @property
    def search(self) -> str:
        state = list_request(self.ids, self.dismissed, self.site.inferred)
        return StateLinks(f"{self.site.root}/search", state).to(state)

    @property
    def feed(self) -> str:
        return self.site.feed(list_request(self.ids, self.dismissed, self.site.inferred))

    @property
    def json(self) -> str:
        return f"{self.site.root}/api/list?{self._query(self.dismissed)}&recommended=1"

    def without(self, dismissed: Sequence[str]) -> str | None:
        """Return the list's address with these papers dismissed, unless it would be too long."""
        address = self.site.page(f"/list?{self._query(dismissed)}")
        return f"{address}#recommended" if len(address) <= _MAX_ADDRESS_LENGTH else None

    def _query(self, dismissed: Sequence[str]) -> str:
        pairs = [("ids", ",".join(self.ids)), *(("not_like", id) for id in dismissed)]
        return urlencode(pairs, safe=",")
