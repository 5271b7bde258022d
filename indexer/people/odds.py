"""Weigh whether two groups of papers under one name are one person's.

All weights are natural logarithms of odds, so they add up, and a sum above 0 means "likely".
`benchmarks/people.py` measures their effect.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from indexer.people.compatibility import form_of
from indexer.people.evidence import coauthor_key, years_apart
from indexer.people.mentions import Mention
from indexer.people.workplaces import Workplaces
from indexer.text.names.parsing import Name, parse_name
from indexer.text.names.rarity import rarity

# For the commonest name, if the collection has no similar one.
_COMMONEST_NAME = -0.8
_COMMONEST_COAUTHOR = 3.0
_OTHER_AREA = -0.5
_PER_YEAR_APART = -0.15
# These multiply the logarithm of a count.
_PER_SIMILAR_NAME = -0.45
_PER_PAPER = 0.4
_PER_MISSING_COAUTHOR = 0.5
# These are factors: how much more often this is so for one person than for two namesakes.
_SAME_WORKPLACE = 40
_OTHER_WORKPLACE = 0.1
_OTHER_VENUE = 0.4
# A block with more different given names is crowded, and a large one already with fewer.
MAX_UNCROWDED_NAMES = 40
_LARGE_BLOCK, _MAX_UNCROWDED_NAMES_IF_LARGE = 100, 6
# The factors between the values to which a crowded block's counts are rounded.
_TOTAL_STEP, _VENUE_STEP = 1.25, 2.0


class Population:
    """How many of a block's mentions have each given name and each venue.

    In a crowded block the counts are rounded before use. One more paper then seldom changes the
    odds for anybody else, who therefore need not be read and compared again.
    """

    def __init__(self, mentions: Sequence[Mention] = ()) -> None:
        self._mentions = mentions

    @classmethod
    def of_counts(cls, names: dict[str, int], venues: dict[str, int]) -> "Population":
        population = cls()
        population.names, population.venues = Counter(names), Counter(venues)
        return population

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(given_name(mention.name) for mention in self._mentions)

    @cached_property
    def venues(self) -> Counter[str]:
        return Counter(mention.venue for mention in self._mentions if mention.venue)

    @cached_property
    def is_crowded(self) -> bool:
        size = len(self._mentions) or self.names.total()
        most = _MAX_UNCROWDED_NAMES_IF_LARGE if size > _LARGE_BLOCK else MAX_UNCROWDED_NAMES
        return size > most and len(self.names) > most

    def prior_odds(self, name: Name) -> float:
        """Return the log odds that two papers with only this name in common have one author."""
        return _COMMONEST_NAME + rarity(name) + _PER_SIMILAR_NAME * math.log(self._name_count)

    @cached_property
    def venue_shares(self) -> dict[str, float]:
        return {
            venue: min(1, self._rounded(count, _VENUE_STEP) / self._venue_total)
            for venue, count in self.venues.items()
        }

    def changed(self, names: Counter[str], venues: Counter[str]) -> "Population":
        """Return the population with these counts added, of which some may be negative."""
        return Population.of_counts(self.names + names, self.venues + venues)

    def is_same_size(self, other: "Population") -> bool:
        """Return whether both give the same odds, but for the shares of single venues."""
        mine, theirs = ((it.is_crowded, it._name_count, it._venue_total) for it in (self, other))
        return mine == theirs

    @cached_property
    def _name_count(self) -> float:
        return self._rounded(len(self.names) or 1, _TOTAL_STEP)

    @cached_property
    def _venue_total(self) -> float:
        return self._rounded(self.venues.total() or 1, _TOTAL_STEP)

    def _rounded(self, count: int, step: float) -> float:
        return step ** round(math.log(count, step)) if self.is_crowded else count


def given_name(text: str) -> str:
    """Return the given names in the form that all their spellings share."""
    return form_of(parse_name(text))[0]


@lru_cache(maxsize=1 << 18)
def coauthor_evidence(name: str) -> tuple[str, float]:
    """Return a co-author's key, and the weight of sharing them. Anybody may know a Wei Wang."""
    return coauthor_key(name), _COMMONEST_COAUTHOR + rarity(parse_name(name))


class Background:
    """With whom, where, when and on what a group of mentions published."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self.coauthors: dict[str, float] = {}
        self.workplaces = Workplaces()
        self._papers = 0
        self._years: set[int] = set()
        self._venues: dict[str, int] = {}
        self._areas: set[str] = set()
        self.add(mentions)

    def add(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            self._papers += 1
            self.coauthors.update(map(coauthor_evidence, mention.coauthors))
            if mention.year:
                self._years.add(mention.year)
            if mention.venue:
                self._venues[mention.venue] = self._venues.get(mention.venue, 0) + 1
            self._areas.update(mention.areas)
            if mention.affiliation or mention.institutions:
                self.workplaces.add(mention)

    def evidence(self, smaller: "Background", population: Population) -> float:
        """Return the weight of all but the name, for or against being one person."""
        apart = years_apart(self._years, smaller._years)
        # Whoever has written much is likely to have written one more, but less so a whole
        # series with other co-authors.
        weight = _PER_PAPER * math.log(self._papers / math.sqrt(min(smaller._papers, 3)))
        weight += _PER_YEAR_APART * apart
        weight += self._of_coauthors(smaller)
        if self._venues and smaller._venues:
            weight += self._of_venues(smaller, population)
        if self._areas and smaller._areas and self._areas.isdisjoint(smaller._areas):
            weight += _OTHER_AREA
        if self.workplaces.chances and smaller.workplaces.chances:
            # People move, so another workplace says less with every year.
            other = min(1, _OTHER_WORKPLACE * (1 + apart))
            same = self.workplaces.chance_of_same(smaller.workplaces)
            weight += math.log(other + _SAME_WORKPLACE * same)
        return weight

    def _of_coauthors(self, other: "Background") -> float:
        mine, theirs = self.coauthors, other.coauthors
        if shared := mine.keys() & theirs.keys():
            return math.fsum(mine[key] for key in shared)
        # Papers with few authors have little chance of sharing one.
        return _PER_MISSING_COAUTHOR * math.log(4 / (1 + min(len(mine), len(theirs), 3)))

    def _of_venues(self, other: "Background", population: Population) -> float:
        """Weigh shared venues by how few of the similar names publish there."""
        fit = 0.0
        for venue, papers in other._venues.items():
            if venue in self._venues:
                fit += papers * self._venues[venue] / population.venue_shares.get(venue, 1)
        return math.log(_OTHER_VENUE + (1 - _OTHER_VENUE) * fit / (self._papers * other._papers))
