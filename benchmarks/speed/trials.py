"""What is measured. Each trial gives its figures by name; times are in seconds or milliseconds."""

import random
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.speed import corpus, paperfacet, timing
from benchmarks.speed.corpus import Growth, Record
from benchmarks.speed.meilisearch import Meilisearch
from benchmarks.speed.paperfacet import Paperfacet, answer, page
from benchmarks.speed.timing import Load, Request
from indexer.settings import NO_MODEL, load_settings
from tests.elasticsearch.server import running_server

Figures = dict[str, Any]

_ADDED = 100
_ADDITIONS = 5
_VISITS = 100


@dataclass(frozen=True)
class Work:
    records: list[Record]
    queries: list[str]
    folder: Path


def of_meilisearch(work: Work, peer: Meilisearch) -> Figures:
    return {"version": peer.version(), "load": peer.load(work.records)}


def of_paperfacet(work: Work, source: Path, site: Paperfacet, peer: Meilisearch) -> Figures:
    return _imported(site, source) | _beside_peer(site, peer, work) | _other_pages(site, work)


def of_elasticsearch(work: Work, source: Path, peer: Meilisearch) -> Figures:
    with running_server(load_settings().cache, as_deployed=True) as cluster:
        site = Paperfacet(work.folder / "elasticsearch", cluster)
        return {"load": site.run("index", source).seconds} | _beside_peer(site, peer, work)


def of_growth(work: Work, source: Path, times: int, small: Paperfacet) -> Figures:
    """The grown collection. The figures under "base" are those of the `small` one beside it."""
    growth = Growth(work.records)
    copies = chain.from_iterable(growth.copy(number) for number in range(1, times))
    generated = corpus.write(copies, work.folder / "generated.jsonl")
    with paperfacet.running(work.folder / "growth") as site:
        figures = _imported(site, source, generated)
        for measure in ("page", "load_16"):
            asked = _searches(measure, work)
            with site.serving() as port, small.serving() as base:
                loads = Load(port, asked, small.paused), Load(base, asked, site.paused)
                figures[measure] = _compared(measure, *loads)
        return figures | {"add": _additions(site, small, work)}


def of_vectors(work: Work) -> Figures:
    """The enriched papers. The figures under "base" are of ranking them without their vectors."""
    source = corpus.write(work.records, work.folder / "sample.jsonl")
    with paperfacet.running(work.folder / "vectors") as site:
        site.run("index", source)
        rate = len(work.records) / site.run("enrich").seconds
        # A command waits for the vectors' cache, which a new server would build while it answers.
        site.run("search", work.queries[0])

        def uncached() -> nullcontext[None]:
            """Both servers ask the same engine the same questions."""
            return nullcontext(site.clear_caches())

        asked = _searches("api", work)
        with site.serving() as port, site.serving(PAPERFACET_MODEL=NO_MODEL) as base:
            api = _compared("api", Load(port, asked, uncached), Load(base, asked, uncached))
        return _other_pages(site, work) | {"api": api, "enrich": rate}


_MEASURES = {
    "load_16": ("/api/search", timing.throughputs),
    "api": ("/api/search", timing.latencies),
    "page": ("/search", timing.latencies),
}


def _halves(requests: Sequence[Request]) -> tuple[Sequence[Request], Sequence[Request]]:
    """Those that warm a server up, and those that are measured."""
    return requests[: len(requests) // 2], requests[len(requests) // 2 :]


def _imported(site: Paperfacet, *sources: Path) -> Figures:
    done = site.run("index", *sources)
    return {"load": done.seconds, "memory": done.peak_megabytes, "disk": site.stored_megabytes()}


def _searches(measure: str, work: Work) -> list[Request]:
    return [page(_MEASURES[measure][0], q=query) for query in work.queries]


def _beside_peer(site: Paperfacet, peer: Meilisearch, work: Work) -> Figures:
    """Each measure of a new server. The figures under "base" are the peer's."""
    figures: Figures = {}
    base = Load(peer.port, [peer.search(query) for query in work.queries], site.paused)
    for measure in _MEASURES:
        with site.serving() as port:
            figures[measure] = _compared(measure, Load(port, _searches(measure, work)), base)
    return figures


def _compared(measure: str, *loads: Load) -> Figures:
    """Warm two servers up, and measure them in turns."""
    timing.throughputs(*(replace(it, requests=_halves(it.requests)[0]) for it in loads))
    take = _MEASURES[measure][1]
    own, base = take(*(replace(it, requests=_halves(it.requests)[1]) for it in loads))
    return own | {"base": base}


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


def _additions(site: Paperfacet, small: Paperfacet, work: Work) -> Figures:
    """The median of a few imports of new papers, by authors whom the collections have."""
    growth, seconds = Growth(work.records), []
    for number in range(1000, 1000 + _ADDITIONS):
        models = random.Random(number).choices(work.records, k=_ADDED)
        new = zip(growth.copy(number, models), models, strict=True)
        records = (record | {"authors": model.get("authors", [])} for record, model in new)
        file = corpus.write(records, work.folder / "new.jsonl")
        seconds.append([each.run("index", file).seconds for each in (site, small)])
    own, base = map(median, zip(*seconds, strict=True))
    return {"median": own, "base": {"median": base}}
