"""Evidence for and against two groups of mentions being one person."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from indexer.people.mentions import Mention
from indexer.text.folding import folded_words
from indexer.text.names.parsing import block_key, name_key, parse_name

_GENERIC_WORDS = frozenset(
    {"and", "at", "college", "de", "department", "for", "inc", "institute", "lab", "of", "research"}
    | {"school", "science", "technology", "the", "univ", "university"}
)
_MAX_GAP_YEARS = 12
_NEARBY_YEARS = 10


def evidence_keys(mention: Mention) -> list[str]:
    """Return keys for the co-authors and affiliation, which one person's papers would share."""
    found = list(map(coauthor_key, mention.coauthors))
    if mention.affiliation:
        found.append(institution_key(mention.affiliation))
    elif len(mention.institutions) == 1:
        found.append(institution_key(mention.institutions[0]))
    return found


@lru_cache(maxsize=65536)
def institution_key(institution: str) -> str:
    return "@" + (" ".join(folded_words(institution)) or institution)


@lru_cache(maxsize=1 << 18)
def coauthor_key(name: str) -> str:
    # T. Quill is very likely Tomas Quill; Yi Wang is not Yan Wang.
    return name_key(name) if parse_name(name).is_east_asian else block_key(name)


def years_apart(one: set[int], other: set[int]) -> int:
    """Return the gap between two periods, which is 0 if they overlap or one is unknown."""
    if not one or not other:
        return 0
    return max(0, min(one) - max(other), min(other) - max(one))


@dataclass(slots=True)
class Career:
    """Where and when a group published."""

    years: set[int]
    venues: set[str]
    areas: set[str]
    # The distinctive words of the author's own affiliations, by year.
    workplaces: dict[int | None, set[str]]

    def extend(self, other: "Career") -> None:
        self.years |= other.years
        self.venues |= other.venues
        self.areas |= other.areas
        for year, words in other.workplaces.items():
            self.workplaces.setdefault(year, set()).update(words)

    def contradicts(self, other: "Career") -> bool:
        """Return whether years far apart, or unrelated institutions, show two people."""
        if years_apart(self.years, other.years) > _MAX_GAP_YEARS:
            return True
        # The institutions must be unrelated in every year in which both name one.
        years = self.workplaces.keys() & other.workplaces.keys()
        return bool(years) and all(
            self.workplaces[year].isdisjoint(other.workplaces[year]) for year in years
        )

    def overlaps(self, other: "Career") -> bool:
        """Return whether they share a venue and a period, and differ in no area or place."""
        return (
            bool(self.years and other.years and self.venues & other.venues)
            and years_apart(self.years, other.years) <= _NEARBY_YEARS
            and not (self.areas and other.areas and self.areas.isdisjoint(other.areas))
            and not self.contradicts(other)
        )


def career_of(mentions: Iterable[Mention]) -> Career:
    career = Career(set(), set(), set(), {})
    for mention in mentions:
        if mention.year:
            career.years.add(mention.year)
        if mention.venue:
            career.venues.add(mention.venue)
        career.areas.update(mention.areas)
        if mention.affiliation and (words := _distinctive_words(mention.affiliation)):
            career.workplaces.setdefault(mention.year, set()).update(words)
    return career


@lru_cache(maxsize=65536)
def _distinctive_words(affiliation: str) -> frozenset[str]:
    """Return an affiliation's distinctive words and acronym, so MIT matches its full name."""
    words = folded_words(affiliation)
    acronym = "".join(word[0] for word in words if word not in ("of", "and", "the", "at"))
    return frozenset([*words, acronym] if len(acronym) > 2 else words) - _GENERIC_WORDS
