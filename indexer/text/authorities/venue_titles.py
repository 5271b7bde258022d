"""A venue's title as it is compared, whether it is that of an event or of a journal."""

import re
from typing import NamedTuple

from indexer.text.folding import folded_words


class Wording(NamedTuple):
    # What every edition's wording has in common, as this text writes it.
    core: str
    words: tuple[str, ...]
    # The key of the acronym that the text gives for this very venue.
    acronym: str = ""
    # The town that a catalogue adds to a journal's title: "Lancet (London, England)".
    qualifier: str = ""

    @property
    def key(self) -> str:
        return "".join(self.words)


EVENT = re.compile(
    r"(?i)\b(?:conferences?|conf|symposium|symp|workshops?|meeting|congress|colloquium|convention"
    r"|summit|findings|konferenz|conférence|conferencia|congreso|congresso|congrès|\w{0,12}tagung"
    r"|general assembly|\w{0,16}kongress|colloque|journées|convegno|simp[oó]sio|jornadas)\b"
)
YEAR = re.compile(
    r"(?<![\d.])(?<!ISO )[-'’]?(?:19[5-9]|20[0-4])\d(?:[-/](?:20)?\d\d)?(?!\d|\.\d)"
    r"|(?<=[A-Za-z]) ?['’]\d\d\b|(?<=[A-Z]{3})-[0-2]\d\b"
)
VOLUME = re.compile(
    r"(?i)\b(?:vols?|volumes?|v(?=\. ))\b\.? ?(?:\d+|[IVX]+)\b(?:(?: and |-)(?:\d+|[IVX]+)\b)?"
)
# A lone V or X is a letter, as in "Physical Review X".
_NUMBER = re.compile(r" ([1-9]\d{0,2}|I|[IVX]{2,7}|XL[IVX]{0,4})$")
# A number after these words says which part is meant, not which edition.
_NUMBERED_PART = re.compile(
    r"(?i)(?:\b(?:part|pt|section|sect|series|serie|ser|reihe|teil|track|task|session|group|tc|wg"
    r"|division|region|phase|type|war|iso|covid|and|of)\.?|\d|[,:;&(–-]|[,:] \w+)$"
)
_SPONSORS = frozenset({"ieee", "acm", "cvf", "rsj", "ifip", "siam"})
_FILLERS = frozenset({"the", "and"})
# One series is "Workshop on" in one year and "Annual Workshop in" in the next.
EVENT_FILLERS = frozenset({"annual", "on", "in", "of", "for"})


def title_words(text: str) -> tuple[str, ...]:
    text = text.replace("++", " plusplus ")
    return tuple(word for word in folded_words(text) if word not in _FILLERS)


def titled(core: str, acronym: str = "") -> Wording:
    """Return the wording of a title that names no edition."""
    fillers = EVENT_FILLERS if EVENT.search(core) else ()
    return Wording(core, tuple(word for word in title_words(core) if word not in fillers), acronym)


def split_number(text: str) -> tuple[str, str]:
    """Return the title, and the number at its end if that may be an edition or a volume."""
    found = _NUMBER.search(text)
    if not found or _NUMBERED_PART.search(title := text[: found.start()]) or not title_words(title):
        return text, ""
    return title, found[1]


def tidy(text: str) -> str:
    text = re.sub(r"\( ?\)", "", " ".join(text.split())).strip(" ,;:.-–—/")
    text = re.sub(r"(?i)^the ", "", text.replace(" ,", ",").replace(" :", ":"))
    return text + ")" * (text.count("(") - text.count(")"))


def content_words(found: Wording) -> frozenset[str]:
    """Return the words that tell a venue from another with the same acronym."""
    return frozenset(found.words) - _SPONSORS - EVENT_FILLERS - {"international", "int"}
