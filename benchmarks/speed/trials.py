"""What is measured. Each trial gives its figures by name; times are in seconds or milliseconds."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.speed import corpus, meilisearch, paperfacet, timing
from benchmarks.speed.corpus import Growth, Record
from benchmarks.speed.paperfacet import Paperfacet, answer, page
from benchmarks.speed.timing import Request
from indexer.settings import NO_MODEL, load_settings
from tests.elasticsearch.server import running_server

Figures = dict[str, Any]

_ADDED = 100
_ADDITIONS = 3
_VISITS = 100


@dataclass(frozen=True)
class Work:
    records: list[Record]
    queries: list[str]
    folder: Path


def of_meilisearch(work: Work, program: str) -> Figures:
    with meilisearch.running(program, work.folder / "meilisearch") as peer:
        figures: Figures = {"version": peer.version(), "load": peer.load(work.records)}
        warming, measured = _halves([peer.search(query) for query in work.queries])
        timing.throughput(peer.port, warming)
        figures["api"] = timing.latency(peer.port, measured)
        return figures | {"load_16": timing.throughput(peer.port, measured)}


def of_paperfacet(work: Work, source: Path) -> Figures:
    with paperfacet.running(work.folder / "corpus") as site:
        figures = _imported(site, source) | _searches(site, work) | _other_pages(site, work)
        return figures | {"add": _additions(site, work)}


def of_elasticsearch(work: Work, source: Path) -> Figures:
    with running_server(load_settings().cache, as_deployed=True) as cluster:
        site = Paperfacet(work.folder / "elasticsearch", cluster)
        return {"load": site.run("index", source).seconds} | _searches(site, work)


def of_growth(work: Work, source: Path, times: int) -> Figures:
    growth = Growth(work.records)
    copies = chain.from_iterable(growth.copy(number) for number in range(1, times))
    generated = corpus.write(copies, work.folder / "generated.jsonl")
    with paperfacet.running(work.folder / "growth") as site:
        figures = _imported(site, source, generated) | _searches(site, work, ("page", "load_16"))
        return figures | {"add": _additions(site, work)}


def of_vectors(work: Work) -> Figures:
    """The same enriched papers, ranked without their vectors and with them."""
    source = corpus.write(work.records, work.folder / "sample.jsonl")
    with paperfacet.running(work.folder / "vectors") as site:
        site.run("index", source)
        rate = len(work.records) / site.run("enrich").seconds
        # A command waits for the vectors' cache, which a new server would build while it answers.
        site.run("search", work.queries[0])
        # So that the engine is as warm for the first measure as for the second.
        _searches(site, work, ("load_16",))
        by_words = _searches(site, work, ("api",), PAPERFACET_MODEL=NO_MODEL)["api"]
        figures = _searches(site, work, ("api",)) | _other_pages(site, work)
        return figures | {"without": by_words, "enrich": rate}


_MEASURES = {
    "load_16": ("/api/search", timing.throughput),
    "api": ("/api/search", timing.latency),
    "page": ("/search", timing.latency),
}


def _halves(requests: Sequence[Request]) -> tuple[Sequence[Request], Sequence[Request]]:
    """Those that warm a server up, and those that are measured."""
    return requests[: len(requests) // 2], requests[len(requests) // 2 :]


def _imported(site: Paperfacet, *sources: Path) -> Figures:
    done = site.run("index", *sources)
    return {"load": done.seconds, "memory": done.peak_megabytes, "disk": site.stored_megabytes()}


def _searches(
    site: Paperfacet, work: Work, measures: Sequence[str] = tuple(_MEASURES), **settings: str
) -> Figures:
    figures: Figures = {}
    for measure in measures:
        path, take = _MEASURES[measure]
        warming, measured = _halves([page(path, q=query) for query in work.queries])
        with site.serving(**settings) as port:
            timing.throughput(port, warming)
            figures[measure] = take(port, measured)
    return figures


def _other_pages(site: Paperfacet, work: Work) -> Figures:
    with site.serving() as port:
        return _lookups(port, work) | _examples(port)


def _examples(port: int) -> Figures:
    chance, figures = random.Random(1), {}
    found = (answer(port, f"/api/search?fields=id&size=100&page={n}") for n in range(1, 51))
    ids = [hit["id"] for each in found for hit in each["hits"]]
    for count in (1, 50):
        asked = [page("/api/search", like=chance.choices(ids, k=count)) for _ in range(_VISITS)]
        warming, measured = _halves(asked)
        timing.latency(port, warming)
        figures[f"like_{count}"] = timing.latency(port, measured)
    return figures


def _lookups(port: int, work: Work) -> Figures:
    chance = random.Random(1)
    names = [name for record in work.records for name in record.get("authors", ())]

    def as_typed(texts: Sequence[str]) -> list[str]:
        """Each cut off somewhere after its second letter."""
        return [text[: chance.randint(min(2, len(text)), len(text))] for text in texts]

    figures: Figures = {"papers": answer(port, "/healthz")["papers"]}
    for name, path, texts in (
        ("suggest", "/api/suggest", work.queries),
        ("author", "/api/authors", chance.choices(names, k=len(work.queries))),
        ("author_page", "/authors", chance.choices(names, k=len(work.queries))),
    ):
        warming, measured = _halves([page(path, q=text) for text in as_typed(texts)])
        timing.throughput(port, warming)
        figures[name] = timing.latency(port, measured)
    figures["first_home"] = timing.latency(port, [page("/")])
    visits = {"home": page("/"), "empty": page("/search")}
    if areas := answer(port, "/api/categories")["categories"]:
        visits["category"] = page("/categories", category=areas[0]["value"])
    return figures | {name: timing.latency(port, [it] * _VISITS) for name, it in visits.items()}


def _additions(site: Paperfacet, work: Work) -> float:
    """The median of a few imports of new papers, by authors whom the collection has."""
    growth, seconds = Growth(work.records), []
    for number in range(1000, 1000 + _ADDITIONS):
        models = random.Random(number).choices(work.records, k=_ADDED)
        new = zip(growth.copy(number, models), models, strict=True)
        records = (record | {"authors": model.get("authors", [])} for record, model in new)
        seconds.append(site.run("index", corpus.write(records, site.home / "new.jsonl")).seconds)
    return median(seconds)
