"""The advanced search form, which composes a query from separate fields."""

from collections.abc import Iterable
from typing import Self

from flask import request
from flask_babel import gettext, lazy_gettext
from werkzeug.datastructures import MultiDict
from wtforms import IntegerField, StringField
from wtforms.fields.core import UnboundField
from wtforms.validators import NumberRange, Optional, ValidationError

from indexer.search.query import MAX_LENGTH, compose, parse
from indexer.search.query.form_fields import form_fields
from indexer.search.query.serialise import to_text
from indexer.search.query.tree import Node
from indexer.search.request import SearchRequest, filter_parameters
from webapp.collection import catalogue, current_schema
from webapp.forms.search import MAX_YEAR, QueryStringForm, at_most

_PHRASES = lazy_gettext("Put commas between phrases")
_ALL_OF = lazy_gettext("All of these, separated by commas")
_ANY_OF = lazy_gettext("Any of these, separated by commas")
# Before a filter that has the name of one of the form's lines, such as `author`.
_FILTER = "filter."
_FILTERS_WITHOUT_FACET = (
    *("year_from", "year_to", "with_author", "with_institution", "with_keyword"),
    *("cites", "cited_by", "like", "not_like"),
)


def _words(label: str, example: str = "") -> StringField:
    return StringField(label, [at_most(MAX_LENGTH)], description=example, default="")


def _year(label: str) -> IntegerField:
    message = lazy_gettext("Give a year, such as 2024.")
    return IntegerField(label, [Optional(), NumberRange(0, MAX_YEAR, message)])


class AdvancedForm(QueryStringForm):
    """A form whose fields are the parameters of `compose`."""

    all_words = _words(lazy_gettext("All of these words"))
    phrase = _words(lazy_gettext("This exact phrase"))
    any_words = _words(lazy_gettext("Any of these words"), _PHRASES)
    none_words = _words(lazy_gettext("None of these words"), _PHRASES)
    title = _words(lazy_gettext("Title"))
    abstract = _words(lazy_gettext("Abstract"))
    author = _words(lazy_gettext("Author"), _ALL_OF)
    keyword = _words(lazy_gettext("Keyword"), _ALL_OF)
    category = _words(lazy_gettext("Category"), _ANY_OF)
    venue = _words(lazy_gettext("Venue"), _ANY_OF)
    year_from = _year(lazy_gettext("From the year"))
    year_to = _year(lazy_gettext("To the year"))

    def validate_year_to(self, field: IntegerField) -> None:
        first, last = self.year_from.data, field.data
        if first is not None and last is not None and last < first:
            raise ValidationError(gettext("Give %(year)s or a later year.", year=first))

    @classmethod
    def of_query(cls, text: str) -> Self:
        """Return the form filled in from a query. Raises RequestError if it is past a limit."""
        query = parse(text, catalogue().schema(fresh=True).field_types)
        return cls(formdata=MultiDict(form_fields(query)))

    def query(self) -> str:
        """Return the composed query. Raises RequestError if it is past a limit."""
        types = catalogue().schema(fresh=True).field_types
        query = compose(**self.data, exists=_exists, host_fields=types)
        parse(query, types)
        return query


def carried(parameters: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return the filters among a search's parameters, under the names that they have here."""
    known = {*filter_parameters(current_schema().facets), *_FILTERS_WITHOUT_FACET}
    return [(_FILTER * _is_line(name) + name, it) for name, it in parameters if name in known]


def carried_filters() -> list[tuple[str, str]]:
    """Return the filters that the request carries, under the names that they have in a search."""
    given = [pair for pair in request.args.items(multi=True) if not _is_line(pair[0])]
    own = carried((name.removeprefix(_FILTER), it) for name, it in given if it.strip())
    return [(name.removeprefix(_FILTER), it) for name, it in own]


def _is_line(name: str) -> bool:
    return isinstance(getattr(AdvancedForm, name, None), UnboundField)


def _exists(condition: Node) -> bool:
    return catalogue().count(SearchRequest(q=to_text(condition), exact=True)) > 0
