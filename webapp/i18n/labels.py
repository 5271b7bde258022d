"""Translate the indexer's labels, hints and messages. The indexer itself uses only English."""

import re
from collections.abc import Mapping

from flask_babel import gettext, lazy_pgettext

from indexer.messages import Message, as_message
from indexer.schema.configuration import HostField
from indexer.schema.facets import FACETS, Facet
from indexer.search.query.tree import Hint
from indexer.search.request import UNCATEGORISED
from indexer.search.suggest.offers import Offer
from webapp.i18n import locale


def N_(text: str) -> str:
    """Mark a text for the catalogue; it is translated where it is used."""
    return text


_LABELS = {
    *(N_("Code"), N_("Full text"), N_("No category")),
    *(N_("Reading for meaning"), N_("Finding keywords"), N_("Finding categories")),
    *(N_("Adding keywords"), N_("Adding categories")),
}
_CHINESE_TITLES = {facet.title: facet.chinese_title for facet in FACETS.values()}
_KINDS = {
    "oral": lazy_pgettext("kind", "oral"),
    "spotlight": lazy_pgettext("kind", "spotlight"),
    "poster": lazy_pgettext("kind", "poster"),
    "rejected": lazy_pgettext("kind", "rejected"),
    "withdrawn": lazy_pgettext("kind", "withdrawn"),
    "findings": lazy_pgettext("kind", "findings"),
    "workshop": lazy_pgettext("kind", "workshop"),
    "demo": lazy_pgettext("kind", "demo"),
    "industry": lazy_pgettext("kind", "industry"),
    "long": lazy_pgettext("kind", "long"),
    "short": lazy_pgettext("kind", "short"),
    "preprint": lazy_pgettext("kind", "preprint"),
    "thesis": lazy_pgettext("kind", "thesis"),
    "chapter": lazy_pgettext("kind", "chapter"),
    "conference": lazy_pgettext("kind", "conference"),
    "report": lazy_pgettext("kind", "report"),
    "review": lazy_pgettext("kind", "review"),
    "article": lazy_pgettext("kind", "article"),
    "book": lazy_pgettext("kind", "book"),
    "accepted": lazy_pgettext("kind", "accepted"),
    "submitted": lazy_pgettext("kind", "submitted"),
}
_HINTS = {
    "unclosed_quote": N_("A quotation mark is not closed"),
    "unbalanced_brackets": N_("The brackets do not pair up"),
    "missing_term": N_("An operator or a field lacks its word"),
    "bad_year": N_("year: takes a year or a range such as 2020..2024"),
    "bad_has": N_("has: takes code, pdf or fulltext"),
    "bad_number": N_("This field takes a number or a range such as 2..4.5"),
}
_OFFERS = {
    "operator": N_("OR and NOT are operators only in capitals."),
    "pmid": N_("A PubMed id is one word."),
    "unknown_person": N_("Authors are chosen by id, and “%(typed)s” is not one."),
    "unknown_value": N_("There is no “%(typed)s” to filter by."),
}
_EXAMPLE = re.compile(r" \((?:([\d,]+) times, first )?(?:line (\d+))?(.*)\)", re.S)


def fixed_label(label: str) -> str:
    """Translate a facet's title, a label that no paper gave, or a step of enriching."""
    if label in _CHINESE_TITLES and locale.current() == "zh":
        return _CHINESE_TITLES[label] or label
    return str(gettext(label)) if label in _LABELS else label


def facet_title(facet: Facet) -> str:
    return (locale.current() == "zh" and facet.chinese_title) or facet.title


def field_title(field: HostField) -> str:
    return field.title(locale.current())


def kind_name(kind: str) -> str:
    """Translate a common kind. The others are a source's own words, and stay as they are."""
    return kind if locale.current() == locale.ENGLISH else str(_KINDS.get(kind.lower(), kind))


def value_label(facet: str, value: str, label: str) -> str:
    if facet == "kind":
        return kind_name(label)
    is_fixed = facet == "has" or (facet == "category" and value == UNCATEGORISED)
    return fixed_label(label) if is_fixed else label


def hint_text(hint: Hint) -> str:
    if isinstance(hint, Offer):
        return str(gettext(_OFFERS[hint.code], typed=hint.typed))
    if hint.code == "no_words":
        return str(gettext("The query has no letters or digits to search for."))
    if hint.code == "unknown_example":
        return str(gettext("An example that is not in this collection is skipped."))
    if hint.code == "not_expanded":
        return str(
            gettext("The query is too long to add other spellings, forms and acronyms to it.")
        )
    if locale.current() == locale.ENGLISH or hint.code not in _HINTS:
        return hint.message
    problem = gettext(_HINTS[hint.code])
    return str(gettext("%(problem)s, so the query was searched as plain words.", problem=problem))


def translate(text: str, own_words: Mapping[str, str] | None = None) -> str:
    """Return a message in the visitor's language, by its code. Unknown text stays as it is.

    `own_words` has other texts for a message's `option` or `key`, and for messages by their code.
    """
    message, own = as_message(text), own_words or {}
    if message.code in own:
        return str(gettext(own[message.code]))
    values = dict(message.values)
    for name, value in values.items():
        if isinstance(value, Message):
            values[name] = translate(value, own)
        elif name in ("option", "key") and value in own:
            values[name] = gettext(own[value])
        elif name in ("text", "what") and value:
            values[name] = gettext(value)
        elif name == "among" and value:
            values[name] = gettext(" among: %(names)s", names=value.removeprefix(" among: "))
    # A file's name may stand before a message's own template, and an example after it.
    known = locale.message_templates(message.code) if message.code else {"%(text)s": "%(text)s"}
    core = max((it for it in known if it in message.template), key=len, default=None)
    if core is None:
        return message.template % values
    before, _, after = message.template.partition(core)
    return (before + known[core]) % values + _example(after % {})


def _example(text: str) -> str:
    """Translate the brackets in which a file's warning gives its count and first example."""
    if not (found := _EXAMPLE.fullmatch(text)):
        return text
    count, line, rest = found.groups()
    if line:
        rest = gettext("line %(line)s", line=line) + rest
    if count:
        rest = gettext("%(count)s times, first %(example)s", count=count, example=rest)
    return f" ({rest})"
