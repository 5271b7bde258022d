"""The filters and globals that templates can call."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from flask import Blueprint, current_app, request
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from indexer.paper import Paper, category_label, category_lineage, category_name
from indexer.schema.configuration import Configuration, HostField
from indexer.search.request import MAX_EXAMPLES
from indexer.text.display import excerpt, marked_html
from webapp.collection import catalogue, current_schema
from webapp.i18n import labels, locale
from webapp.i18n.field_labels import field_label
from webapp.links import SiteLinks
from webapp.menu import has_days
from webapp.pdfs import served_pdfs
from webapp.presenters import paper
from webapp.presenters.chip_groups import chip_groups
from webapp.presenters.expansions import expansion_line
from webapp.presenters.markup import facets, papers

blueprint = Blueprint("templating", __name__)


def configure(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined
    # Jinja's chain of globals is flattened anew for each template that a page includes.
    environment.make_globals = lambda d: environment.globals | dict(d or {})  # type: ignore[method-assign]
    environment.filters.update(
        number="{:,}".format,
        marked=_safe(marked_html),
        excerpt=_excerpt,
        lineage=_lineage,
        unlike=_unlike,
        category_label=category_label,
        category_name=category_name,
        author_links=_safe(papers.author_links),
        category_links=_safe(papers.category_links),
        keyword_links=_safe(papers.keyword_links),
        distinct_links=paper.distinct_links,
        served_pdfs=served_pdfs,
        marked_heading=paper.marked_heading,
        published=paper.venue_and_year,
        affiliations=paper.affiliations,
        fixed_label=labels.fixed_label,
        facet_title=labels.facet_title,
        field_label=field_label,
        field_title=labels.field_title,
        filled_fields=_filled_fields,
        kind_name=labels.kind_name,
        hint_text=labels.hint_text,
    )
    environment.globals.update(
        value_label=labels.value_label,
        expansion_line=expansion_line,
        chip_groups=chip_groups,
        has_days=has_days,
        most_examples=MAX_EXAMPLES,
        current_schema=current_schema,
        recent_summary=lambda: catalogue().recent_summary(),
        cached_include=_cached_include(environment),
        hit=_safe(papers.hit),
        brief_hit=_safe(papers.brief_hit),
        retracted_mark=_safe(papers.retracted_mark),
        resemblance=_safe(papers.resemblance),
        star=_safe(papers.star),
        cite=_safe(papers.cite),
        keyword_tags=_safe(papers.keywords),
        inferred_mark=_safe(papers.inferred_mark),
        facet_rows=_safe(facets.facet_rows),
        histogram=_safe(facets.histogram),
    )


@blueprint.app_context_processor
def site_links() -> dict[str, SiteLinks]:
    return {"site": current_site()}


def current_site() -> SiteLinks:
    inferred = request.args.get("inferred", "").strip() != "0"
    return SiteLinks(request.script_root, inferred, current_schema().configuration.site.time_zone)


def _safe(write: Callable[..., str]) -> Callable[..., Markup]:
    return lambda *values, **options: Markup(write(*values, **options))


def _cached_include(environment: Environment) -> Callable[[str, SiteLinks], Markup]:
    """Build a caching include, for templates that vary only by language and site links."""

    @lru_cache(maxsize=64)
    def rendered(name: str, site: SiteLinks, language_code: str) -> Markup:
        return Markup(environment.get_template(name).render(site=site, config=current_app.config))

    return lambda name, site: rendered(name, site, locale.current())


def _filled_fields(found: Paper, configuration: Configuration) -> list[HostField]:
    return [field for field in configuration.fields if found.extra.get(field.name)]


def _excerpt(text: str) -> list[Markup]:
    return [Markup(part) for part in excerpt(text, (), papers.EXCERPT_LENGTH)]


def _unlike(spellings: Iterable[str], name: str) -> list[str]:
    """Return the spellings that differ from a name, and from each other, in more than case."""
    first = {name.casefold(): name}
    for spelling in spellings:
        first.setdefault(spelling.casefold(), spelling)
    return list(first.values())[1:]


def _lineage(path: str) -> list[tuple[str, str]]:
    return [(category_name(step), step) for step in category_lineage(path)]
