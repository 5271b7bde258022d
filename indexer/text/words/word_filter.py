"""A compact set of words, which never misses a member but may take another word for one."""

import base64
import re
import zlib
from collections.abc import Iterable
from typing import Self

from indexer.text.folding import fold

# With the words of 100,000 abstracts, about 5% of other words pass. More only cost some time.
_BITS = 1 << 22
_LETTERS = bytes(c if ord("a") <= c <= ord("z") else ord(" ") for c in range(256))
_ENDING = re.compile(rb"(?<=...)(?:ing|ed|es|s|e)$")


class WordFilter:
    """A Bloom filter with one hash function."""

    def __init__(self, bits: bytes | None = None) -> None:
        self._bits = bytearray(bits or _BITS // 8)

    @classmethod
    def decode(cls, encoded: str) -> Self:
        return cls(zlib.decompress(base64.b64decode(encoded)))

    def encode(self) -> str:
        return base64.b64encode(zlib.compress(self._bits, 1)).decode()

    def add(self, words: Iterable[bytes]) -> None:
        for word in words:
            self._set(word)
            self._set(_stem(word))

    def add_key(self, key: str) -> None:
        """Add a text that is no word, and is only found by `has_key`."""
        self._set(_key(key))

    def update(self, other: Self) -> None:
        both = int.from_bytes(self._bits) | int.from_bytes(other._bits)
        self._bits[:] = both.to_bytes(len(self._bits))

    def has(self, word: str) -> bool:
        return self._is_set(word.encode())

    def has_inflected(self, word: str) -> bool:
        """Return whether it has the word with any common ending: "trained" for "training"."""
        return self._is_set(_stem(word.encode()))

    def has_key(self, key: str) -> bool:
        return self._is_set(_key(key))

    def _set(self, member: bytes) -> None:
        byte, bit = divmod(zlib.crc32(member) % _BITS, 8)
        self._bits[byte] |= 1 << bit

    def _is_set(self, member: bytes) -> bool:
        byte, bit = divmod(zlib.crc32(member) % _BITS, 8)
        return bool(self._bits[byte] >> bit & 1)


def plain_words(text: str) -> list[bytes]:
    """Return each run of the letters a to z in a text, ignoring case and accents."""
    return fold(text).encode(errors="replace").translate(_LETTERS).split()


def _stem(word: bytes) -> bytes:
    return _ENDING.sub(b"", word) + b"-"


def _key(key: str) -> bytes:
    return b"=" + key.encode(errors="replace")
