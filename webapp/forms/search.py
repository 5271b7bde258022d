"""Forms that validate a query string. Unknown parameters and empty values are ignored."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

from flask import request
from flask_babel import gettext, lazy_gettext
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field, IntegerField, StringField
from wtforms.fields.core import UnboundField
from wtforms.validators import AnyOf, Length, NumberRange, Optional, ValidationError

from indexer.errors import RequestError
from indexer.formats.writers.formatted import STYLES
from indexer.paper import Paper
from indexer.schema.facets import FACETS
from indexer.search.periods import parse_period
from indexer.search.query import MAX_LENGTH
from indexer.search.request import (
    DEFAULT_SIZE,
    MATCHES,
    MAX_CHOICES,
    MAX_SIZE,
    SCOPES,
    SORTS,
    Choice,
    SearchRequest,
    filter_parameters,
    with_filters,
)
from indexer.search.results import Hit
from webapp.collection import current_schema
from webapp.i18n.labels import translate

MAX_LOOKUP_LENGTH = 200
_MAX_CURSOR_LENGTH = 1000
_MAX_PAGE = 1_000_000
MAX_YEAR = 9999
PAPER_FIELDS = tuple(Paper().as_record())
HIT_FIELDS = tuple(Hit(Paper()).as_json())


class _ValuesField(Field):
    """A repeatable parameter, each of whose values is put into its normal form."""

    def __init__(self, normalise: Callable[[str], str], **options: Any) -> None:
        super().__init__(default=(), **options)
        self.normalise = normalise

    def process_formdata(self, valuelist: list[str]) -> None:
        if len(valuelist) > MAX_CHOICES:
            raise ValueError(gettext("Give at most %(limit)s values.", limit=MAX_CHOICES))
        try:
            self.data = tuple(dict.fromkeys(filter(None, map(self.normalise, valuelist))))
        except RequestError as error:
            raise ValueError(translate(error.message)) from error


class _NamesField(Field):
    """A list of known names: between commas, as a repeated parameter, or both."""

    def __init__(self, known: tuple[str, ...], **options: Any) -> None:
        super().__init__(default=(), **options)
        self.known = known

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = tuple(dict.fromkeys(" ".join(valuelist).replace(",", " ").split()))
        if unknown := next((name for name in self.data if name not in self.known), None):
            raise ValueError(
                gettext(
                    "There is no field '%(field)s'. Use one of: %(fields)s.",
                    field=unknown[:MAX_LOOKUP_LENGTH],
                    fields=", ".join(self.known),
                )
            )


def at_most(limit: int) -> Length:
    message = lazy_gettext("Use at most %(limit)s characters.", limit=format(limit, ","))
    return Length(max=limit, message=message)


def _text(limit: int) -> StringField:
    return StringField(default="", validators=[at_most(limit)])


def _number(low: int, high: int, default: int | None = None) -> IntegerField:
    message = lazy_gettext("Use a whole number from %(low)s to %(high)s.", low=low, high=high)
    return IntegerField(default=default, validators=[Optional(), NumberRange(low, high, message)])


def _one_of(values: tuple[str, ...]) -> StringField:
    message = lazy_gettext("Use one of: %(values)s.")
    return StringField(validators=[Optional(), AnyOf(values, message)])


class QueryStringForm(FlaskForm):  # type: ignore[misc]
    class Meta:
        # These forms only read, and their addresses are made to be shared.
        csrf = False

        def get_translations(self, form: FlaskForm) -> None:
            """Skip WTForms' translations, which it reads from disk each time; we have ours."""

    @classmethod
    def as_typed(cls) -> Self:
        given = ((name, value.strip()) for name, value in request.args.items(multi=True))
        return cls(formdata=MultiDict([(name, value) for name, value in given if value]))

    @classmethod
    def read(cls) -> Self:
        """Return the request's valid form, or raise a RequestError naming each bad field."""
        form = cls.as_typed()
        if not form.validate():
            problems = (
                gettext("Invalid %(name)s: %(problem)s", name=name, problem=errors[-1])
                for name, errors in form.errors.items()
            )
            raise RequestError(" ".join(problems))
        return form


class LookupForm(QueryStringForm):
    """The parameters of a lookup of people by name."""

    q = _text(MAX_LOOKUP_LENGTH)
    size = _number(1, MAX_SIZE)
    fragment = _one_of(("1",))


