"""Take the edition, year, place and dates out of the wording of a conference or workshop."""

import re

from indexer.text.authorities.places import place_key
from indexer.text.authorities.spellings import abbreviates, is_acronym
from indexer.text.authorities.venue_places import is_area, is_date, is_place, is_town
from indexer.text.authorities.venue_titles import (
    EVENT,
    EVENT_FILLERS,
    VOLUME,
    YEAR,
    Wording,
    split_number,
    tidy,
    title_words,
    titled,
)
from indexer.text.folding import folded_words

# These words make another venue than the conference that they go with.
_TRACKS = frozenset(
    folded_words(
        "workshop workshops findings companion adjunct demonstrations demos demo tutorial "
        "tutorials abstracts posters industry student doctoral supplement track tracks datasets"
    )
)
_MAIN_EVENTS = frozenset({"conference", "symposium", "meeting", "congress"})
_UNITS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_TENS = "twent|thirt|fort|fift|sixt|sevent|eight|ninet"
_EDITION = re.compile(
    rf"(?i)(?<![\w-])(?:\d{{1,3}} ?(?:st|nd|rd|th)\b|\d{{1,3}}\.(?= )"
    rf"|(?:(?:{_TENS})y[ -]?)?(?:{_UNITS})\b"
    rf"|(?:{_TENS})ieth|tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth"
    r"|\d{1,3}(?:e|ème|è|es|èmes|\.?[ºª°])(?= )"
    r"|(?<!region )\d{1,2}(?= (?:int|annual|conf|symp))"
    r"|(?-i:[IVX]{1,6}(?:th)?)(?= (?:int|annual|conf|congr|s[iy]mp|world|euro|jorn)))"
    r"(?![\w-]| (?:century|language|generation|order|person|aid|grade|year|life)\b)"
)
# The edition or year of a Chinese, Japanese or Korean meeting, and their word for "Proceedings".
_CJK_NOTE = re.compile(
    r"第 ?[\d一二三四五六七八九十百]{1,5} ?(?:[届屆回]|次(?=全国|学术|国际|年会|会议|大会))"
    r"|제 ?\d{1,3} ?[회차]"
    r"|(?:(?:19|20|１９|２０)\d\d|[一二][〇零一二三四五六七八九]{3})"
    r" ?(?:年(?![会會次代])度?|년도?)"
    r"|(?:(?:発表|講演)?論文集|论文集|논문집)$"
)
CJK_EVENT = re.compile("[大年讨討究][会會]|会议|會議|会議|论坛|論壇|シンポジウム|대회")
_WIDE_PUNCTUATION = str.maketrans("（），：", "(),:")
# USENIX writes a year as "(OSDI 16)".
_SHORT_YEAR = re.compile(r"(\((?!TC |WG )[A-Z]{2}[A-Za-z ]{1,30}) (\d\d\))")
# "Moss Imaging 2021: Sensors"
_DATED_TITLE = re.compile(r"[^,:(]+(?<!\bin)(?<!\bof)(?<!\bto) (?:19[5-9]|20[0-4])\d: ")
_PROCEEDINGS_NOTE = re.compile(
    r"(?i)\b(?:(?:pts?|parts?)\.? (?:\d+|[IVXL]+)\b(?:(?: and |-)(?:\d+|[IVX]+)\b)?"
    r"|(?:long and short|long|short|full|(?:revised )?selected|revised) papers"
    r"|(?<=[,:.] )conference (?:track )?proceedings|main (?:conference(?: track)?|track)"
    r"|(?<=, )proceedings of the conference$"
    r"|(?:proceedings|proc)\b\.?(?: of\b)?(?: the\b)?)"
)
_SEPARATOR = re.compile(
    r"((?: ?(?:[,;:()\[\]]|(?<=\w{4})\.(?= )|(?<=\d)\.$|(?<= )[-–—]+(?= )"
    r"|[–—](?=[A-Z]{3,12} (?:19|20)\d\d)) ?)+)"
)


def is_event(text: str) -> bool:
    if re.search(r"(?i)\b(?:journal|transactions)\b", text):
        return False
    if EVENT.search(text) or re.search(r", [A-Z]{3,12} (?:19|20)\d\d\b", text):
        return True
    # "MOSS 2021 Tutorials", "Mosses 2021, Oslo" and "12. Moostag" name no kind of event.
    segments = [segment for _, segment in _segments(text)] or [""]
    first = segments[0]
    year = YEAR.search(first)
    if year and is_acronym(first[: year.start()].strip()):
        return True
    # A catalogue's "BMJ (London, England : 1988)" is a journal.
    short = is_acronym(first) and "(" not in text and YEAR.search(text)
    if (year or short) and _without_place_and_dates(segments) < len(segments):
        return True
    if re.match(r"\d{1,3}\. [^\W\d]", first) or _DATED_TITLE.match(text):
        return not is_date(first)
    stated = re.search(r"\d \((\w{3,12}) (?:19|20)\d\d\)$", text)
    if stated and is_acronym(stated[1]):
        return True
    proceedings = re.search(r"(?i)\bproc(?:eedings)?\b", text)
    return bool(
        (year or _EDITION.match(first))
        and (proceedings or is_acronym(tidy(_EDITION.sub("", YEAR.sub("", first)))))
    )


def cjk_event_wording(text: str) -> Wording:
    return event_wording(_CJK_NOTE.sub("", text.translate(_WIDE_PUNCTUATION)))


