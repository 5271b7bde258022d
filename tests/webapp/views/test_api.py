"""The JSON API."""

import pytest


def test_following_next_gives_each_paper_once(client):
    address, ids = "/api/search?size=4", []
    while address:
        answer = client.get(address).json
        ids += [hit["id"] for hit in answer["hits"]]
        address = answer["next"]
    assert len(ids) == len(set(ids)) == answer["total"] == 6


def test_a_paper_is_its_hit_without_the_highlight(client):
    (hit,) = client.get("/api/search?q=fern").json["hits"]
    assert hit.pop("highlight")["title"] == "<mark>Fern</mark> video"
    assert (hit.pop("by_meaning"), hit.pop("passages"), hit.pop("like")) == (False, [], None)
    assert client.get(f"/api/papers/{hit['id']}").json == hit


def test_an_author_comes_with_papers_and_co_authors(client):
    (found,) = client.get("/api/authors?q=venn").json["authors"]
    first = client.get(f"/api/authors/{found['person']}?size=1").json
    assert (first["name"], first["papers"], first["total"]) == ("Orla Venn", 2, 2)
    assert len(first["facets"]["author"]) == 2
    assert client.get(first["next"]).json["hits"][0]["title"] == "Moss games"


def test_categories_are_a_tree(client):
    answer = client.get("/api/categories").json
    assert (answer["categories"][0]["count"], answer["uncategorised"]["count"]) == (3, 1)
    theory = client.get("/api/categories?category=Theory").json
    assert [child["label"] for child in theory["category"]["children"]] == ["Bounds", "Games"]
    assert len(theory["hits"]) == 3


def test_a_facet_is_searched_under_the_filters(client):
    values = client.get("/api/facets/author?prefix=orl&year=2030").json["values"]
    assert [(value["label"], value["count"]) for value in values] == [("Orla Venn", 1)]


@pytest.mark.parametrize("path", ["/", "/search?q=moss", "/authors?q=a", "/categories"])
def test_a_page_links_to_its_json(client, visit, path):
    answer = client.get(visit(path).href("This page as JSON"))
    assert (answer.status_code, answer.mimetype) == (200, "application/json")


@pytest.mark.parametrize("path", ["papers/none", "authors/none", "facets/none", "none"])
def test_what_is_missing_is_a_404(client, visit, path):
    response = client.get(f"/api/{path}")
    assert (response.status_code, response.json["error"]["code"]) == (404, "not_found")
    assert visit(f"/{path}", 404).texts("h1") == ["Nothing here"]


def test_health_counts_the_papers(client):
    assert client.get("/healthz").json == {"status": "ok", "papers": 6}
