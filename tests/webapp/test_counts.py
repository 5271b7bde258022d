"""Every number that is a link is the total that the link gives. The papers are invented."""

import random

import pytest

from indexer.enrich.backfill import Backfill
from indexer.progress import Progress
from tests.webapp.conftest import Page
from tests.webapp.crawler import KINDS, Crawler
from webapp.app import create_app

SUBJECTS = {
    "Reinforcement learning (RL)": ["agents", "rewards"],
    "RL": ["agents", "agent models"],
    "Optimisation": ["solvers", "rewards"],
    "Optimization": ["solvers", "bounds"],
    "Moss growth": ["bogs", "agent models"],
}
PEOPLE = [
    {"name": "Orla Venn", "affiliation": "University of Tarnmouth"},
    {"name": "Ivo Tarn", "affiliation": "Fenwick Institute of Technology"},
    {"name": "Iria Quiñábal", "affiliation": "Marlow University"},
    {"name": "Ada Spore", "orcid": "0000-0002-1825-0097"},
    {"name": "Ada Spore", "orcid": "0000-0001-5109-3700"},
]
CATEGORIES = ["Theory", "Theory > Games", "Theory > Games > Small", "Theory > Bounds", "Field"]
QUERIES = [
    *("RL", "reinforcement learning", "optimisation", "强化学习", "优化 peat", "moss", "peat -RL"),
    *("moss OR optimisation", '"moss growth"', "moss zeppelins", "moss optimisation tide"),
    *("how does moss grow in peat?", "Tarnmouth", "institution:Marlow peat tide", "Orla Venn"),
]
CONFIGURATION = """
[[fields]]
column = "Funder"
facet = true
[[fields]]
column = "Habitat"
type = "tree"
facet = true
[[fields]]
column = "Grant"
type = "number"
facet = true
"""


def invented(n, chance):
    subject, year = chance.choice(list(SUBJECTS)), chance.choice([2028, 2029, 2030, 2031, None])
    keywords = [word for word in SUBJECTS[subject] if chance.random() < 0.8]
    keywords += ["drones"] * (year == 2031)
    day, session = chance.choice([8, 9]), chance.choice(["Oral", "Posters", None])
    events = [{"session": it, "start": f"2031-07-0{day}T10:00"} for it in (session, "Posters")]
    return {
        "title": f"{subject} in {chance.choice(['peat', 'tide', 'sand'])} plot {n}",
        "authors": chance.sample(PEOPLE[:3], chance.randint(0, 2))
        + chance.sample(PEOPLE[3:], n % 2),
        "date": year and f"{year}-03-0{chance.randint(1, 3)}",
        # Too few papers of 2029 have keywords for that year to be compared with the others.
        "keywords": keywords if year != 2029 and n % 5 else [],
        "categories": chance.sample(CATEGORIES, chance.randint(0, 2)),
        "venue": chance.choice(["Bryology Letters", "Fen Notes"]),
        "kind": chance.choice(["oral", "poster"]),
        "code_url": chance.choice([None, f"https://example.org/{n}"]),
        "events": events[: chance.randint(0, 2)],
        "Funder": "; ".join(chance.sample(["Bog & Fen Trust", "苔藓基金"], chance.randint(0, 2))),
        "Habitat": chance.choice(["Wet", "Wet > Bog", "Dry"]),
        "Grant": chance.choice([-1.5, 0, 1200]),
    }


@pytest.fixture(scope="module")
def site(new_collection):
    collection, chance = new_collection(), random.Random(1)
    # More than the closest papers of a query can be.
    collection.index([invented(n, chance) for n in range(360)])
    collection.configure(CONFIGURATION)
    filler = Backfill(collection.engine, collection.name, lambda: None, Progress())
    for step, value in (("keywords", "agents"), ("categories", "Theory > Games")):
        filler.fill(step, "a", lambda bare, it=value: [(it,) * (p.year == 2030) for p in bare])
    return create_app(collection.settings, collection.engine).test_client()


def test_each_number_on_each_kind_of_page_is_the_total_of_its_link(site):
    crawler = Crawler(site, QUERIES, seed=1).crawl(1)
    assert crawler.differences == []
    assert all(crawler.followed[kind] for kind in KINDS)


@pytest.mark.parametrize(
    "address",
    [
        "/search?q=RL&not_keyword=agents&not_category=Theory+>+Games&year_from=2030&year_to=2030",
        "/trends?q=moss+optimisation+tide&keyword=rewards",
        "/trends?q=Tarnmouth",
        "/schedule?q=RL&date=2031-03",
        "/search?q=moss+tide&match=best&kind=none",
        "/search?q=how+does+moss+grow+in+peat%3F&kind=none",
        "/api/suggest?q=agen&inferred=0",
    ],
)
def test_where_a_link_must_do_more_than_add_a_value(site, address):
    crawler = Crawler(site, QUERIES, seed=1)
    crawler.check(address)
    assert crawler.followed and crawler.differences == []


@pytest.mark.parametrize("path", ["/trends", "/schedule"])
def test_other_views_of_a_search_say_what_was_added_to_the_query(site, path):
    page = Page(site.get(f"{path}?q=optimisation"))
    assert "optimization" in page.texts("div[@class='hint expansions']")[0]
    assert page.href("Only as typed") == f"{path}?q=optimisation&exact=1"


@pytest.mark.long
@pytest.mark.parametrize(
    "address", ["/search?q=RL", "/schedule?q=moss+tide", "/daily?date=2031-03"]
)
def test_with_examples_and_a_dismissed_paper(site, address):
    a, b, c = (hit["id"] for hit in site.get("/api/search?size=3&has=code").json["hits"])
    crawler = Crawler(site, QUERIES, seed=1)
    crawler.check(f"{address}&like={a}&like={b}&not_like={c}")
    assert crawler.followed and crawler.differences == []


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 6))
def test_from_many_more_searches(site, seed):
    assert Crawler(site, QUERIES, seed).crawl(10).differences == []
