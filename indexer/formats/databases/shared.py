"""Take apart the rows of tables that databases and reference managers export."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from indexer.formats.base import PARTLY_USED, UNUSED, Dialect, Fields
from indexer.formats.columns import plain_key
from indexer.formats.normalise import values
from indexer.text.cleaning import clean_label
from indexer.text.dates import parse_date
from indexer.text.html import resolve_entities
from indexer.text.names.run_together import with_separators
from indexer.text.names.splitting import from_surname_first, split_surname_first, surname_of


class ExportRow:
    """A row whose special columns are taken out by name. The others are read as in any table."""

    def __init__(self, fields: Fields) -> None:
        self._keys = _plain_keys(tuple(fields))
        # An export has dozens of empty columns, which nobody wants listed as unused.
        self._rest = {key: value for key, value in fields.items() if value != ""}
        self._unused: dict[str, Any] = {}
        self._partly: dict[str, Any] = {}
        self._pmids: list[int] = []

    def _filled(self, columns: Iterable[str]) -> dict[str, Any]:
        keys = (self._keys.get(plain_key(column), "") for column in columns)
        return {key: self._rest[key] for key in keys if values.texts(self._rest.get(key))}

    def keep(self, *columns: str) -> None:
        """Keep these columns too, since their fields take only a part or mix them with others."""
        self._partly |= self._filled(columns)

    def peek(self, *columns: str) -> str:
        """Return the first filled column, and leave it to be read."""
        return next((values.texts(cell)[0] for cell in self._filled(columns).values()), "")

    def hide(self, *columns: str) -> None:
        """Keep these columns private, although a field takes their names in other tables."""
        self._unused |= self._filled(columns)
        self.all(*columns)

    def all(self, *columns: str) -> list[str]:
        keys = [self._keys.get(plain_key(column), "") for column in columns]
        return [text for key in keys for text in values.texts(self._rest.pop(key, None))]

    def first(self, *columns: str) -> str:
        """Return the first filled column, and keep the others."""
        self._unused |= islice(self._filled(columns).items(), 1, None)
        return next(iter(self.all(*columns)), "")

    def cleaned(self, *columns: str) -> str:
        """Return the first of columns that say the same, cleaned before it is split."""
        return clean_label(next(iter(self.all(*columns)), ""))

    def ids(self, scheme: str, *columns: str) -> list[str]:
        return [f"{scheme}:{values.source_id(text)}" for text in self.all(*columns)]

    def pmids(self, *columns: str) -> list[str]:
        # Embase may follow the number with a link.
        filled = self._filled(columns)
        numbers = [values.count(text.partition(" http")[0]) for text in self.all(*columns)]
        self._pmids += filter(None, numbers)
        self._unused |= {} if all(numbers) else filled
        return [f"pmid:{number}" for number in numbers if number]

    def fields(self, **translated: Any) -> Fields:
        given = {"pmid": self._pmids, **translated}
        filled = {field: value for field, value in given.items() if value}
        replaced = {key: self._rest[key] for key in filled if key in self._rest}
        return self._rest | filled | {UNUSED: self._unused | replaced, PARTLY_USED: self._partly}


def export_dialect(
    translate: Callable[[ExportRow], Fields], *signatures: str, has_user_keys: bool = False
) -> Dialect:
    """Return a dialect for tables with all columns of one signature, such as "PMID, Citation"."""
    wanted = [set(map(plain_key, signature.split(", "))) for signature in signatures]

    @lru_cache(maxsize=256)
    def is_header(keys: tuple[str, ...]) -> bool:
        return any(columns <= _plain_keys(keys).keys() for columns in wanted)

    return Dialect(
        lambda fields: is_header(tuple(fields)),
        lambda fields: translate(ExportRow(fields)),
        has_user_keys=has_user_keys,
        is_table=True,
    )


def is_retracted(document_types: str) -> bool:
    """Return whether the types name a retracted paper. A "Retraction" is the notice of one."""
    return "retracted" in document_types.lower()


def parts(text: str) -> list[str]:
    return [part.strip() for part in resolve_entities(text).split(";") if part.strip()]


def terms(*texts: str) -> list[str]:
    """Split keywords at semicolons. Each keeps one, so that "Models, Animal" stays whole."""
    return [f"{term};" for text in texts for term in parts(text)]


def whole_date(year: str, month: str, day: str = "") -> str:
    """Join the columns of a date, or return nothing if there is no month."""
    year, month, day = (str(values.count(text) or text) for text in (year, month, day))
    known = parse_date(f"{year} {month}")
    return f"{year} {month} {day}" if known and known.month else ""


def is_in_year(date: str, year: str) -> bool:
    day, whole = parse_date(date), parse_date(year)
    return day is not None and (whole is None or day.year == whole.year)


def author(name: str, affiliations: Iterable[str] = (), **details: str | None) -> dict[str, Any]:
    """Return an author object for a catalogue's name, which has the surname first."""
    places = "; ".join(dict.fromkeys(affiliations))
    person = {"name": from_surname_first(name), "affiliation": places, **details}
    # Only a family name of several words needs stating. The name is taken as it stands.
    family = surname_of(name)
    return person | {"family": family} if " " in family and person["name"] != name else person


def creator(name: str) -> dict[str, Any]:
    """Return a person who is "Venn, Orla" or, without a comma, in their natural order."""
    return author(name) if "," in name else {"name": name}


def creators(names: Iterable[str]) -> list[dict[str, Any]] | str:
    """Return each name as a `creator`, or all as one text if their commas do not tell."""
    listed = [name for name in map(str.strip, names) if name]
    if all(name.count(",") <= 2 for name in listed) and any("," in name for name in listed):
        return list(map(creator, listed))
    # Only the whole list shows whether "Venn OM" has initials.
    return "; ".join(listed)


def editors(text: str) -> list[dict[str, Any]]:
    return [author(name) for name in split_surname_first(with_separators(text))]


def addresses_by_author(
    addresses: Iterable[tuple[Iterable[str], str]], names: Iterable[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """Return each author's addresses, and those of no author, from (members, address) pairs."""
    places: dict[str, list[str]] = {name: [] for name in names}
    unplaced = []
    for members, address in addresses:
        place, known = address.strip(" ."), places.keys() & members
        for name in known:
            places[name].append(place)
        if place and not known:
            unplaced.append(place)
    return places, unplaced


@lru_cache(maxsize=256)
def _plain_keys(keys: tuple[str, ...]) -> dict[str, str]:
    return {plain_key(key): key for key in reversed(keys)}
