"""Give the values of one entry to the fields, and collect what they leave."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from indexer.formats import limits
from indexer.formats.base import PARTLY_USED, UNUSED, Fields, RecordError
from indexer.formats.columns import STORED_FIELDS, ColumnMap, plain_key
from indexer.formats.input_file import ParseOptions
from indexer.formats.normalise import values
from indexer.formats.normalise.authors import NameNotes, other_details, read_authors
from indexer.formats.normalise.bibtex_columns import map_table_columns
from indexer.formats.normalise.citation_cells import MENDED, PLAUSIBLE, mended, page_range
from indexer.formats.normalise.events import has_other_keys, read_events
from indexer.formats.normalise.kinds import highest_kind, known_kind
from indexer.formats.normalise.links import assign_links, read_links
from indexer.formats.normalise.retractions import is_retracted_paper
from indexer.formats.normalise.single_values import SINGLE_TYPES, first_value, format_dates
from indexer.formats.normalise.unused import as_columns, kept_under
from indexer.formats.normalise.warnings import FileWarnings
from indexer.messages import Message
from indexer.paper import Author, ColumnValues, Paper
from indexer.schema.fields import FIELDS, Field, fields_of_type
from indexer.text.citation_parts import normalise_pages
from indexer.text.cleaning import clean_text
from indexer.text.names.citing import family_names_to_keep

# The user's FIELD=COLUMN choices.
Columns = tuple[tuple[str, str], ...]

_YES = {"true", "yes", "y", "x", "1", "1.0", "wahr", "vrai", "verdadero"}
_NO = {"false", "no", "n", "0", "0.0", "falsch", "faux", "falso", "isn't retracted"}
_PAGE_PARTS = ("first_page", "last_page", "article_number")
_PAGE_FIELDS = {"pages", *_PAGE_PARTS}
_EVENT_FIELDS = {field.name for field in fields_of_type("events", "event part")}
_CELL_FIELDS = MENDED | PLAUSIBLE.keys()
# Markup may take up this many times the room of the text that it leaves.
_MARKUP_FACTOR = 4
# The lists that are split in a way of their own.
_SPLITTERS: dict[str, Callable[[list[str]], list[str]]] = {
    "keywords": values.keywords,
    "categories": values.categories,
    "source_ids": lambda texts: list(map(values.source_id, texts)),
}
_UNKNOWN_KIND = Message(
    "unknown_kind",
    "left out unknown kinds, which %(option)s would keep",
    option="--map kind=COLUMN",
)


class EntryReader:
    """Reads one entry, once. Each `_take…` method gives some of its keys to their fields."""

    def __init__(
        self,
        fields: Fields,
        chosen: Columns,
        user_keys: Container[str],
        warnings: FileWarnings,
        conventions: ParseOptions,
        year: int | None = None,
    ) -> None:
        self._fields = fields
        self._chosen = chosen
        # The keys that no reader vouches for, so that "Issue" may hold a remark.
        self._user_keys = user_keys
        self._warnings = warnings
        self._conventions = conventions
        self._year = year
        self._found: dict[str, Any] = {}
        self._kinds: list[str] = []
        # The kinds as they are written.
        self._types: list[str] = []
        # The keys to keep: those whose value was refused, which the report lists, and those that
        # a field took in part or with a warning of their own.
        self._unused: list[str] = []
        self._partly: list[str] = []
        # What objects hold beyond the parts that their field takes, such as e-mail addresses.
        self._details: list[tuple[str, Any]] = []
        self._families: list[tuple[str, str]] = []

    def read(self) -> tuple[Paper, ColumnValues]:
        """Return the paper, and the columns of which it has nothing or only a part."""
        fields, found, warnings = self._fields, self._found, self._warnings
        column_map = map_table_columns(tuple(fields), self._chosen)
        warnings.note_columns(column_map)
        keys_of = column_map.keys
        for name, keys in keys_of.items():
            if name == "authors":
                found[name] = self._people(name, keys)
            elif name not in _EVENT_FIELDS:
                for key in keys:
                    warned = warnings.count
                    is_taken = self._take(FIELDS[name], key)
                    if warnings.count > warned:
                        self._partly.append(key)
                    elif not is_taken:
                        self._unused.append(key)
        assign_links(found)
        format_dates(found)
        if not _PAGE_FIELDS.isdisjoint(keys_of):
            self._take_pages(keys_of)
        if not _EVENT_FIELDS.isdisjoint(keys_of):
            self._take_events(keys_of)
        title = found.get("title") or ""
        found["retracted"] = is_retracted_paper(found.get("retracted"), title, self._types)
        found["kind"] = self._kinds[0] if len(self._kinds) == 1 else highest_kind(self._kinds)
        if self._families:
            found["family_names"] = family_names_to_keep(self._families)
        whole = Paper(**found)
        if (paper := within_limits(whole, warnings)) is not whole:
            self._partly += [
                key for it in changed_fields(whole, paper) for key in keys_of.get(it, ())
            ]
        return paper, self._columns(column_map, paper)

    def _columns(self, column_map: ColumnMap, paper: Paper) -> ColumnValues:
        fields = self._fields
        self._warnings.missing.note_paper(paper)
        unused = (*column_map.unused, *self._unused)
        partly = (*column_map.renamed, *self._partly)
        if not (unused or partly or self._details or UNUSED in fields or PARTLY_USED in fields):
            return {}
        pairs = ((key, fields[key]) for key in dict.fromkeys(unused))
        columns = as_columns((*pairs, *kept_under(fields, UNUSED), *self._details))
        self._warnings.note_unused(columns)
        self._warnings.missing.note_columns(columns)
        pairs = ((key, fields[key]) for key in dict.fromkeys(partly) if key not in unused)
        for name, texts in as_columns((*pairs, *kept_under(fields, PARTLY_USED))).items():
            before = columns.get(name, ())
            columns[name] = texts if texts == before else before + texts
        return columns

    def _people(self, name: str, keys: Sequence[str]) -> tuple[Author, ...]:
        lists, warned = [self._fields[key] for key in keys], self._warnings.count
        notes = NameNotes()
        people = read_authors(lists, self._warnings.dropped, self._conventions.names, notes)
        if notes.families:
            self._families += (it for it in notes.families if len(it[0]) <= limits.NAME_LENGTH)
        if notes.is_cut_short and people and name == "authors":
            self._found["et_al_after"] = len(people)
        if self._warnings.count > warned or notes.had_address:
            self._partly += keys
        elif not people:
            self._unused += [key for key in keys if any(values.elements(self._fields[key]))]
        else:
            for key in keys:
                if details := other_details(self._fields[key], name == "authors"):
                    self._details.append((key, details))
        return people

    def _take(self, field: Field, key: str) -> bool:
        """Give a column's value to its field. Return False if the field refuses it."""
        value = self._fields[key]
        texts = values.texts(value)
        if type(value) in (list, dict) and field.type != "names" and _has_parts(value):
            if not texts and isinstance(value, dict):
                self._warnings.dropped(
                    f"values of {field.name} that are objects without text", value
                )
            self._partly.append(key)
            if not texts:
                return False
        if field.name in _CELL_FIELDS:
            if texts and not (texts := self._cells(field.name, key, texts)):
                return False
            if field.type == "names":
                return self._take_names(field.name, key, texts)
        return not texts or _TAKERS[field.type](self, field, key, texts)

    def _take_prose(self, field: Field, key: str, texts: list[str]) -> bool:
        if self._found.get(field.name) or type(self._fields[key]) is bool:
            return False
        # Several titles are alternatives; several parts of an abstract are its paragraphs.
        if field.name == "title" and len(texts) > 1:
            self._partly.append(key)
            texts = texts[:1]
        if len(raw := " ".join(texts)) > field.limit * _MARKUP_FACTOR:
            raise RecordError(f"the {field.name} is longer than {field.limit:,} characters")
        self._found[field.name] = clean_text(raw) or None
        return True

    def _take_links(self, field: Field, key: str, texts: list[str]) -> bool:
        self._found.setdefault(field.name, []).extend(read_links(texts, self._warnings.dropped))
        return True

    def _take_list(self, field: Field, key: str, texts: list[str]) -> bool:
        self._extend(field.name, _SPLITTERS.get(field.name, values.all_labels)(texts))
        return True

    def _take_identifiers(self, field: Field, key: str, texts: list[str]) -> bool:
        identifiers = [one for text in texts for one in field.find(text)]
        self._extend(field.name, identifiers)
        if len(identifiers) < sum(len(text.split()) for text in texts):
            self._partly.append(key)
        return bool(identifiers)

    def _extend(self, name: str, listed: list[str]) -> None:
        if name in self._found:
            listed = [*self._found[name], *listed]
        self._found[name] = tuple(dict.fromkeys(listed) if len(listed) > 1 else listed)

    def _take_kinds(self, field: Field, key: str, texts: list[str]) -> bool:
        self._types += texts
        for text in filter(None, map(values.label, texts)):
            if kind := known_kind(text):
                self._kinds.append(kind)
            elif plain_key(key) == "kind" or "kind" in dict(self._chosen):
                self._kinds.append(text.lower())
            else:
                # An unknown `status` may be anything, such as "to read".
                self._warnings.add(_UNKNOWN_KIND, text)
        return True

    def _take_answer(self, field: Field, key: str, texts: list[str]) -> bool:
        answer = texts[0].lower()
        if field.type == "flag" and answer in _YES:
            self._kinds.append(field.name)
        elif field.type == "boolean" and answer in (*_YES, field.name):
            self._found[field.name] = True
        else:
            if field.type == "boolean" and answer in _NO:
                self._found.setdefault(field.name, False)
            return answer in _NO
        return True

    def _take_single(self, field: Field, key: str, texts: list[str]) -> bool:
        name, found = field.name, self._found
        if found.get(name) is not None:
            return False
        if len(texts) > 1 and name == "language":
            texts = ["; ".join(dict.fromkeys(texts))]
        elif (len(texts) > 1 and len(set(texts)) > 1) or (name == "doi" and " " in texts[0]):
            self._partly.append(key)
        value = first_value(field, texts, self._conventions.dates, self._warnings)
        if value is not None:
            found[name] = value
        return True

    def _take_names(self, name: str, key: str, texts: list[str]) -> bool:
        names = [person.name for person in self._people(name, [key])]
        if any("@" in text for text in (*texts, *names)):
            return False
        self._extend(name, names)
        return True

    def _cells(self, name: str, key: str, texts: list[str]) -> list[str]:
        """Return the texts as they were before a spreadsheet, or none if they are remarks."""
        # What a reference manager wrote has been in no spreadsheet.
        if name in MENDED and "cite_type" not in self._fields:
            texts = [text for given in texts if (text := mended(name, given, self._warnings))]
        is_doubtful = name in PLAUSIBLE and self._is_guessed(name, key)
        return [] if is_doubtful and not all(map(PLAUSIBLE[name], texts)) else texts

    def _is_guessed(self, name: str, key: str) -> bool:
        return key in self._user_keys and name not in dict(self._chosen)

    def _take_pages(self, keys_of: Mapping[str, tuple[str, ...]]) -> None:
        """Take the pages from their own column, a first and last page, or an article number."""
        found = self._found
        first, last, number = (found.pop(name, None) or "" for name in _PAGE_PARTS)
        pages, keys = found.get("pages") or "", keys_of.get("pages", ())
        # A lone number under "Pages" is their count, unless it is a place in a journal.
        if pages.isdecimal() and len(pages) < 5:
            counts = [k for k in keys if plain_key(k) == "pages" and self._is_guessed("pages", k)]
            if counts and (first or number or not (found.get("volume") or found.get("issue"))):
                self._unused += counts
                pages = ""
        span = page_range(first, last)
        found["pages"] = pages = pages or span or normalise_pages(number)
        if not span or span != pages:
            self._unused += [key for name in _PAGE_PARTS[:2] for key in keys_of.get(name, ())]
        if number != pages:
            self._unused += keys_of.get("article_number", ())

    def _take_events(self, keys_of: Mapping[str, tuple[str, ...]]) -> None:
        fields, found, warned = self._fields, self._found, self._warnings.count
        event_keys = {name: keys for name, keys in keys_of.items() if name in _EVENT_FIELDS}
        parts = {name: [fields[key] for key in keys] for name, keys in event_keys.items()}
        order = self._conventions.dates
        date = found.get("date") or str(found.get("year") or self._year or "")
        found["events"] = read_events(parts, date, self._warnings, order)
        has_warned = self._warnings.count > warned
        if has_warned or not found["events"]:
            kept = self._partly if has_warned else self._unused
            kept += [key for keys in event_keys.values() for key in keys]
        else:
            self._partly += [
                key for key in keys_of.get("events", ()) if has_other_keys(fields[key])
            ]


_TAKERS: dict[str, Callable[[EntryReader, Field, str, list[str]], bool]] = {
    **dict.fromkeys(SINGLE_TYPES, EntryReader._take_single),
    **dict.fromkeys(("link", "links"), EntryReader._take_links),
    **dict.fromkeys(("flag", "boolean"), EntryReader._take_answer),
    "prose": EntryReader._take_prose,
    "list": EntryReader._take_list,
    "identifiers": EntryReader._take_identifiers,
    "kind": EntryReader._take_kinds,
}


def _has_parts(value: Any) -> bool:
    """Return whether a value has objects with more in them than one text."""
    listed = value if type(value) is list else (value,)
    return dict in map(type, listed) and any(
        type(element) is dict and element and (len(element) > 1 or not values.texts([element]))
        for element in listed
    )


def within_limits(paper: Paper, warnings: FileWarnings) -> Paper:
    if reason := limits.rejection_reason(paper):
        raise RecordError(reason)
    return limits.trimmed(paper, warnings.dropped)


def changed_fields(before: Paper, after: Paper) -> list[str]:
    return [name for name in STORED_FIELDS if getattr(before, name) != getattr(after, name)]
