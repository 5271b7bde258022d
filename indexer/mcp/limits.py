"""The size of answers, and the functions that keep texts and lists within it."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from indexer.engine.connection import Json

T = TypeVar("T")

# No answer has more characters than MAX_ANSWER: its main list or text has at most MAIN_LENGTH,
# which leaves room for notes and counts.
MAX_ANSWER = 30_000
MAIN_LENGTH = 18_000
MAX_ERROR = 2000
TITLE_LENGTH = 300
NAME_LENGTH = 100
CUT = "…"


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def json_length(value: object) -> int:
    """Return the length in bytes, which follows a model's tokens in any script."""
    return len(msgspec.json.encode(value))


def clipped(text: str, length: int) -> str:
    """Return the text, or its first words and an ellipsis."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 3 // 4, length)
    return text[: space if space > 0 else length - 1].rstrip(".,") + CUT


def leading(items: Iterable[T], length: int) -> list[T]:
    """Return the first items whose JSON has at most this length, and at least one."""
    kept: list[T] = []
    for item in items:
        length -= json_length(item) + 1
        if length < 0 and kept:
            break
        kept.append(item)
    return kept


def without_empty(**values: object) -> Json:
    """Return the values that say something. A count of 0 does."""
    return {name: it for name, it in values.items() if it or type(it) is int}
