"""Decide whether two names can be one person's."""

from functools import lru_cache

from indexer.text.names.parsing import Name, without_umlaut_e

# Equal for names that differ only in accents, capitals, hyphens and spaces.
Form = tuple[str, str, bool, bool]

_MIN_NICKNAME_LENGTH = 3
_NICKNAMES = {
    "andy": "andrew",
    "dave": "david",
    "jim": "james",
    "joe": "joseph",
    "matt": "matthew",
    "mike": "michael",
    "nick": "nicholas",
    "nikos": "nikolaos",
    "rob": "robert",
    "sam": "samuel",
    "steve": "steven",
    "tom": "thomas",
}


@lru_cache(maxsize=65536)
def form_of(name: Name) -> Form:
    given = "".join(name.given)
    abbreviated = name.is_abbreviated
    # Korean Haerim is not Harim.
    if not abbreviated and not name.is_east_asian:
        given = without_umlaut_e(given)
    return given, without_umlaut_e(name.family), abbreviated, name.turned


def stem_of(name: Name) -> str:
    """Return the stem that compatible names share, unless one begins with an initial."""
    if not name.given:
        return ""
    first = name.given[0]
    if name.is_east_asian:
        return first
    return without_umlaut_e(_NICKNAMES.get(first, first))[:_MIN_NICKNAME_LENGTH]


def begins_with_initial(name: Name) -> bool:
    return bool(name.given) and len(name.given[0]) == 1


def comparable(one: Name, other: Name) -> bool:
    """Return False for names that only an id or a pin could join, as around a marriage."""
    first, second = form_of(one), form_of(other)
    return first[1] == second[1] and first[0][:1] == second[0][:1]


@lru_cache(maxsize=65536)
def compatible(one: Name, other: Name) -> bool:
    """Return whether the names agree, in any order, but for shortened or omitted parts."""
    if form_of(one)[:3] == form_of(other)[:3]:
        return True
    if not comparable(one, other):
        return False
    fewer, more = sorted((one.given, other.given), key=len)
    if one.is_east_asian:
        return _syllables_agree(fewer, more)
    # Ali Akbar is not short for Alireza.
    stands_alone = all(len(word) == 1 for word in (*fewer[1:], *more[1:]))
    if not (_abbreviates(fewer[0], more[0]) or (stands_alone and _is_nickname(fewer[0], more[0]))):
        return False
    rest = iter(more[1:])
    return all(any(_abbreviates(word, each) for each in rest) for word in fewer[1:])


def _syllables_agree(fewer: tuple[str, ...], more: tuple[str, ...]) -> bool:
    """Compare by syllable: X.-M. is short for Xiao-Ming and Xiaoming, but Xiao is not."""
    for one, other in zip(fewer, more, strict=False):
        if one != other and one != other[0] and one[0] != other:
            return False
    if len(fewer[0]) == 1 or len(fewer) == len(more):
        return True
    return all(len(word) == 1 for word in more[len(fewer) :])


def _abbreviates(one: str, other: str) -> bool:
    if 1 in (len(one), len(other)):
        return one[0] == other[0]
    return without_umlaut_e(one) == without_umlaut_e(other)


def _is_nickname(one: str, other: str) -> bool:
    """Match nicknames: Chris is Christopher, but Daniel is not Daniela, nor Paul Pauline."""
    short, long = sorted((one, other), key=len)
    is_clipped = _MIN_NICKNAME_LENGTH <= len(short) < len(long) - 3 and long.startswith(short)
    return is_clipped or _NICKNAMES.get(short) == long
