"""Take the edition, year, place, dates and volume out of a venue's wording.

Journals are read here, and conferences and workshops in `venue_events.py`.
"""

import re
from functools import lru_cache

from indexer.text.authorities.places import place_key
from indexer.text.authorities.spellings import NAME_LENGTH, abbreviates, is_acronym
from indexer.text.authorities.venue_events import (
    CJK_EVENT,
    cjk_event_wording,
    event_wording,
    is_event,
)
from indexer.text.authorities.venue_places import is_place
from indexer.text.authorities.venue_titles import (
    EVENT,
    VOLUME,
    YEAR,
    Wording,
    tidy,
    title_words,
)
from indexer.text.folding import folded_words

_YEAR_AT_AN_END = re.compile(
    rf"^(?:{YEAR.pattern}) |(?<!\bin)(?<!\bof)[ ,(]*(?:{YEAR.pattern})\)?$"
)
# DBLP's "ECCV (12)", and what Google Scholar puts after a title.
_LOCATOR = re.compile(
    r"(?<=[A-Z]{2}) \(\d{1,2}\)$|,? \(?pp\. ?\d+ ?[-–]+ ?\d+\)?$"
    r"|(?i:(?<=preprint) arxiv: ?\S+$|(?<=corr),? abs/\S+$)"
)
_MEDIUM = re.compile(r"(?i) \((?:online|print|internet|electronic)\)$")
_OFFICIAL = re.compile(r"(?i) ?: (?:the |an )?official (?:journal|publication|organ) .*")
_QUALIFIER = re.compile(r" \(([^()]+)\)$")


def _journal_wording(text: str) -> Wording:
    core = _OFFICIAL.sub("", _MEDIUM.sub("", text))
    core = _YEAR_AT_AN_END.sub("", tidy(VOLUME.sub("", core)))
    qualifier = acronym = ""
    if found := _QUALIFIER.search(core):
        notes = [each.strip() for each in re.split("[,:]", found[1])]
        if any(is_place(each) or YEAR.fullmatch(each) for each in notes):
            core, qualifier = core[: found.start()], place_key(notes[0])
    if found := re.search(r" ?(?:\((\S+)\)|[:,] (\S+))$", core):
        letters, name = found[1] or found[2], core[: found.start()]
        if is_acronym(letters) and abbreviates(place_key(letters), folded_words(name)):
            core, acronym = name, place_key(letters)
    return Wording(tidy(core), title_words(core), acronym, qualifier)


@lru_cache(maxsize=1 << 16)
def wording(text: str) -> Wording:
    text = " ".join(text[:NAME_LENGTH].split()) or text
    if len(text) > 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    title = _LOCATOR.sub("", text)
    if not title.isascii() and CJK_EVENT.search(title):
        found = cjk_event_wording(title)
    else:
        found = event_wording(title) if is_event(title) else _journal_wording(title)
    # "2021" and "First Conference" have nothing else to go by.
    if not found.words or EVENT.fullmatch(found.core) or CJK_EVENT.fullmatch(found.core):
        return Wording(text, title_words(text) or (text,))
    return found
