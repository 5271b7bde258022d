"""Pages that help to write a query."""

from collections.abc import Iterator
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from indexer.errors import RequestError
from indexer.search.query import MAX_LENGTH, MAX_NESTING, MAX_TERMS
from indexer.search.query.parser import MAX_PREFIXES
from webapp.collection import catalogue
from webapp.forms.advanced import AdvancedForm, carried, carried_filters
from webapp.forms.search import SuggestForm
from webapp.i18n.labels import facet_title, field_title, translate
from webapp.links import StateLinks
from webapp.templating import current_site
from webapp.views import api

blueprint = Blueprint("help", __name__)


@blueprint.app_template_global()
def advanced_address(links: StateLinks) -> str:
    """Return the address of the advanced form with a search's query, scope and filters."""
    given = links.state.parameters()
    pairs = [*(it for it in given if it[0] in ("q", "scope")), *carried(given)]
    return current_site().page(f"/advanced?{urlencode(pairs)}".removesuffix("?"))


@blueprint.get("/advanced")
def advanced() -> ResponseReturnValue:
    form, filters = AdvancedForm.as_typed(), carried_filters()
    if not any(field.name in request.args for field in form):
        filled = AdvancedForm.of_query(SuggestForm.read().q.data or "")
        return render_template("advanced.html", form=filled, kept=carried(filters))
    if form.validate():
        try:
            if query := form.query():
                scope = [("scope", "fulltext")] * (request.args.get("scope") == "fulltext")
                pairs = [("q", query), *filters, *scope]
                return redirect(current_site().page(f"/search?{urlencode(pairs)}"))
            form.form_errors.append(gettext("Fill in at least one line with a word or a year."))
        except RequestError as error:
            form.form_errors.append(translate(error.message))
    return render_template("advanced.html", form=form, kept=carried(filters)), 400


@blueprint.get("/suggestions")
def suggestions() -> Response:
    """Serve `/api/suggest` with notes in the visitor's language, which the API ignores."""
    return api.suggest()


@blueprint.get("/help")
def syntax() -> str:
    return render_template(
        "help.html",
        max_length=MAX_LENGTH,
        max_terms=MAX_TERMS,
        max_prefixes=MAX_PREFIXES,
        max_nesting=MAX_NESTING,
        own_fields=list(_own_fields()),
    )


def _own_fields() -> Iterator[tuple[str, str]]:
    """Yield the syntax and title of each query field that not every collection has."""
    schema, summary = catalogue().schema(fresh=True), catalogue().recent_summary()
    for name in ("institution", "session"):
        if summary and name in summary.facets:
            yield f"{name}:…", facet_title(schema.facets[name])
    for field in schema.configuration.fields:
        yield f"{field.name}:{'2..4.5' if field.type == 'number' else '…'}", field_title(field)
