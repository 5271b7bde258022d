"""One pass of `enrich`: keywords and vectors at once, and then categories, which use both."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from indexer.batches import batches
from indexer.embeddings.cache import VectorCache
from indexer.embeddings.model import Encoder, ModelUnavailableError, load_encoder
from indexer.embeddings.model_files import keep_revision
from indexer.embeddings.store import VectorStore
from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation
from indexer.engine.lease import Lease
from indexer.engine.state import State
from indexer.enrich.backfill import (
    Backfill,
    current_version,
    has_field,
    inferred_in,
    last_version,
    needs_inference,
)
from indexer.enrich.category_plan import plan_categories
from indexer.enrich.keywords import infer_keywords
from indexer.enrich.progress import PublishedProgress
from indexer.enrich.vectors import BackgroundEncoding
from indexer.paper import Paper
from indexer.progress import Progress
from indexer.search.catalogue import Catalogue
from indexer.settings import Settings
from indexer.text.folding import fold

if TYPE_CHECKING:
    from indexer.enrich.categories import Predictor, Sample

# The most papers that inference learns from.
_MAX_BACKGROUND = 20_000
_MAX_LABELLED = 30_000
_MAX_UNLABELLED = 10_000
_MAX_KEYWORDS_IN_USE = 100_000
_PAPERS_PER_PREDICTION = 2000
_EVERYTHING: Json = {"match_all": {}}
_LABELLED = has_field("categories")
_UNLABELLED: Json = {"bool": {"must_not": [_LABELLED]}}


@dataclass(frozen=True)
class Enriched:
    """How many papers each step looked at."""

    keywords: int
    vectors: int
    categories: int


def enrich(
    engine: Engine, settings: Settings, progress: Progress, *, again: bool = False
) -> Enriched:
    """Add keywords, vectors and categories while search goes on. `again` infers all anew."""
    collection = settings.collection
    catalogue = Catalogue(engine, collection)
    catalogue.summary()
    with Lease(engine, collection, "paperfacet enrich", progress, name="enricher") as lease:
        published = PublishedProgress(engine, collection, progress)
        backfill = Backfill(engine, collection, lease.check, published)
        try:
            backfill.recover()
            encoder = _load_encoder(settings, published)
            model = encoder.name if encoder else None
            # Keywords use one core at most, and often wait for the engine.
            background = BackgroundEncoding(engine, collection, encoder) if encoder else None
            with background or nullcontext():
                keywords = _add_keywords(backfill, again)
                vectors = background.finish(published) if background else 0
            categories = _add_categories(backfill, model, again)
        finally:
            published.end()
    if model:
        VectorCache(engine, settings).load(catalogue.summary(), wait=True)
    return Enriched(keywords, vectors, categories)


def _add_keywords(backfill: Backfill, again: bool) -> int:
    state = State(backfill.engine, backfill.collection)
    version = current_version(
        state, "keywords", backfill.count(_EVERYTHING), "phrases", again=again
    )

    def infer(papers: Sequence[Paper]) -> Sequence[tuple[str, ...]]:
        others = backfill.papers({"bool": {"must_not": [needs_inference("keywords", version)]}})
        background = list(islice(others, max(0, _MAX_BACKGROUND - len(papers))))
        backfill.progress.begin("Finding keywords", len(papers) + len(background))
        return infer_keywords(papers, background, _in_use(backfill), backfill.progress.advance)

    return backfill.fill("keywords", version, infer)


def _in_use(backfill: Backfill) -> dict[str, tuple[str, int]]:
    body = {
        "query": {"term": {"facet": "keyword"}},
        "sort": [{"papers": {"order": "desc"}}, {"value": {"order": "asc"}}],
        "_source": ["label"],
    }
    hits = backfill.engine.scan(Generation(backfill.collection).vocabulary, body, 5000)
    return {
        hit["sort"][1]: (hit["_source"]["label"], hit["sort"][0])
        for hit in islice(hits, _MAX_KEYWORDS_IN_USE)
    }


def _load_encoder(settings: Settings, published: PublishedProgress) -> Encoder | None:
    published.begin("Loading the model")
    try:
        return load_encoder(keep_revision(settings.model, published.model), download=True)
    except ModelUnavailableError as error:
        published.say(f"No vectors, so papers are ranked by words alone. {error}")
        return None


def _add_categories(backfill: Backfill, model: str | None, again: bool) -> int:
    state = State(backfill.engine, backfill.collection)
    last = None if again else last_version(state, "categories")
    labelled, unlabelled = backfill.count(_LABELLED), backfill.count(_UNLABELLED)
    plan = plan_categories(
        labelled, unlabelled, varied=_are_varied(backfill), last_method=last.method if last else ""
    )
    # Only what the plan uses counts, so a few labelled papers leave the topics as they are.
    version = current_version(
        state,
        "categories",
        labelled if plan.learns else 0,
        plan.method(model),
        again=again,
        unlabelled=unlabelled if plan.finds_topics else 0,
    )
    store = VectorStore(backfill.engine, backfill.collection, model) if model else None
    most_labelled = _MAX_LABELLED if plan.learns else 0
    most_unlabelled = _MAX_UNLABELLED if plan.finds_topics else 0

    def first(query: Json, count: int) -> list[Paper]:
        return list(islice(backfill.papers(query), count))

    @cache
    def predictor() -> "Predictor":
        # scikit-learn takes seconds to import, which a pass with nothing to do is spared.
        from indexer.enrich.categories import fit_predictor

        # New papers join the topics that are there, rather than unsettling them.
        done = first(inferred_in("categories", version), most_unlabelled)
        return fit_predictor(
            _samples(first(_LABELLED, most_labelled), store),
            _samples(first(_UNLABELLED, most_unlabelled), store),
            {path for paper in done for path in paper.inferred_categories},
        )

    def infer(papers: Sequence[Paper]) -> Sequence[tuple[str, ...]]:
        backfill.progress.begin("Finding categories", len(papers))
        answers: list[tuple[str, ...]] = []
        for batch in batches(papers, _PAPERS_PER_PREDICTION):
            answers += predictor().predict(_samples(batch, store))
            backfill.progress.advance(len(batch))
        return answers

    return backfill.fill("categories", version, infer)


def _are_varied(backfill: Backfill) -> bool:
    """Return whether the papers with given categories differ in them."""
    given = (set(paper.categories) for paper in islice(backfill.papers(_LABELLED), _MAX_LABELLED))
    first = next(given, None)
    return any(categories != first for categories in given)


def _samples(papers: Sequence[Paper], store: VectorStore | None) -> list["Sample"]:
    import numpy as np

    from indexer.enrich.categories import Sample

    vectors = store.get([paper.text_key for paper in papers]) if store else {}
    # A paper that arrived during the pass has no vector yet.
    blank = np.zeros_like(next(iter(vectors.values()))) if vectors else None
    return [
        Sample(
            p.text,
            vectors.get(p.text_key, blank),
            p.categories,
            p.all_keywords,
            tuple(fold(author.name) for author in p.authors),
            p.title or "",
            keywords_inferred=not p.keywords,
        )
        for p in papers
    ]
