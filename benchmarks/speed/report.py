"""A run's figures in tables and a chart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from benchmarks.speed.trials import Figures

_OTHER_PAGES = {
    "home": "Home page",
    "empty": "Empty search",
    "category": "Largest top-level category",
    "suggest": "Suggestions",
    "author": "Author lookup, JSON",
    "author_page": "Author lookup, page",
    "like_1": "Search like one paper",
    "like_50": "Search like 50 papers",
}


@dataclass(frozen=True)
class Ratio:
    work: str
    figure: float
    base: float
    unit: str
    more_is_better: bool = False


def against_peer(own: Figures, peer: Figures) -> Iterator[Ratio]:
    yield from _times("JSON", own["api"])
    yield from _times("Whole page", own["page"])
    yield _rate(own["load_16"])
    yield Ratio("Import", own["load"], peer["load"], "s")


def against_corpus(grown: Figures, own: Figures) -> Iterator[Ratio]:
    yield Ratio("Import", grown["load"], own["load"], "s")
    yield Ratio("The import's memory", grown["memory"], own["memory"], "MB")
    yield Ratio("The engine's disk", grown["disk"], own["disk"], "MB")
    yield Ratio("Adding 100 papers", grown["add"]["median"], grown["add"]["base"]["median"], "s")
    yield from _times("Whole page", grown["page"])
    yield _rate(grown["load_16"])


def against_words(enriched: Figures) -> Iterator[Ratio]:
    return _times("JSON", enriched["api"])


def _times(work: str, measured: Figures) -> Iterator[Ratio]:
    for share in ("median", "p95"):
        yield Ratio(f"{work}, {share}", measured[share], measured["base"][share], "ms")


def _rate(measured: Figures) -> Ratio:
    errors = f", {count} errors" if (count := measured["errors"]) else ""
    rates = measured["rate"], measured["base"]["rate"]
    return Ratio(f"JSON, 16 clients{errors}", *rates, "a second", more_is_better=True)


def table(rows: Iterable[Ratio], own: str, other: str) -> str:
    lines = [f"| | {own} | {other} | Ratio |", "|---|--:|--:|--:|"]
    for row in rows:
        figures = " | ".join(f"{_rounded(it)} {row.unit}" for it in (row.figure, row.base))
        lines.append(f"| {row.work} | {figures} | {row.figure / row.base:.2f} |")
    return "\n".join(lines)


def other_pages(own: Figures) -> str:
    rows = (
        f"| {it} | {own[name]['median']:.1f} ms |"
        for name, it in _OTHER_PAGES.items()
        if name in own
    )
    return "\n".join(["| | Median |", "|---|--:|", *rows])


def chart(pairs: list[Ratio]) -> str:
    """An SVG of Paperfacet's figures beside Meilisearch's, each pair to its own scale."""
    height, parts = 50 * len(pairs) + 40, []
    colours = {"Paperfacet": "#2457c5", "Meilisearch": "#9aa1ad"}
    for place, (name, colour) in enumerate(colours.items()):
        x = 270 + 120 * place
        parts.append(f'<rect x="{x}" y="10" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 18}" y="21">{name}</text>')
    for number, row in enumerate(pairs):
        top, better = 40 + 50 * number, "more" if row.more_is_better else "less"
        parts.append(f'<text x="12" y="{top + 14}">{escape(row.work)}</text>')
        parts.append(f'<text x="12" y="{top + 31}" fill="#5c6370">{better} is better</text>')
        for y, figure, colour in zip(
            (top, top + 18), (row.figure, row.base), colours.values(), strict=True
        ):
            width = 330 * figure / max(row.figure, row.base)
            parts.append(f'<rect x="270" y="{y}" width="{width:.0f}" height="16" fill="{colour}"/>')
            label = f"{_rounded(figure)} {row.unit}"
            parts.append(f'<text x="{276 + width:.0f}" y="{y + 13}">{label}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" role="img" '
        'font-family="sans-serif" font-size="13"><title>Paperfacet and Meilisearch</title>\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _rounded(figure: float) -> str:
    return f"{figure:.1f}" if figure < 100 else f"{figure:,.0f}"
