"""python -m benchmarks.speed CORPUS QUERIES"""

import json
import platform
import random
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import psutil

from benchmarks.speed import corpus, meilisearch, paperfacet, report, trials
from benchmarks.speed.trials import Figures, Work
from indexer.cpu_count import cores

_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("queries", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--meilisearch", "program", default="meilisearch", help="The peer's program.")
@click.option("--elasticsearch", is_flag=True, help="Also search on the tests' Elasticsearch.")
@click.option("--times", type=click.IntRange(2), help="Also grow the corpus so many times.")
@click.option("--vectors", type=click.IntRange(100), help="Also enrich a sample of this size.")
@click.option("--json", "json_file", type=_OUTPUT, help="Write every figure here.")
@click.option("--chart", "chart_file", type=_OUTPUT, help="Write an SVG chart here.")
def main(
    folder: Path,
    queries: Path,
    program: str,
    elasticsearch: bool,
    times: int | None,
    vectors: int | None,
    json_file: Path | None,
    chart_file: Path | None,
) -> None:
    """Time Paperfacet and Meilisearch on a FOLDER of JSON Lines, with a file of QUERIES."""
    if not (found := shutil.which(program)):
        raise click.UsageError("Meilisearch is not on PATH. conda-forge has it: meilisearch=1.5.1")
    records = corpus.read(folder)
    texts = [line for line in queries.read_text(encoding="utf-8").splitlines() if line.strip()]
    if not records or len(texts) < 4:
        raise click.UsageError("Give a folder of .jsonl or .jsonl.gz files, and four queries.")
    memory = psutil.virtual_memory().total >> 30
    machine = f"{cores()} cores, {memory} GiB, Python {platform.python_version()}"
    run: dict[str, Figures] = {"machine": {"description": machine}}
    with tempfile.TemporaryDirectory(prefix="paperfacet-speed-") as scratch:
        work = Work(records, texts, Path(scratch))
        try:
            source = folder.absolute()
            for name, figures in _trials(work, source, found, elasticsearch, times, vectors):
                click.echo(f"Measured: {name}", err=True)
                run[name] = figures
                if json_file:
                    json_file.write_text(json.dumps(run, indent=1) + "\n")
        except OSError as error:
            raise click.ClickException(str(error)) from error
    click.echo("\n\n".join(_tables(run)))
    if chart_file:
        rows = list(report.against_peer(run["paperfacet"], run["meilisearch"]))
        chart_file.write_text(report.chart(rows), encoding="utf-8")


def _trials(
    work: Work,
    source: Path,
    program: str,
    elasticsearch: bool,
    times: int | None,
    vectors: int | None,
) -> Iterator[tuple[str, Figures]]:
    """One after the other, so that only one server is busy at any time."""
    with (
        meilisearch.running(program, work.folder / "meilisearch") as peer,
        paperfacet.running(work.folder / "corpus") as site,
    ):
        yield "meilisearch", trials.of_meilisearch(work, peer)
        yield "paperfacet", trials.of_paperfacet(work, source, site, peer)
        if elasticsearch:
            yield "elasticsearch", trials.of_elasticsearch(work, source, peer)
        if vectors:
            size = min(vectors, len(work.records))
            sample = replace(work, records=random.Random(1).sample(work.records, size))
            yield "vectors", trials.of_vectors(sample)
        if times:
            yield "growth", trials.of_growth(work, source, times, site)


def _tables(run: dict[str, Figures]) -> Iterator[str]:
    own, peer = run["paperfacet"], run["meilisearch"]
    other = f"Meilisearch {peer['version']}"
    yield f"{own['papers']:,} papers; {run['machine']['description']}"
    yield report.table(report.against_peer(own, peer), "Paperfacet", other)
    yield report.other_pages(own)
    if "elasticsearch" in run:
        rows = report.against_peer(run["elasticsearch"], peer)
        yield report.table(rows, "Paperfacet on Elasticsearch", other)
    if enriched := run.get("vectors"):
        yield f"{enriched['papers']:,} papers; enrich handled {enriched['enrich']:.1f} a second"
        yield report.table(report.against_words(enriched), "With vectors", "Without")
        yield report.other_pages(enriched)
    if "growth" in run:
        yield report.table(report.against_corpus(run["growth"], own), "Grown", "Corpus")


if __name__ == "__main__":
    main()
