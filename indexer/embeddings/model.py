"""A small ONNX sentence model, which turns texts into unit vectors."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from indexer.cpu_count import cores
from indexer.embeddings.model_files import ModelFiles, ModelUnavailableError, first_line, locate
from indexer.settings import NO_MODEL

if TYPE_CHECKING:
    from indexer.embeddings.vectors import Floats

__all__ = ["Encoder", "ModelUnavailableError", "load_encoder", "why_unavailable"]

_REQUIRED_MODULES = ("onnxruntime", "tokenizers", "huggingface_hub")
_MAX_TOKENS = 256
_QUERY_CACHE_SIZE = 512


class Encoder:
    """A thread-safe text encoder. It keeps no thread of its own, so it survives a fork."""

    def __init__(self, name: str, files: ModelFiles, threads: int) -> None:
        # Otherwise the runtime starts an uploader as it loads, and keeps an identifier on disk.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        import tokenizers

        self.name = name
        self._threads = threads
        tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer))
        # The time grows with the tokens, and more than a model's own limit add little.
        own_limit = tokenizer.truncation.max_length if tokenizer.truncation else _MAX_TOKENS
        tokenizer.truncation = tokenizers.Truncation(min(own_limit, _MAX_TOKENS))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(files.weights), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        pooling = json.loads(files.pooling.read_bytes()) if files.pooling else {}
        self._first_token = bool(pooling.get("pooling_mode_cls_token"))
        self._cached_vector = lru_cache(_QUERY_CACHE_SIZE)(self._vector)
        self.dimensions = len(self._vector("paper"))

    def encode(self, texts: Sequence[str]) -> "Floats":
        """Return one row for each text. A single text, such as a query, is cached."""
        import numpy as np

        if len(texts) <= 1:
            rows = [self._cached_vector(text) for text in texts]
        else:
            # A quantised model's output depends on the rest of its batch, so there are no batches.
            with ThreadPoolExecutor(self._threads) as pool:
                rows = list(pool.map(self._vector, texts))
        return np.array(rows, dtype=np.float32).reshape(len(texts), self.dimensions)

    def _vector(self, text: str) -> "Floats":
        import numpy as np

        # The tokenizer refuses half of a surrogate pair.
        tokens = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        ids = np.array([tokens or [0]], dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        output = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        # Some models do their own pooling.
        if output.ndim == 2:
            output = output[0] if self._first_token else output.mean(axis=0)
        return np.asarray(output / (np.linalg.norm(output) or 1), dtype=np.float32)


def load_encoder(name: str, *, download: bool, threads: int | None = None) -> Encoder:
    """Load a model by Hugging Face name or folder, to use `threads` or else every core."""
    files = _files(name, download=download)
    try:
        return Encoder(files.pinned_name, files, threads or cores())
    # Neither the runtime's failures nor the tokenizer's have a narrower base.
    except Exception as error:
        raise ModelUnavailableError(
            f"The model {name} cannot be loaded ({first_line(error)}). Replace its files in "
            f"{files.tokenizer.parent}, or name another model in PAPERFACET_MODEL."
        ) from error


def why_unavailable(name: str) -> str | None:
    """Return why the model cannot be used, or None. Its files are looked for, not loaded."""
    try:
        _files(name, download=False)
    except ModelUnavailableError as error:
        return str(error)
    return None


def _files(name: str, *, download: bool) -> ModelFiles:
    if name == NO_MODEL:
        raise ModelUnavailableError(f"PAPERFACET_MODEL is {NO_MODEL}, which turns vectors off.")
    if missing := next((module for module in _REQUIRED_MODULES if not find_spec(module)), None):
        raise ModelUnavailableError(
            f"The package {missing} is not installed. Where it exists for this system and Python, "
            "the extra [semantic] brings it: pip install '.[semantic]'"
        )
    try:
        return locate(name, download=download)
    except OSError as error:
        raise ModelUnavailableError(f"The model {name} cannot be read: {error}") from error