class SimilarForm(QueryStringForm):
    size = _number(1, MAX_SIZE)


class PaperFieldsForm(QueryStringForm):
    fields = _NamesField(PAPER_FIELDS)


class HitFieldsForm(QueryStringForm):
    fields = _NamesField(HIT_FIELDS)


class CitationForm(QueryStringForm):
    style = _one_of(tuple(STYLES))


class SuggestForm(QueryStringForm):
    """The text typed into the search box so far."""

    q = _text(MAX_LENGTH)


class SearchForm(QueryStringForm):
    """The state of a search. It gets two more fields for each built-in facet, below."""

    q = StringField(default="")
    year_from = _number(0, MAX_YEAR)
    year_to = _number(0, MAX_YEAR)
    with_author = _ValuesField(FACETS["author"].normalise)
    with_institution = _ValuesField(FACETS["institution"].normalise)
    with_keyword = _ValuesField(FACETS["keyword"].normalise)
    cites = _ValuesField(str)
    cited_by = _ValuesField(str)
    like = _ValuesField(str)
    not_like = _ValuesField(str)
    scope = _one_of(SCOPES)
    sort = _one_of(SORTS)
    match = _one_of(MATCHES)
    inferred = _one_of(("0", "1"))
    exact = _one_of(("0", "1"))
    size = _number(0, MAX_SIZE, DEFAULT_SIZE)
    page = _number(1, _MAX_PAGE, 1)
    cursor = _text(_MAX_CURSOR_LENGTH)
    # The facet that is opened to list more values, and the text to look for among them.
    within = StringField()
    prefix = _text(MAX_LOOKUP_LENGTH)
    # Set by the page's script, which wants that list alone.
    fragment = _one_of(("1",))

    def validate_within(self, field: StringField) -> None:
        if field.data and field.data not in (facets := current_schema().facets):
            raise ValidationError(gettext("Use one of: %(values)s.", values=", ".join(facets)))

    def validate_year_to(self, field: IntegerField) -> None:
        """Put the ends of a reversed range in order."""
        first, last = self.year_from.data, field.data
        if first is not None and last is not None and last < first and not self.errors:
            self.year_from.data, field.data = last, first

    def state(self) -> SearchRequest:
        choices = tuple(
            Choice(name, value, excluded)
            for name in FACETS
            for excluded in (False, True)
            for value in self[Choice(name, "", excluded).parameter].data
        )
        state = SearchRequest(
            q=self.q.data or "",
            choices=choices,
            year_from=self.year_from.data,
            year_to=self.year_to.data,
            with_authors=self.with_author.data,
            sort=self.sort.data,
            match=self.match.data or SearchRequest.match,
            inferred=self.inferred.data != "0",
            exact=self.exact.data == "1",
            # A page or a feed without papers is of no use, so only the API gives counts alone.
            size=self.size.data or (0 if request.path.startswith("/api/") else DEFAULT_SIZE),
            page=self.page.data or 1,
            cursor=self.cursor.data or None,
            with_institutions=self.with_institution.data,
            with_keywords=self.with_keyword.data,
            scope=self.scope.data or SearchRequest.scope,
            cites=self.cites.data,
            cited_by=self.cited_by.data,
            like=self.like.data,
            not_like=self.not_like.data,
        )
        if SEARCH_PARAMETERS.issuperset(request.args):
            return state
        own = {name: it for name, it in current_schema().facets.items() if name not in FACETS}
        known = filter_parameters(own)
        given = (pair for pair in request.args.items(multi=True) if pair[1].strip())
        return with_filters(state, (pair for pair in given if pair[0] in known), own)


for _facet in FACETS.values():
    for _parameter in (_facet.name, f"not_{_facet.name}"):
        setattr(SearchForm, _parameter, _ValuesField(_facet.normalise))
SEARCH_PARAMETERS = {name for name, it in vars(SearchForm).items() if isinstance(it, UnboundField)}


class DatedForm(SearchForm):
    date = StringField()

    def validate_date(self, field: StringField) -> None:
        try:
            if field.data:
                parse_period(field.data)
        except RequestError as error:
            raise ValidationError(translate(error.message)) from None

    def state(self) -> SearchRequest:
        period = parse_period(self.date.data) if self.date.data else None
        return replace(super().state(), date=period)
