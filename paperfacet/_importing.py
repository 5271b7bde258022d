"""Import paths or dicts through the command's pipeline, and report in a program's terms."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from indexer.engine.connection import Engine
from indexer.errors import ConfigurationError, InputError
from indexer.ingest.pipeline import stage, store
from indexer.ingest.read.files import ROWS_NAME, printable
from indexer.ingest.read.outcomes import Outcome, Rejected, Unreadable
from indexer.ingest.read.reader import ReadOptions, read_paths
from indexer.ingest.read.report import location
from indexer.ingest.write.writer import writing
from indexer.progress import Progress
from paperfacet._results import ImportReport, Rejection
from paperfacet._rows import plain, read_rows

_REASONS_IN_ERROR = 5
# How a message names an option of the command, and how a program gives it.
_OPTIONS = [
    (r"--map (\w+)=COLUMN", r'columns={"\1": COLUMN}'),
    (r"--map\b", "columns="),
    (r"--(dates|names) (dmy|mdy|last-first|first-last)", r'\1="\2"'),
    (r"--facet COLUMN", "facet=COLUMN"),
    (r"--(venue|year|facet|source|format|encoding|dates|names|strict)\b", r"\1="),
]


class _Recorder(Progress):
    """Keeps an import's messages and rejections, and passes its progress on."""

    def __init__(self, shown: Progress) -> None:
        self._shown = shown
        self.messages: list[str] = []
        self._rejected: list[Rejected] = []
        self._unreadable: list[Unreadable] = []

    def say(self, message: str) -> None:
        self.messages.append(_with_python_options(message))
        self._shown.say(self.messages[-1])

    def begin(self, step: str, total: int | None = None) -> None:
        self._shown.begin(step, total)

    def advance(self, amount: int = 1) -> None:
        self._shown.advance(amount)

    def end(self) -> None:
        self._shown.end()

    def noting_failures(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for each in outcomes:
            if isinstance(each, Rejected):
                self._rejected.append(each)
            elif isinstance(each, Unreadable):
                self._unreadable.append(each)
            yield each

    def rejections(self) -> tuple[Rejection, ...]:
        return tuple(
            Rejection(None if it.file == ROWS_NAME else it.file, it.line, str(it.reason))
            for it in sorted(self._rejected, key=lambda it: (it.file, it.line or 0))
        )

    def reasons(self) -> list[str]:
        """Return why files, and then records, could not be read."""
        files = sorted(self._unreadable, key=lambda it: it.in_folder)
        records = (f"{location(it.file, it.line)}: {it.reason}" for it in self._rejected)
        return [*(f"{it.file}: {it.reason}" for it in files), *records]


def read_options(year: object, columns: object, **texts: Any) -> ReadOptions:
    """Return the options of reading. Raises InputError for a value of the wrong type."""
    year, columns = plain(year), {} if columns is None else plain(columns)
    if isinstance(year, str) and re.fullmatch("[0-9]{4}", year):
        year = int(year)
    if not (year is None or isinstance(year, int)):
        raise InputError("year must be a year, such as 2024.")
    if not isinstance(columns, dict):
        raise InputError('columns must be a dict such as {"title": "Heading"}.')
    chosen = {field: str(column) for field, column in columns.items()}
    return ReadOptions(year=year, columns=chosen, **{n: _text(n, it) for n, it in texts.items()})


def import_papers(
    engine: Engine, given: Sequence[object], options: ReadOptions, shown: Progress, **flags: Any
) -> ImportReport:
    """Import the arguments of `Collection.index`, whose other options are `flags`."""
    progress, facet = _Recorder(shown), plain(flags.pop("facet"))
    facets = [str(it) for it in (facet if isinstance(facet, list) else [facet]) if it is not None]
    flags |= {"source": _text("source", flags["source"]), "facets": facets, "by_path": True}
    collection = engine.settings.collection
    try:
        names, outcomes = _read(given, options, progress, engine.settings.cache)
        with stage(progress.noting_failures(outcomes), names, progress, **flags) as staged:
            if failed := staged.report.failed_files:
                raise InputError(f"Could not read {', '.join(failed)}. Nothing was changed.")
            with writing(engine, collection, "an import from Python", progress) as writer:
                report = store(writer, staged)
    except (InputError, ConfigurationError) as error:
        # Unless progress is shown, nothing else tells why.
        lines = [str(error), *progress.reasons()[:_REASONS_IN_ERROR]]
        raise InputError(_with_python_options("\n".join(lines))) from None
    shown.say(report.sentence())
    return ImportReport(
        **{"removed": 0, **report.as_json()},
        papers=report.papers,
        rejections=progress.rejections(),
        messages=tuple(progress.messages),
    )


def _read(
    given: Sequence[object], options: ReadOptions, progress: Progress, cache: Path
) -> tuple[list[str], Iterator[Outcome]]:
    """Return the names of the import's sources, and the outcomes of reading them."""
    items = chain.from_iterable(map(_items, given))
    first = list(islice(items, 1))
    if not (first and isinstance(first[0], str | os.PathLike)):
        return [ROWS_NAME], read_rows(chain(first, items), options, progress)
    paths = list(map(_path, chain(first, items)))
    return list(map(printable, paths)), read_paths(paths, options, progress, cache)


def _items(argument: Any) -> Iterable[object]:
    if isinstance(argument, str | os.PathLike):
        return [argument]
    # Iterating over a data frame gives the names of its columns, which would pass for paths.
    if hasattr(argument, "columns") and hasattr(argument, "itertuples"):
        return list(argument.to_dict("records"))
    is_other = isinstance(argument, Mapping | bytes) or hasattr(argument, "read")
    if is_other or not isinstance(argument, Iterable):
        raise InputError(
            f"index() takes paths or a list of dicts, and not {type(argument).__name__}. "
            'For a data frame, that is frame.to_dict("records").'
        )
    return argument


def _path(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise InputError("index() takes either paths or dicts. Import them one after the other.")
    path = os.path.expanduser(os.fsdecode(given))  # noqa: PTH111 (keeps "" from meaning ".")
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", path):
        raise InputError(f"{path!r:.80} is not a path.")
    # A notebook has no standard input to wait for.
    return "./-" if path == "-" else path


def _text(name: str, value: object) -> str | None:
    if not (value is None or isinstance(value, str)):
        raise InputError(f"{name} must be text, and not {value!r:.80}.")
    return value


def _with_python_options(message: str) -> str:
    for option, argument in _OPTIONS:
        message = re.sub(rf"(?<![\w-]){option}", argument, message)
    return str(message)
