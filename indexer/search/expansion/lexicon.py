"""What a collection knows of a query's words: the acronyms that it defines, and the forms it has.

A question gets an empty answer until `fetch` has sent it, together with all the others. Few
are sent: answers are kept until the collection changes, and its word filter rules most guesses out.
"""

from collections.abc import Callable, Hashable, Sequence

from indexer.engine.connection import Json
from indexer.schema.as_written import AS_WRITTEN
from indexer.schema.full_text import FULLTEXT
from indexer.schema.vocabulary import ACRONYM_ENTRY, short_form_key
from indexer.search.expansion.meanings import Meaning, meanings_of
from indexer.search.reader import IndexReader
from indexer.text.folding import singular
from indexer.text.words.word_filter import WordFilter

_MAX_ENTRIES = 200
# No long form is longer, and Elasticsearch refuses a very long term.
_MAX_KEY_LENGTH = 200
_COUNTING: Json = {"size": 0, "track_total_hits": True}


class Lexicon:
    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader
        self._cache, self._words = reader.cache, reader.known_words()
        self._counts: dict[Hashable, list[int]] = {}
        self._searches: dict[Hashable, Json] = {}
        self._acronyms: dict[str, list[list[Meaning]]] = {}
        self._keys: dict[str, None] = {}

    def acronyms_spelt(self, short: str) -> list[list[Meaning]]:
        """Return the meanings of each acronym that has these letters, the commonest first."""
        return self.acronyms_for(short_form_key(short))

    def acronyms_for(self, key: str) -> list[list[Meaning]]:
        """Return the meanings of each acronym that may stand for the phrase with this key."""
        if len(key) > _MAX_KEY_LENGTH or (self._words and not self._words.has_key(key)):
            return []
        if key not in self._acronyms:
            if (kept := self._cache.get((ACRONYM_ENTRY, key))) is None:
                self._keys[key] = None
                return []
            self._acronyms[key] = kept
        return self._acronyms[key]

    def undefined_uses(self, short: str) -> int | None:
        """Count the papers that use an acronym without defining it."""
        return self._count(("uses", short), {"term": {AS_WRITTEN: short}})

    def papers_with(self, word: str, fields: Sequence[str]) -> int | None:
        return self._count(("word", word, *fields), _phrase(word, fields))

    def papers_with_phrase_and_words(self, text: str, fields: Sequence[str]) -> tuple[int, int]:
        """Count the papers that have a phrase, and those that have its words anywhere."""
        words = {"bool": {"filter": [_phrase(word, fields) for word in text.split()]}}
        together = self.papers_with(text, fields)
        anywhere = self._count(("words", text, *fields), words)
        return together or 0, anywhere or 0

    def additions(
        self, typed: str, guesses: Sequence[str], fields: Sequence[str]
    ) -> dict[str, int]:
        """Return the guesses that some papers have without `typed`, with those papers' number."""
        if self._words and FULLTEXT not in fields:
            guesses = [guess for guess in guesses if _may_occur(guess, typed, self._words)]

        def search() -> Json:
            having = [_having(guess, typed, fields) for guess in guesses]
            others = {"should": having, "must_not": [_phrase(typed, fields)]}
            counters = {"aggs": {"guesses": {"filters": {"filters": having}}}}
            return {"query": {"bool": others}, **_COUNTING, **(counters if having[1:] else {})}

        counts = self._ask(("additions", typed, *guesses, *fields), search) if guesses else None
        found = (it for it in zip(guesses, counts or (), strict=False) if it[1])
        return dict(sorted(found, key=lambda it: (-it[1], it[0])))

    def fetch(self) -> bool:
        """Send the open questions in one request, and return whether there were any."""
        searches, keys = self._searches, list(self._keys)
        if not searches and not keys:
            return False
        self._searches, self._keys = {}, {}
        lookups = [_acronyms_query(keys)] if keys else []
        answers = self._reader.search_each(list(searches.values()), lookups)
        for key, answer in zip(searches, answers, strict=False):
            self._counts[key] = _counts_in(answer)
            self._cache.put(key, self._counts[key])
        entries = [hit["_source"] for hit in answers[-1]["hits"]["hits"]] if keys else []
        for key in keys:
            own = (entry for entry in entries if key in entry["name_keys"])
            self._acronyms[key] = [meanings_of(it["value"], it["spellings"]) for it in own]
            if len(entries) < _MAX_ENTRIES:
                self._cache.put((ACRONYM_ENTRY, key), self._acronyms[key])
        return True

    def _count(self, key: Hashable, clause: Json) -> int | None:
        counts = self._ask(key, lambda: {"query": clause, **_COUNTING})
        return counts[0] if counts else None

    def _ask(self, key: Hashable, search: Callable[[], Json]) -> list[int] | None:
        if counts := self._counts.get(key) or self._cache.get(key):
            return self._counts.setdefault(key, counts)
        self._searches[key] = search()
        return None


def _counts_in(answer: Json) -> list[int]:
    if "aggregations" not in answer:
        return [answer["hits"]["total"]["value"]]
    return [bucket["doc_count"] for bucket in answer["aggregations"]["guesses"]["buckets"]]


def _may_occur(guess: str, typed: str, words: WordFilter) -> bool:
    """Return whether `_having` may match a paper. Of a split word, common endings are tried."""
    if not guess.isascii():
        return True
    *before, last = guess.split()
    if guess.replace(" ", "") == typed:
        return all(map(words.has_inflected, (*before, last)))
    return words.has(last) or words.has(f"{last}s")


def _phrase(text: str, fields: Sequence[str]) -> Json:
    return {"multi_match": {"query": text, "fields": list(fields), "type": "phrase"}}


def _having(guess: str, typed: str, fields: Sequence[str]) -> Json:
    """Build a clause for a guess as it is written: the stemmer would make words of non-words."""
    if not guess.isascii():
        return {"term": {AS_WRITTEN: guess}}
    if guess.replace(" ", "") == typed:
        return {"match_phrase": {"gist": guess}}
    unstemmed = [f"{field}.words" for field in fields]
    last = guess.split()[-1]
    plural = f"{last}s" if singular(f"{last}s") == last else ""
    word = {"multi_match": {"query": f"{last} {plural}", "fields": unstemmed}}
    return word if last == guess else {"bool": {"filter": [word, _phrase(guess, fields)]}}


def _acronyms_query(keys: list[str]) -> Json:
    wanted = [{"term": {"facet": ACRONYM_ENTRY}}, {"terms": {"name_keys": keys}}]
    return {
        "query": {"bool": {"filter": wanted}},
        "sort": [{"papers": {"order": "desc"}}, {"value": {"order": "asc"}}],
        "_source": ["value", "spellings", "name_keys"],
        "size": _MAX_ENTRIES,
        "track_total_hits": False,
    }