def _stated_acronym(segment: str, shouted: bool) -> str:
    """Return the acronym that a segment consists of, with or without a year."""
    bare = tidy(YEAR.sub(" ", segment))
    if not bare or " " in bare or EVENT.search(bare) or bare.lower() in _TRACKS:
        return ""
    dated = bare != segment and segment.startswith(bare)
    if (is_place(bare) and not (dated and bare.isupper())) or is_date(segment):
        return ""
    return bare if dated or (is_acronym(bare) and not shouted) else ""


def _without_place_and_dates(segments: list[str]) -> int:
    """Return how many segments remain without those at the end that say where and when."""
    end = len(segments)
    while end > 1:
        last = segments[end - 1]
        in_region = end < len(segments) and is_area(segments[end])
        town = in_region and len(last.split()) <= 3 and not re.search(r"(?i) and |&", last)
        if (EVENT.search(last) and not is_place(last)) or not _TRACKS.isdisjoint(title_words(last)):
            break
        town = town and not YEAR.search(last)
        if not (is_place(last) or is_date(last) or town):
            break
        end -= 1
    return end


def _segments(text: str) -> list[tuple[str, str]]:
    """Return the parts of an event's wording, each with the punctuation before it."""
    text = _PROCEEDINGS_NOTE.sub("", VOLUME.sub("", _SHORT_YEAR.sub(r"\1'\2", text)))
    pieces = _SEPARATOR.split(text)
    found = []
    for separator, segment in zip(["", *pieces[1::2]], map(str.strip, pieces[::2]), strict=True):
        year = YEAR.search(segment)
        if year and year.start() and is_town(town := segment[year.end() :].removeprefix(" in ")):
            found += [(separator, segment[: year.end()]), (", ", town.strip())]
        elif title_words(segment):
            found.append((separator, segment))
    return found


def _without_repeats(found: list[tuple[str, str]], acronym: str) -> list[tuple[str, str]]:
    """Drop the acronym, and a dated short name: "Moss Biology Symposium (Moss Biology 2021)"."""
    name = set(title_words(found[0][1])) if found else set()
    return found[:1] + [
        (separator, segment)
        for separator, segment in found[1:]
        if segment != acronym
        and not (
            YEAR.search(segment)
            and len(words := title_words(YEAR.sub("", segment))) > 1
            and name.issuperset(words)
        )
    ]


def _series_title(segments: list[str]) -> str:
    """Return the title of "Advances in Moss 30: Annual Conference on Moss", or else nothing."""
    title, number = split_number(segments[0]) if segments else ("", "")
    if not number or len(segments) < 2:
        return ""
    rest = EVENT.sub("", _EDITION.sub("", YEAR.sub("", " ".join(segments[1:]))))
    repeats = set(title_words(rest)) - EVENT_FILLERS <= set(title_words(title))
    return title if repeats and _TRACKS.isdisjoint(title_words(" ".join(segments[1:]))) else ""


def event_wording(text: str) -> Wording:
    shouted = text.isupper()
    found = _segments(text)
    # In "MOSS 2021, Oslo" the acronym is the name, and not the acronym of "Oslo".
    if _without_place_and_dates([segment for _, segment in found]) == 1:
        found = found[:1]
    acronym = ""
    for i, (separator, segment) in enumerate(found if len(found) > 1 else ()):
        if acronym := _stated_acronym(segment, shouted and i > 0 and "(" not in separator):
            before = " ".join(each for _, each in found[:i])
            rest = found[i + 1 :]
            if EVENT.search(before) and ("(" in separator or YEAR.search(segment)):
                # What follows the acronym says where and when, unless it names a track.
                rest = [each for each in rest if not _TRACKS.isdisjoint(title_words(each[1]))]
            elif (
                i
                and not YEAR.search(segment)
                and not abbreviates(acronym.lower(), title_words(before))
            ):
                acronym = ""
                continue
            elif not i and not _names_event(acronym, " ".join(each for _, each in rest)):
                # "MOSS 2021, Expo" is a part of MOSS, and the acronym stays in its name.
                acronym = ""
                break
            found = found[:i] + rest
            break
    found = found[: _without_place_and_dates([segment for _, segment in found])]
    found = _without_repeats(found, acronym)
    if title := _series_title([segment for _, segment in found]):
        found = [("", title)]
    core = "".join(
        (separator.replace(")", "") if i else "") + segment
        for i, (separator, segment) in enumerate(found)
    )
    core = tidy(_EDITION.sub(" ", YEAR.sub(" ", core)))
    name, _, last = core.rpartition(" ")
    initials = [word[0] for word in title_words(name)]
    if not acronym and len(last) > 2 and last.isupper() and abbreviates(last.lower(), initials):
        core, acronym = tidy(name), last
    key = place_key(acronym)
    words = titled(core).words
    # "Computer Vision, ECCV 2020" shares its title with other conferences.
    if key and not (_names_event(acronym, core) and _names_whole_venue(key, title_words(core))):
        return Wording(f"{core} ({acronym})", (*words, key))
    return Wording(core, words, key)


def _names_event(acronym: str, text: str) -> bool:
    """Say whether a text can be the acronym's full name, rather than a track, town or subject."""
    event = EVENT.search(text) or CJK_EVENT.search(text)
    return bool(event) or abbreviates(place_key(acronym), folded_words(text))


def _names_whole_venue(acronym: str, words: tuple[str, ...]) -> bool:
    """Say whether the acronym is the venue's own, and not that of the conference it goes with."""
    tracks = _TRACKS.intersection(words)
    if not tracks:
        return True
    if tracks - {"workshop", "workshops"} or not _MAIN_EVENTS.isdisjoint(words):
        return acronym.endswith(("w", "workshop", "workshops")) and abbreviates(acronym, words)
    return abbreviates(acronym, words) and (words[-1] != "workshops" or acronym[-1] == "w")
