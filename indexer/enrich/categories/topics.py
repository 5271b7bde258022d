"""Topics for papers that have no categories: phrases whose papers resemble each other.

The label comes first and the papers follow, so that it is true of them. A cluster that is named
afterwards often gets the name of a small part of it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from indexer.batches import batches
from indexer.enrich.categories.features import Sample
from indexer.enrich.categories.labels import Labels, candidate_labels, labels_named
from indexer.enrich.categories.membership import Papers, Siblings, topics_of
from indexer.enrich.categories.projection import Projection, fit_projection
from indexer.enrich.categories.selection import select_topics
from indexer.enrich.category_plan import MIN_PAPERS_FOR_TOPICS
from indexer.paper import CATEGORY_SEPARATOR, category_lineage, category_name, category_parent

_MIN_PAPERS_TO_DIVIDE = 40
_MIN_PAPERS_OF_AREA = 2
_MIN_PAPERS_OF_SUBTOPIC = 4
_PAPERS_PER_BATCH = 5000


@dataclass(frozen=True)
class Topics:
    _model: tuple[Projection, Labels, Siblings] | None = None
    # The answers for the papers among which the topics were found, which need no second reading.
    _known: Mapping[Sample, tuple[str, ...]] = field(default_factory=dict)

    def predict(self, samples: Sequence[Sample]) -> list[tuple[str, ...]]:
        """Return for each paper one path, as deep as its labels fit, or none."""
        if self._model is None:
            return [()] * len(samples)
        projection, labels, areas = self._model
        answers = dict(self._known)
        for batch in batches((it for it in samples if it not in self._known), _PAPERS_PER_BATCH):
            papers = Papers(projection.points(batch), labels.mentions(batch))
            answers.update(zip(batch, _categories(papers, labels, areas), strict=True))
        return [answers[sample] for sample in samples]


def find_topics(samples: Sequence[Sample], paths: Collection[str] = ()) -> Topics:
    """Find the papers' topics. If `paths` names the topics that they have, no others are made."""
    if len(samples) < MIN_PAPERS_FOR_TOPICS:
        return Topics()
    kept = {up for path in paths for up in category_lineage(path)}
    names = sorted(set(map(category_name, kept)))
    labels = labels_named(names, samples) if kept else candidate_labels(samples)
    strengths = labels.mentions(samples)
    if not strengths.any():
        return Topics()
    projection, points = fit_projection(samples)
    papers = Papers(points, strengths)
    areas = _divide(papers, labels, kept, None).with_unmentioned(papers)
    assigned = areas.assign(papers)
    topics = list(areas.topics)
    for position, topic in enumerate(topics):
        own = papers[assigned == position]
        if len(own) >= (1 if kept else _MIN_PAPERS_TO_DIVIDE):
            parts = _divide(own, labels, kept, labels.names[topic.label])
            topics[position] = replace(topic, parts=parts)
    areas = replace(areas, topics=topics)
    known = dict(zip(samples, _categories(papers, labels, areas), strict=True))
    return Topics((projection, labels, areas), known)


def _categories(papers: Papers, labels: Labels, areas: Siblings) -> list[tuple[str, ...]]:
    paths = areas.paths(papers, labels.names)
    return [(CATEGORY_SEPARATOR.join(path),) if path else () for path in paths]


def _divide(papers: Papers, labels: Labels, kept: set[str], parent: str | None) -> Siblings:
    mean = papers.points.mean(axis=0)
    if kept:
        names = {category_name(path) for path in kept if category_parent(path) == parent}
        columns = [column for column, name in enumerate(labels.names) if name in names]
        return Siblings(mean, [t for t in topics_of(columns, papers) if t.cohesion > 0])
    fewest = _MIN_PAPERS_OF_SUBTOPIC if parent else _MIN_PAPERS_OF_AREA
    fewest = max(fewest, round(len(papers) ** 0.5 / 4))
    topics = select_topics(papers, labels, parent, fewest)
    return Siblings(mean, topics).without_small(papers, fewest)
