"""The real model, on invented sentences."""

import json
import os
import socket
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from indexer.embeddings import Embeddings
from indexer.embeddings.model import ModelUnavailableError, load_encoder, why_unavailable
from indexer.embeddings.model_files import locate
from indexer.embeddings.store import VectorStore
from indexer.settings import Settings, load_settings

pytestmark = pytest.mark.model

TEXTS = ["Teaching robots to walk", "Legged locomotion control", "Medieval tax records"]


@pytest.fixture(scope="module")
def encoder():
    try:
        return load_encoder(Settings.model, download=True)
    except ModelUnavailableError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def test_like_texts_are_near_whatever_their_batch(encoder):
    vectors = encoder.encode([*TEXTS, "", "half a pair \ud83d", "long " * 5000])
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert np.array_equal(encoder.encode(TEXTS[:1]), vectors[:1])
    assert encoder.encode([]).shape == (0, 384)


def test_a_folder_serves_with_its_own_pooling(encoder, tmp_path):
    files = locate(encoder.name, download=False)
    (tmp_path / "model.onnx").symlink_to(files.weights)
    (tmp_path / "tokenizer.json").symlink_to(files.tokenizer)
    by_mean = load_encoder(str(tmp_path), download=False).encode(TEXTS)
    assert np.array_equal(by_mean, encoder.encode(TEXTS))
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert not np.allclose(load_encoder(str(tmp_path), download=False).encode(TEXTS), by_mean)


@pytest.mark.parametrize(("stated", "read"), [(128, 128), (512, 256), (None, 256)])
def test_a_text_is_read_up_to_the_models_own_limit(encoder, tmp_path, stated, read):
    files = locate(encoder.name, download=False)
    (tmp_path / "model.onnx").symlink_to(files.weights)
    tokenizer = json.loads(files.tokenizer.read_bytes())
    tokenizer["truncation"] = stated and tokenizer["truncation"] | {"max_length": stated}
    (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    # Two of the tokens mark the start and the end.
    texts = ["moss " * words + "granite" for words in (read - 3, read - 2, read + 50)]
    within, beyond, far_beyond = load_encoder(str(tmp_path), download=False).encode(texts)
    assert np.array_equal(beyond, far_beyond) and not np.array_equal(within, beyond)


def test_each_obstacle_is_named(encoder, tmp_path):
    assert why_unavailable(encoder.name) is None
    assert "turns vectors off" in why_unavailable("none")
    assert "not downloaded" in why_unavailable("invented/model")
    assert "does not exist" in why_unavailable(str(tmp_path / "absent"))
    assert "must hold tokenizer.json" in why_unavailable(str(tmp_path))
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(ModelUnavailableError, match="cannot be loaded"):
        load_encoder(str(tmp_path), download=False)


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "[semantic]" in why_unavailable(Settings.model)


def test_a_hub_that_is_down_stops_only_a_new_model(encoder):
    script = (
        "from indexer.meaning.model import load_encoder\n"
        f"print(load_encoder({encoder.name!r}, download=True).dimensions)\n"
        "load_encoder('invented/model', download=True)"
    )
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", script]
        done = subprocess.run(command, env=os.environ | hub, capture_output=True, timeout=60)
    assert done.stdout.strip() == b"384"
    assert b"could not be downloaded from Hugging Face" in done.stderr


def test_the_setting_makes_a_folder_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    assert load_settings({"PAPERFACET_MODEL": "mine"}).model == str(tmp_path / "mine")
    assert load_settings({"PAPERFACET_MODEL": " None "}).model == "none"


def test_a_reader_searches_with_the_collections_model(encoder, collection):
    collection.index([{"title": title} for title in TEXTS[1:]])
    papers = {paper.id: paper for paper in collection.papers()}
    store = VectorStore(collection.engine, collection.name, encoder.name)
    store.put({paper.text_key: encoder.encode([paper.text])[0] for paper in papers.values()})
    plain = collection.catalogue.summary()
    summary = replace(plain, model=encoder.name)

    def current(summary, setting):
        settings = replace(collection.settings, model=setting)
        return Embeddings(collection.engine, settings).current(summary, wait=True)

    loaded, vectors = current(summary, "invented/model")
    assert papers[vectors.nearest(loaded.encode(TEXTS[:1])[0], 1)[0][0]].title == TEXTS[1]
    assert current(summary, "none") is None
    assert current(plain, encoder.name) is None
    assert current(replace(plain, model="invented/model"), encoder.name) is None
