"""The words of a paper whose capitals or umlauts matter, which its analysed text has lost.

The field `as_written` has each acronym that a paper uses, followed by the key of its long form if
the paper defines it, and each word with an umlaut. So AT is not "at", nor is one DP every DP.
"""

import re
from functools import lru_cache
from itertools import filterfalse

from indexer.paper import Paper
from indexer.text.folding import folded_words, singular
from indexer.text.words.acronyms import ACRONYM, ANY_BRACKETED, definitions
from indexer.text.words.spellings import american

AS_WRITTEN = "as_written"
_ACRONYMS = re.compile(rf"\b({ACRONYM})s?\b")
_UMLAUT = re.compile("[äöüøå]")
_WITH_UMLAUT = re.compile(r"\b[a-z]{0,30}[äöüøå][a-zäöüøå]{0,30}\b")


def as_written(paper: Paper) -> list[str]:
    texts = [text for text in (paper.title, paper.abstract, *paper.keywords) if text]
    # In a title that is all capitals, every word looks like an acronym.
    text = "\n".join(text for text in texts if not (text.isupper() and " " in text))
    # The pattern is slow, and most words have no capital.
    shorts = _ACRONYMS.findall(" ".join(filterfalse(str.islower, text.split())))
    defined = defined_acronyms(paper)
    found = [marker(short, defined.get(short)) for short in dict.fromkeys(shorts)]
    accented = filter(_UMLAUT.search, (text.lower() for text in texts if not text.isascii()))
    return found + sorted({word for text in accented for word in _WITH_UMLAUT.findall(text)})


def defined_acronyms(paper: Paper) -> dict[str, str]:
    """Return the long form of each acronym that a paper's title or abstract defines."""
    return _definitions(f"{paper.title or ''}\n{paper.abstract or ''}")


def marker(short: str, long_form: str | None) -> str:
    return f"{short} {phrase_key(long_form)}" if long_form else short


def phrase_key(text: str) -> str:
    """Return a key that a term has in any case, number, spelling and spacing."""
    return "".join(american(singular(word)) for word in folded_words(text))


# The document and the vocabulary ask in turn.
@lru_cache(maxsize=2)
def _definitions(text: str) -> dict[str, str]:
    return definitions(text, ANY_BRACKETED)
