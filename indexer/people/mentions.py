"""One author's name on one paper, with what the paper tells about them."""

import msgspec

from indexer.paper import FILE_ID, Paper, category_lineage

# Bounds what a paper of thousands of authors costs.
_MAX_COAUTHORS = 24
_MAX_INSTITUTIONS = 24


class Mention(msgspec.Struct, frozen=True, array_like=True, gc=False):
    paper: str
    position: int
    name: str
    coauthors: tuple[str, ...] = ()
    orcid: str | None = None
    source_id: str | None = None
    affiliation: str | None = None
    # The paper's institutions, where the source did not say whose they are.
    institutions: tuple[str, ...] = ()
    venue: str | None = None
    year: int | None = None
    areas: tuple[str, ...] = ()
    # A manual correction: equal pins are one person and different pins two, whatever else says.
    pin: str | None = None


class Cluster(msgspec.Struct, frozen=True):
    """The mentions of one person."""

    mentions: tuple[Mention, ...]
    may_be_several: bool = False


def has_id(mention: Mention) -> bool:
    return bool(mention.pin or mention.orcid or mention.source_id)


def has_file_id(mention: Mention) -> bool:
    """Return whether a file gave the id without naming its source, so that others may reuse it."""
    return (mention.source_id or "").startswith(FILE_ID)


def mentions_of(paper: Paper) -> list[Mention]:
    assert paper.id
    names = tuple(author.name for author in paper.authors)
    areas = tuple(dict.fromkeys(next(category_lineage(path)) for path in paper.categories))[:3]
    # Part of a list may lack the author's own, which would count against them being one person.
    institutions = paper.affiliations if len(paper.affiliations) <= _MAX_INSTITUTIONS else ()
    return [
        Mention(
            paper.id,
            position,
            author.name,
            _coauthors(names, position),
            author.orcid,
            author.source_id,
            author.affiliation,
            institutions,
            paper.venue,
            paper.year,
            areas,
        )
        for position, author in enumerate(paper.authors)
    ]


def _coauthors(names: tuple[str, ...], position: int) -> tuple[str, ...]:
    if len(names) <= _MAX_COAUTHORS:
        return names[:position] + names[position + 1 :]
    first = max(0, min(position - _MAX_COAUTHORS // 2, len(names) - _MAX_COAUTHORS - 1))
    return names[first:position] + names[position + 1 : first + _MAX_COAUTHORS + 1]
