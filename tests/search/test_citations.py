"""Links between invented papers, by their references."""

import pytest

from indexer.manage.delete import delete_import
from indexer.manage.papers import PaperEditor
from indexer.paper import Paper
from indexer.schema.corrections import Edit

MOSS = {
    "title": "Moss growth in bogs",
    "authors": ["Orla Venn"],
    "doi": "10.5555/moss",
    "year": 2020,
}
PREPRINT = {"title": "Growing moss", "authors": ["Orla Venn"], "arxiv_id": "1901.00001"}
FERN = {"title": "Fern spores", "authors": ["Ivo Tarn"], "pmid": "1234567", "year": 2021}
FERN |= {"references": ["doi:10.5555/MOSS", "doi:10.5555/elsewhere", "pmid:1234567"]}
TIDE = {"title": "Tide tables", "authors": ["Ada Marl"], "year": 2022}
TIDE |= {"references": ["arXiv:1901.00001v2", "pmid:1234567"]}


def ids(collection):
    return {paper.title: paper.id for paper in collection.papers()}


@pytest.fixture(scope="module")
def linked(new_collection):
    collection = new_collection()
    collection.index([FERN, MOSS])
    collection.index([TIDE, PREPRINT])
    return collection


def test_links_run_both_ways_whichever_paper_came_first_and_never_to_the_paper_itself(linked):
    fern = ids(linked)["Fern spores"]
    assert linked.titles(cited_by=(fern,)) == ["Moss growth in bogs"]
    assert linked.titles(cites=(fern,)) == ["Tide tables"]
    links = linked.catalogue.citations(linked.catalogue.paper(fern))
    assert [(it.total, it.papers[0].title) for it in (links.cited, links.citing)] == [
        (1, "Moss growth in bogs"),
        (1, "Tide tables"),
    ]


def test_several_papers_are_alternatives_under_the_query_and_the_facets(linked):
    seeds = tuple(ids(linked)[title] for title in ("Moss growth in bogs", "Growing moss"))
    result = linked.search(cites=seeds)
    assert [(it.value, it.count) for it in result.facets["year"]] == [("2021", 1), ("2022", 1)]
    assert linked.titles("tide", cites=seeds) == linked.titles(cites=seeds, year=2022)
    assert linked.titles(cites=seeds, cited_by=(ids(linked)["Tide tables"],)) == ["Fern spores"]


def test_an_unknown_paper_has_no_links_and_the_search_offers_to_drop_it(linked):
    result = linked.search(cites=("nothing",))
    assert (result.total, [it.total for it in result.relaxations]) == (0, [4])


def test_links_follow_a_merge_a_correction_and_an_undo(collection):
    reprint = {**PREPRINT, "doi": "10.5555/reprint"}
    collection.index([MOSS, reprint])
    collection.index([FERN, {**TIDE, "references": ["doi:10.5555/reprint"]}])
    moss, other = (ids(collection)[it["title"]] for it in (MOSS, PREPRINT))
    with collection.writing() as writer:
        PaperEditor(writer).merge([moss, other])
    for id in (moss, other):
        result = collection.search(cites=(id,))
        assert (result.total, result.request.cites) == (2, (moss,))
    for doi in (MOSS["doi"], reprint["doi"]):
        assert [hit.paper.id for hit in collection.search(doi).hits] == [moss]
    with collection.writing() as writer:
        PaperEditor(writer).edit(moss, [Edit("set", "doi", Paper(doi="10.5555/moss"))])
    assert collection.titles(cites=(moss,)) == ["Fern spores"]
    with collection.writing() as writer:
        delete_import(writer, 2)
    assert collection.titles(cites=(moss,)) == []
