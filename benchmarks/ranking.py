"""nDCG@10 of /api/search on judged collections, without vectors and with them.

python benchmarks/ranking.py FOLDER... [--vectors FILE]

A folder holds papers.jsonl.gz, queries.jsonl (id, text) and qrels.tsv (query, paper, grade, under
a heading). Each is imported into a collection of its own, which is dropped afterwards.
"""

import argparse
import json
import statistics
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

import ir_measures
import numpy as np

from indexer.cli.importing import import_paths
from indexer.embeddings import Embeddings
from indexer.embeddings.model import load_encoder
from indexer.engine.connection import Engine, connect
from indexer.engine.generations import Generations
from indexer.enrich.progress import PublishedProgress
from indexer.enrich.vectors import TextEncoder, embed
from indexer.progress import Progress
from indexer.search.catalogue import Catalogue
from indexer.search.query import parse
from indexer.settings import Settings, load_settings
from webapp.app import create_app

MEASURE = ir_measures.nDCG @ 10


class Remembering:
    """An encoder that keeps its vectors in a file, since encoding is most of a run's time."""

    def __init__(self, encoder: TextEncoder, file: Path | None) -> None:
        self.name = encoder.name
        self._encoder = encoder
        self._file = file
        self._known: dict[str, Any] = {}
        if file and file.exists():
            with np.load(file) as kept:
                self._known = dict(zip(kept["keys"].tolist(), kept["vectors"], strict=True))

    def encode(self, texts: Sequence[str]) -> Any:
        keys = [blake2b(f"{self.name} {t}".encode(), digest_size=12).hexdigest() for t in texts]
        for key, text in zip(keys, texts, strict=True):
            if key not in self._known:
                self._known[key] = self._encoder.encode([text])[0]
        return np.array([self._known[key] for key in keys])

    def save(self) -> None:
        if self._file:
            with self._file.open("wb") as file:
                np.savez(file, keys=list(self._known), vectors=list(self._known.values()))


@dataclass(frozen=True)
class Judged:
    """A folder, and the collection into which it was imported."""

    folder: Path
    engine: Engine
    settings: Settings
    has_vectors: bool = False


def read_qrels(folder: Path) -> list[ir_measures.Qrel]:
    rows = [line.split("\t") for line in (folder / "qrels.tsv").read_text().splitlines()[1:]]
    return [ir_measures.Qrel(query, paper, int(grade)) for query, paper, grade in rows]


def quality(engine: Engine, settings: Settings, folder: Path) -> str:
    """A query that finds nothing counts as 0."""
    qrels = read_qrels(folder)
    judged = {qrel.query_id for qrel in qrels}
    asked = map(json.loads, (folder / "queries.jsonl").read_text().splitlines())
    queries = {query["id"]: query["text"] for query in asked if query["id"] in judged}
    app = create_app(settings, engine)
    # The site would rank its first queries by words, while the vectors load.
    embeddings = Embeddings(engine, settings)
    app.extensions["catalogue"] = Catalogue(engine, settings.collection, embeddings, wait=True)
    client, run = app.test_client(), []
    for id, text in queries.items():
        answer = client.get("/api/search", query_string={"q": text}).get_json()
        for place, hit in enumerate([*answer["hits"], *answer["related"]]):
            run.append(ir_measures.ScoredDoc(id, hit["source_ids"][0], -place))
    scores = {each.query_id: each.value for each in ir_measures.iter_calc([MEASURE], qrels, run)}
    plain = [id for id, text in queries.items() if parse(text).is_plain]
    return (
        f"{statistics.mean(scores.get(id, 0) for id in queries):.4f} on {len(queries)} queries, "
        f"{statistics.mean(scores.get(id, 0) for id in plain):.4f} on the {len(plain)} plain ones"
    )


def judged_collections(description: str | None) -> Iterator[Judged]:
    """Import each folder of the command line, and yield it without vectors and then with them."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--vectors", type=Path, help="A file that keeps vectors between runs.")
    given = parser.parse_args()
    settings = load_settings()
    engine = connect(settings, patient=True)
    encoder = Remembering(load_encoder(settings.model, download=True), given.vectors)
    for folder in given.folders:
        name = f"ranking-{uuid.uuid4().hex[:8]}"
        judged = Judged(folder, engine, replace(settings, collection=name))
        try:
            import_paths([str(folder / "papers.jsonl.gz")], name, lambda: engine, Progress())
            yield judged
            embed(engine, name, encoder, PublishedProgress(engine, name, Progress()))
            encoder.save()
            yield replace(judged, has_vectors=True)
        finally:
            Generations(engine, name).drop()


def main() -> None:
    for it in judged_collections(__doc__):
        name = f"{it.folder.name} {'with' if it.has_vectors else 'without'} vectors"
        print(f"{name}: {quality(it.engine, it.settings, it.folder)}", flush=True)


if __name__ == "__main__":
    main()
