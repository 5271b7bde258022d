"""Tell from a collection whether the number that ends a title counts its editions."""

import re
from collections import defaultdict
from collections.abc import Iterable

from indexer.text.authorities.venue_titles import Wording, split_number, titled

# Journals are divided into so few sections: "Perkin Transactions 2", "Journal de Physique IV".
_SECTIONS = re.compile("[1-4]|I{1,3}|IV")
_JOURNAL = re.compile(r"(?i)\b(?:journal|transactions|trans\b|j\.)")


class Series:
    """The titles that a collection has with several numbers, or with and without one."""

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self._numbers: defaultdict[str, set[str]] = defaultdict(set)
        self._keys: set[str] = set()
        for found in wordings:
            self._keys.add(found.key)
            title, number = split_number(found.core)
            if number and not _SECTIONS.fullmatch(number):
                self._numbers[titled(title).key].add(number)

    def without_number(self, found: Wording) -> Wording:
        title, number = split_number(found.core)
        if not number:
            return found
        series = titled(title, found.acronym)
        numbers = self._numbers.get(series.key, set())
        if _SECTIONS.fullmatch(number):
            counted = len(numbers) > 1 and not _JOURNAL.search(title)
        else:
            # One word is too little: "Agenda 21" is no edition of "Agenda".
            counted = bool(numbers - {number}) or (series.key in self._keys and " " in title)
        return series._replace(qualifier=found.qualifier) if counted else found
