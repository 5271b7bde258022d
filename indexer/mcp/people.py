"""The tool that looks up authors."""

from collections.abc import Iterable
from typing import Annotated
from urllib.parse import quote

import msgspec
from msgspec import Meta

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.mcp.connection import Collection
from indexer.mcp.counting import facet_counts
from indexer.mcp.limits import MAIN_LENGTH, NAME_LENGTH, clipped, leading, without_empty
from indexer.mcp.papers import hit_summary, site_address
from indexer.schema.person import Person
from indexer.search.namesakes import MAX_NAME_LENGTH
from indexer.search.request import SearchRequest
from indexer.text.folding import folded_words

_PEOPLE = 10
_PAPERS = 10
_VALUES = 8
_VALUES_LENGTH = 1000
_LISTED = 5


class PersonArguments(msgspec.Struct, frozen=True, kw_only=True):
    name: Annotated[
        str,
        Meta(max_length=MAX_NAME_LENGTH, description="A name or a part of it, or a person's id."),
    ]


def find_person(collection: Collection, arguments: PersonArguments) -> Json:
    catalogue, name = collection.catalogue, arguments.name
    if person := catalogue.person(name):
        return _profile(collection, person)
    called = catalogue.people_called(name, _PEOPLE + 1)
    if len(called) == 1:
        return _profile(collection, called[0])
    # A name without letters would fit everybody.
    people = called or (catalogue.find_people(name, _PEOPLE + 1) if folded_words(name) else [])
    if not people:
        raise RequestError(
            f"No author's name is like '{name}'. Try the family name alone, or list authors "
            "with count_papers and group_by=author."
        )
    if len(people) == 1:
        profile = _profile(collection, people[0])
        note = "Nobody has exactly this name. This is the only one like it."
        return profile | {"notes": [note, *profile.get("notes", ())]}
    listed = leading((_summary(collection, it) for it in people[:_PEOPLE]), MAIN_LENGTH)
    notes = [] if called else ["Nobody has exactly this name. These names are the closest."]
    if namesakes := catalogue.namesakes(name):
        notes.append(
            f"{namesakes.people} people have this name, with {namesakes.papers} papers. Some may "
            f"be one person. The filter with_author={namesakes.with_author} takes them all."
        )
    if len(listed) < len(people):
        notes.append(
            "More people fit. count_papers lists them, with group_by=author and value_words, "
            "also under a query or an institution."
        )
    return {"people": listed, "notes": [*notes, "Give an id as name for that person's papers."]}


def _profile(collection: Collection, person: Person) -> Json:
    request = SearchRequest(with_authors=(person.person,), size=_PAPERS)
    hits = collection.catalogue.search(request).hits
    papers = leading((hit_summary(collection, hit) for hit in hits), MAIN_LENGTH)
    coauthors = facet_counts(collection, request, "author", size=_VALUES, length=_VALUES_LENGTH)
    notes = []
    if len(papers) < person.papers or coauthors.has_more:
        notes.append(
            f"For all papers or coauthors, give the filter with_author={person.person} to "
            "search_papers, or to count_papers with group_by=author."
        )
    if namesakes := collection.catalogue.namesakes(person.name):
        notes.append(f"{namesakes.people} people have this name. Give it as name to list them.")
    return _summary(collection, person) | without_empty(
        coauthors=coauthors.values, newest_papers=papers, notes=notes
    )


def _summary(collection: Collection, person: Person) -> Json:
    return without_empty(
        id=person.person,
        name=clipped(person.name, NAME_LENGTH),
        site_url=site_address(collection, f"/authors/{quote(person.person, safe='')}"),
        papers=person.papers,
        may_be_several_people=person.may_be_several,
        other_spellings=_few(person.spellings),
        orcid=person.orcid,
        affiliation=clipped(person.affiliation or "", 2 * NAME_LENGTH),
        institutions_on_papers=_few(person.usual_institutions),
        first_year=person.first_year,
        last_year=person.last_year,
        areas=_few(person.areas),
        coauthors=_few(person.coauthors),
    )


def _few(texts: Iterable[str]) -> list[str]:
    return [clipped(text, NAME_LENGTH) for text in texts][:_LISTED]
