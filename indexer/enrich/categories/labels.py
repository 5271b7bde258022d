"""The phrases that could label a topic, and how strongly each paper mentions them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from indexer.enrich.categories.features import Sample
from indexer.enrich.keywords import english
from indexer.text.folding import keyword_key
from indexer.text.words.acronyms import definitions, short_form

# A row for each paper and a column for each label. A mention in the abstract or in an inferred
# keyword adds 1, up to `STRONG`. One in the title or in a given keyword is `NAMED`.
Strengths = NDArray[np.int8]
STRONG = 3
NAMED = 4
# A text of fewer words has no room to repeat its subject, so its mentions count double.
_SHORT_TEXT_WORDS = 80
_MAX_LABELS = 2000
_MAX_LABEL_LENGTH = 48
_MAX_TEXT_LENGTH = 6000
# A phrase is a fragment if one longer phrase accounts for this share of its papers.
_FRAGMENT_SHARE = 0.75
# The end of longer keywords is a label only if this share of its uses are the whole keyword.
_MIN_WHOLE_SHARE = 0.1
_SEPARATORS = re.compile(r"[>·;\s]+")
_CLAUSE_END = re.compile(r"[.,;:!?()]")
# "non-convex" is no mention of "convex", and "pre-trained" is "pretrained".
_PREFIX = re.compile(r"\b(non|pre|multi|semi|anti|self) ")
_ACRONYM = re.compile(r"\b[A-Z][A-Za-z]{0,6}[A-Z]s?\b")


@dataclass(frozen=True)
class Labels:
    names: Sequence[str]
    # With acronyms spelt out, so that either form is a mention of both.
    keys: Sequence[str]
    acronyms: Mapping[str, str]

    def mentions(self, samples: Sequence[Sample]) -> Strengths:
        """Return how strongly each paper mentions each label."""
        finder = _Finder(self.keys)
        strengths = np.zeros((len(samples), len(self.keys)), np.int8)
        for row, sample in zip(strengths, samples, strict=True):
            text = sample.text[:_MAX_TEXT_LENGTH]
            acronyms = {**self.acronyms, **definitions(text)}
            found = Counter(finder.find(_spelt_out(text, acronyms)))
            if len(text.split()) < _SHORT_TEXT_WORDS:
                found = found + found
            keywords = list(set(finder.find(_spelt_out(";".join(sample.keywords), acronyms))))
            found.update(keywords)
            row[list(found)] = [min(strength, STRONG) for strength in found.values()]
            row[list(finder.find(_spelt_out(text[: len(sample.title)], acronyms)))] = NAMED
            if not sample.keywords_inferred:
                row[keywords] = NAMED
        return strengths

    @cached_property
    def nested(self) -> list[tuple[int, int]]:
        """The pairs of labels of which the first is a part of the second."""
        finder = _Finder(self.keys)
        pairs = ((part, outer) for outer, key in enumerate(self.keys) for part in finder.find(key))
        return [(part, outer) for part, outer in pairs if part != outer]

    def fragments(self, sizes: NDArray[np.intp]) -> set[int]:
        """Return the labels that seldom stand alone, as "sheet" in papers on ice sheets."""
        return {i for i, outer in self.nested if sizes[outer] >= _FRAGMENT_SHARE * sizes[i]}


class _Finder:
    def __init__(self, keys: Sequence[str]) -> None:
        self._columns: defaultdict[str, list[int]] = defaultdict(list)
        self._starts: set[str] = set()
        for column, key in enumerate(keys):
            self._columns[key].append(column)
            words = key.split()
            self._starts.update(" ".join(words[:n]) for n in range(1, len(words) + 1))

    def find(self, text: str) -> Iterator[int]:
        for clause in _CLAUSE_END.split(text):
            begun: list[str] = []
            for word in _key(clause).split():
                before, begun = begun, [word] if word in self._starts else []
                for phrase in before:
                    if (longer := f"{phrase} {word}") in self._starts:
                        begun.append(longer)
                for phrase in begun:
                    yield from self._columns.get(phrase, ())


def labels_named(names: Sequence[str], samples: Sequence[Sample]) -> Labels:
    acronyms = _agreed_acronyms(samples)
    return Labels(names, [_key(_spelt_out(name, acronyms)) for name in names], acronyms)


def candidate_labels(samples: Sequence[Sample]) -> Labels:
    """Return the keywords and defined terms that papers share."""
    acronyms = _agreed_acronyms(samples)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for sample in samples:
        defined = definitions(sample.text[:_MAX_TEXT_LENGTH]).values()
        phrases = [*defined, *sample.keywords]
        ends = [end for phrase in phrases for end in _ends(phrase)]
        for key, end in {_key(_spelt_out(end, acronyms)): end for end in ends}.items():
            spellings[key][end] += 1
        whole.update({_key(_spelt_out(phrase, acronyms)) for phrase in phrases})
    papers = {key: seen.total() for key, seen in spellings.items()}
    keys = [key for key, n in papers.items() if n > 1 and whole[key] >= _MIN_WHOLE_SHARE * n]
    keys = [key for key in keys if not _pads_a_phrase(key, papers)]
    keys = sorted(keys, key=lambda key: (-papers[key], key))[:_MAX_LABELS]
    names = [_capitalised(spellings[key].most_common(1)[0][0]) for key in keys]
    return Labels(names, keys, acronyms)


def _key(text: str) -> str:
    """Return the keyword key, with prefixes joined and common spellings made one."""
    key = _PREFIX.sub(r"\1", keyword_key(text))
    return key.replace("isation", "ization").replace("alogue", "alog").replace("aviour", "avior")


def _ends(keyword: str) -> Iterator[str]:
    """Yield a keyword and its ends, which are wider: "moss" of "peat moss"."""
    words = _SEPARATORS.sub(" ", keyword).split()
    for start, word in enumerate(words):
        if start and english.is_break(word.lower()):
            return
        end = " ".join(words[start:])
        if 1 < len(end) <= _MAX_LABEL_LENGTH and _names_a_subject(end):
            yield end


def _names_a_subject(phrase: str) -> bool:
    key = keyword_key(phrase)
    if key in english.GENERIC_NOUNS or key in english.REPORTING_NOUNS or _CLAUSE_END.search(phrase):
        return False
    # Adverbs and one more word make an adjective: "genetically modified".
    adverbs = phrase.lower().split()[:-1]
    return not (adverbs and all(w.endswith("ly") and english.is_break(w) for w in adverbs))


def _pads_a_phrase(key: str, papers: Mapping[str, int]) -> bool:
    """Return whether a generic noun is all that a key adds to a commoner phrase."""
    rest, _, last = key.rpartition(" ")
    return " " in rest and last in english.GENERIC_NOUNS and papers.get(rest, 0) > papers[key]


def _agreed_acronyms(samples: Sequence[Sample]) -> dict[str, str]:
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sample in samples:
        for short, long_form in definitions(sample.text[:_MAX_TEXT_LENGTH]).items():
            meanings[short][keyword_key(long_form)] += 1
    commonest = {short: seen.most_common(1)[0] for short, seen in meanings.items()}
    return {
        short: key for short, (key, n) in commonest.items() if n > 0.6 * meanings[short].total()
    }


def _spelt_out(text: str, acronyms: Mapping[str, str]) -> str:
    def long_form(match: re.Match[str]) -> str:
        # The definition "ice sheet (IS)" is one mention.
        if text[match.start() - 1 : match.end() + 1] == f"({match[0]})":
            return ""
        return acronyms.get(short_form(match[0]), match[0])

    return _ACRONYM.sub(long_form, text)


def _capitalised(name: str) -> str:
    # Spellings such as "mRNA" keep their small letter.
    return name[:1].upper() + name[1:] if re.split("[ -]", name)[0].islower() else name
