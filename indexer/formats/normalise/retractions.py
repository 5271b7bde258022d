"""Decide whether a record is of a retracted paper, from its flag, its types and its title."""

import re
from collections.abc import Sequence

_RETRACTED_TITLE = re.compile(r"^\W?retracted(?: article| chapter)?[:\]]|\(retracted article", re.I)
_ITEM = r"(?:^|[;,\n] ?|Type: ?)"
_RETRACTED_TYPE = re.compile(rf"{_ITEM}retracted(?: publication)?(?:$|[;,.\n])", re.I)
_RETRACTED = re.compile(
    rf"{_ITEM}retracted(?: publication| article)?(?:$|[;,.:\n])|\bretraction in:", re.I
)
_NOTICE = re.compile(
    rf"{_ITEM}(?:retraction(?: of publication| notice)?|erratum)(?:$|[;,.\n])|\bretraction of:",
    re.I,
)
# No publisher titles a notice like this, whereas some do call one "Retracted: …".
_MARKED_TITLE = re.compile(r"^RETRACTED(?: ARTICLE| CHAPTER)? ?[:—–]|(?i:\[retracted\])")
_NOTICE_TITLE = re.compile(
    r"^\W?retraction(?:(?: to)?:| note\b| notice\b| statement\b)|\(retraction of ", re.I
)


def is_retracted(title: str, *states: str) -> bool:
    """Return whether a title, type or note marks the work itself, not a notice about another."""
    if "retract" not in " ".join((title, *states)).lower():
        return False
    # Some publishers title the notice "Retracted: …" as well.
    if _NOTICE_TITLE.search(title) or any(map(_NOTICE.search, states)):
        return any(map(_RETRACTED_TYPE.search, states))
    return bool(_RETRACTED_TITLE.search(title)) or any(map(_RETRACTED.search, states))


def is_retracted_paper(flag: bool | None, title: str, types: Sequence[str]) -> bool:
    """Decide for a whole record. `flag` is what its source says, or None if it says nothing."""
    if not flag and "retracted" not in f"{title} {types}".lower():
        return False
    # OpenAlex flags notices too.
    if _NOTICE_TITLE.search(title):
        return False
    return bool(flag or _MARKED_TITLE.search(title)) or (
        flag is None and is_retracted(title, *types)
    )
