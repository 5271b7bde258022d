"""`fields=` and `size=0`."""

import pytest

LISTINGS = [
    "/api/search?q=moss",
    "/api/categories?category=Theory",
    "/api/authors/{person}?sort=oldest",
    "/api/institutions/Theo College?sort=oldest",
    "/api/daily?date=2031-03",
]


@pytest.fixture(scope="module")
def client(client_for):
    shared = {"authors": ["Orla Venn"], "category": "Theory", "institutions": ["Theo College"]}
    shared |= {"date": "2031-03-04", "session": "Bogs", "abstract": "Invented spores in peat."}
    return client_for([{"title": f"Moss {it}", **shared} for it in ("games", "maps", "census")])


@pytest.fixture(scope="module")
def get(client):
    hit = client.get("/api/search").json["hits"][0]

    def get(address, status=200):
        response = client.get(address.format(id=hit["id"], person=hit["authors"][0]["person"]))
        assert response.status_code == status, response.text
        return response.json

    return get


@pytest.mark.parametrize("names", [("title", "id"), ("highlight", "year", "like")])
@pytest.mark.parametrize(
    "address", [*LISTINGS, "/api/list?ids={id},gone", "/api/papers/{id}/similar?size=2"]
)
def test_hits_have_only_the_named_fields(get, address, names):
    whole = get(address)
    assert whole["hits"]
    whole["hits"] = [{name: hit[name] for name in names} for hit in whole["hits"]]
    assert get(f"{address}&fields={','.join(names)}") == whole


@pytest.mark.parametrize(
    "asked", ["id,title", "id&fields=title", "id,%20title,", "id+title&fields=&fields=id"]
)
def test_names_are_listed_or_repeated(get, asked):
    assert list(get(f"/api/papers/{{id}}?fields={asked}")) == ["id", "title"]


def test_no_names_mean_all_fields(get):
    assert get("/api/search?fields=,") == get("/api/search")


def test_related_papers_are_cut_down_too(get):
    related = get("/api/search?q=moss+games&fields=title")["related"]
    assert sorted(related, key=str) == [{"title": "Moss census"}, {"title": "Moss maps"}]


@pytest.mark.parametrize("address", LISTINGS)
def test_next_keeps_the_fields(get, address):
    second = get(get(f"{address}&size=2&fields=year,doi")["next"])
    assert (second["hits"], second["next"]) == ([{"year": 2031, "doi": None}], None)


def test_a_relaxation_keeps_the_fields(get):
    (relaxation,) = get("/api/search?year=1999&fields=year")["relaxations"]
    assert get(relaxation["url"])["hits"] == [{"year": 2031}] * 3


@pytest.mark.parametrize("address", [*LISTINGS, "/api/list?ids=", "/api/papers/{id}?x="])
def test_an_unknown_field_is_refused_with_the_valid_ones(get, address):
    message = get(f"{address}&fields=id,titel", 400)["error"]["message"]
    assert message.startswith("Invalid fields: There is no field 'titel'. Use one of: ")
    assert ", title, " in message
    assert ("highlight" in message) == ("papers" not in address)


@pytest.mark.parametrize("address", [*LISTINGS, "/api/search?q=moss+games+ferns"])
def test_size_0_gives_the_same_counts_and_no_papers(get, address):
    whole = get(f"{address}&size=1")
    assert whole["hits"]
    for relaxation in whole["relaxations"]:
        relaxation["url"] = relaxation["url"].replace("size=1", "size=0")
    assert get(f"{address}&size=0") == whole | {"hits": [], "related": [], "next": None}


def test_size_0_lists_nothing_in_a_schedule_or_a_facet(get):
    schedule = get("/api/schedule?session=Bogs&size=0")
    (session,) = schedule["days"][0]["sessions"]
    assert (session["count"], session["papers"], schedule["next"]) == (3, [], None)
    assert get("/api/facets/author?size=0")["values"] == []


@pytest.mark.parametrize("path", ["/search", "/daily", "/schedule", "/feed.atom", "/export"])
def test_outside_the_api_all_is_shown(client, path):
    text = client.get(f"{path}?size=0&fields=titel").text
    assert all(f"Moss {it}" in text for it in ("games", "maps", "census"))
