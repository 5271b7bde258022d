"""Facts about a collection that many searches need, such as labels and the counts of words."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache

_MAX_FACTS = 50_000


class LookupCache:
    """The facts of one revision. A reader must have seen that revision before it looks one up."""

    def __init__(self, revision: str) -> None:
        self.revision = revision
        self._facts: LRUCache[Hashable, Any] = LRUCache(_MAX_FACTS)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._facts.get(key)

    def put(self, key: Hashable, fact: object) -> None:
        with self._lock:
            self._facts[key] = fact
