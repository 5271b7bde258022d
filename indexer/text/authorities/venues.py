"""Give the wordings of one venue one name, whatever their edition, year, place or capitals."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from indexer.text.authorities.places import place_key
from indexer.text.authorities.spellings import NAME_LENGTH, best_spelling, is_acronym
from indexer.text.authorities.venue_series import Series
from indexer.text.authorities.venue_titles import Wording, content_words
from indexer.text.authorities.venue_wording import wording
from indexer.union_find import component_roots


def _literal_key(text: str) -> str:
    return place_key(text) or text


class Venues:
    """The venues of one collection.

    `counts` has each distinct wording with its number of papers. `aliases` has the host's names
    with their other spellings, and outranks every rule.
    """

    def __init__(
        self, counts: Mapping[str, int], aliases: Mapping[str, Sequence[str]] = MappingProxyType({})
    ) -> None:
        wordings = {text: wording(text) for text in sorted(counts)}
        self._series = Series(wordings.values())
        wordings = {text: self._series.without_number(found) for text, found in wordings.items()}
        self._qualifiers: defaultdict[str, set[str]] = defaultdict(set)
        stating: defaultdict[str, list[Wording]] = defaultdict(list)
        for found in wordings.values():
            if found.qualifier:
                self._qualifiers[found.key].add(found.qualifier)
            if found.acronym:
                stating[found.acronym].append(found)
        # A word is taken for an acronym only where the collection writes it as one.
        words = {found.key for found in wordings.values() if len(found.words) == 1}
        words -= {w.key for text, w in wordings.items() if is_acronym(w.core) or text != w.core}
        same: list[list[str]] = []
        self._stated: dict[str, frozenset[str]] = {}
        for acronym, venues in sorted(stating.items()):
            contents = sorted(set(map(content_words, venues)), key=len)
            if all(_same_venue(contents[0], other) for other in contents[1:]):
                self._stated[acronym] = contents[0]
                same.append([found.key for found in venues] + [acronym] * (acronym not in words))
        self._roots = component_roots(same)
        groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text, found in wordings.items():
            groups[self._group(found)][text] = max(counts[text], 1)
        self._names = {group: _name(spellings, wordings) for group, spellings in groups.items()}
        self._add_aliases(aliases)

    def of(self, text: str) -> dict[str, str]:
        """Return the venue's name, with the text as its spelling."""
        found = self._wording(text)
        group = self._group(found)
        name = self._alias_of_text.get(_literal_key(text)) if self._alias_of_text else None
        name = name or self._alias_of_key.get(self._key(found)) or self._names.get(group)
        return {(name or text)[:NAME_LENGTH] or "?": text}

    def _wording(self, text: str) -> Wording:
        return self._series.without_number(wording(text))

    def _add_aliases(self, aliases: Mapping[str, Sequence[str]]) -> None:
        names = sorted(name for name in aliases if name.strip())
        pairs = [(text, name) for name in names for text in aliases[name]]
        pairs += [(name, name) for name in names]
        self._alias_of_text = {_literal_key(text): name for text, name in pairs}
        # An alias for one edition, such as "MOSS 2021", leaves the other editions alone.
        general = [
            (found, name) for text, name in pairs if _is_plain(text, found := self._wording(text))
        ]
        self._alias_of_key = {self._key(found): name for found, name in general}
        self._names |= {self._group(found): name for found, name in general}

    def _key(self, found: Wording) -> str:
        """Return the wording's key, with its town if that tells two journals apart."""
        if found.qualifier and self._qualifiers.get(found.key, set()) - {found.qualifier}:
            return f"{found.key} {found.qualifier}"
        return found.key

    def _group(self, found: Wording) -> str:
        stated = self._stated.get(found.acronym)
        if found.key not in self._roots and stated and _same_venue(stated, content_words(found)):
            return self._root(found.acronym)
        return self._root(self._key(found))

    def _root(self, key: str) -> str:
        return self._roots.get(key, key)


def _same_venue(a: frozenset[str], b: frozenset[str]) -> bool:
    """Say whether two names with one acronym differ by no more than an added word."""
    return len(a ^ b) <= 1


def _is_plain(text: str, found: Wording) -> bool:
    bare = place_key(text.lower().removeprefix("the ").removeprefix("proceedings of the "))
    return bare in (place_key(found.core), place_key(found.core) + found.acronym) or not bare


def _name(spellings: Counter[str], wordings: Mapping[str, Wording]) -> str:
    """Prefer a wording that names no edition; make one only if the editions differ."""
    bare = {t: n for t, n in spellings.items() if wordings[t].core == t}
    plain = bare or {
        t: n for t, n in spellings.items() if _is_plain(t, wordings[t]) and not t.isupper()
    }
    if plain or len(set(map(_literal_key, spellings))) == 1:
        return best_spelling(plain or spellings)
    cores: Counter[str] = Counter()
    for text, count in spellings.items():
        cores[wordings[text].core] += count
    return best_spelling(cores)
