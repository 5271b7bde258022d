"""The vocabulary index: each person and each searchable facet value once, with its spellings."""

import hashlib
from collections.abc import Iterable, Mapping

import msgspec

from indexer.engine.connection import Json
from indexer.schema.as_written import phrase_key
from indexer.schema.configuration import CONFIGURATION_ID, Configuration
from indexer.schema.facets import NAMED_FACETS
from indexer.schema.paper_document import indexed_names
from indexer.schema.person import Person, Redirect
from indexer.text.authorities.keys import lookup_keys
from indexer.text.names.parsing import name_key
from indexer.text.words.word_filter import WordFilter

SUMMARY_ID = "summary"
# The filter of the papers' words and the acronyms' keys.
WORDS_ID = "word_filter"
REDIRECT = "former_author"
# An acronym, whose spellings are its long forms. No facet has a name with a space.
ACRONYM_ENTRY = "short form"
ALL_PEOPLE: Json = {"term": {"facet": "author"}}


def entry_id(facet: str, value: str) -> str:
    # The engine takes ids of up to 512 bytes.
    if len(value) > 100:
        value = hashlib.sha256(value.encode()).hexdigest()
    return f"{facet}:{value}"


def entry_document(facet: str, value: str, papers: Mapping[str, int]) -> Json:
    """Build a value's entry. `papers` gives the number of papers that use each spelling."""
    spellings = sorted(papers.items(), key=lambda pair: (-pair[1], pair[0].isascii(), pair[0]))
    entry = {
        "facet": facet,
        "value": value,
        "label": spellings[0][0],
        "papers": sum(papers.values()),
        "spellings": spellings,
        "words": _distinct_words(papers),
    }
    if facet in NAMED_FACETS:
        names = [value, *papers]
        keys = sorted({key for name in names for key in lookup_keys(name)})
        entry |= {"label": value, "words": _distinct_words(names), "name_keys": keys}
    if facet == ACRONYM_ENTRY:
        keys = sorted({short_form_key(value), *map(phrase_key, papers)})
        entry |= {"words": "", "name_keys": keys}
    return entry


def short_form_key(short: str) -> str:
    """Return the key by which an acronym is found in any case. No long form has it."""
    return f"({short.lower()})"


def person_document(person: Person) -> Json:
    spellings = (person.name, *person.spellings)
    return {
        "facet": "author",
        "value": person.person,
        "label": person.name,
        "papers": person.papers,
        "person": person,
        "name_keys": sorted({name_key(spelling) for spelling in spellings}),
        "words": _distinct_words(spellings),
    }


def redirect_document(old_id: str, new_id: str, papers: tuple[str, ...] = ()) -> Json:
    """Build the entry that replaces a person who was merged into another."""
    return {"facet": REDIRECT, "value": old_id, "label": new_id, "person": Redirect(new_id, papers)}


def configuration_document(configuration: Configuration) -> Json:
    return {CONFIGURATION_ID: msgspec.to_builtins(configuration)}


def entry_configuration(entry: Json | None) -> Configuration:
    return msgspec.convert(entry[CONFIGURATION_ID] if entry else {}, Configuration)


def words_document(words: WordFilter) -> Json:
    return {WORDS_ID: {"bits": words.encode()}}


def entry_words(entry: Json | None) -> WordFilter | None:
    return WordFilter.decode(entry[WORDS_ID]["bits"]) if entry else None


def entry_person(entry: Json) -> Person:
    return msgspec.convert(entry["person"], Person)


def entry_redirect(entry: Json) -> Redirect:
    # Schema 1 did not keep the papers.
    return msgspec.convert(entry.get("person") or {"person": entry["label"]}, Redirect)


def _distinct_words(spellings: Iterable[str]) -> str:
    """Return the words by which an entry is found: Jian-Wei as jian, wei and jianwei."""
    forms = [form for spelling in spellings for form in indexed_names(spelling)]
    return " ".join(dict.fromkeys(" ".join(forms).split()))
