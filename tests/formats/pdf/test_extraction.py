"""Worker processes, and the limits on them. The PDFs are invented."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from indexer.formats.pdf.extraction import extract_all
from tests.pdfs import Text, encrypted_pdf, paper_pdf, pdf, scanned_pdf

ROOT = Path(__file__).parents[3]


_of_other_tests = set()


@pytest.fixture(autouse=True)
def note_children_of_other_tests():
    _of_other_tests.update(psutil.Process().children())


def workers(parent=None):
    found = []
    for child in set(psutil.Process(parent).children()) - _of_other_tests:
        if child.status() == psutil.STATUS_ZOMBIE or "pdf.worker" in " ".join(child.cmdline()):
            found.append(child)
    return found


def busy_worker(parent=None):
    for _ in range(1500):
        for worker in workers(parent):
            if any(file.path.endswith("heavy.pdf") for file in worker.open_files()):
                return worker
        time.sleep(0.02)
    raise AssertionError("No worker opened the file.")


def outcome(result):
    return result.reason.code if hasattr(result, "reason") else result.fields["title"]


@pytest.fixture
def good(tmp_path):
    (path := tmp_path / "苔 moss.pdf").write_bytes(paper_pdf("Moss on Walls", ["Orla Venn"]))
    return path


@pytest.fixture
def heavy(tmp_path):
    """A small file whose one page has ten million characters."""
    page = b"BT /F0 9 Tf " + (b"0 20 Td <" + b"0001" * 1000 + b"> Tj ") * 10_000 + b"ET"
    (path := tmp_path / "heavy.pdf").write_bytes(pdf([page, [Text("m")]]))
    return path


def test_each_path_gets_its_result_in_order_also_in_a_thread(tmp_path, good):
    (tmp_path / "scan.pdf").write_bytes(scanned_pdf())
    (tmp_path / "locked.pdf").write_bytes(encrypted_pdf())
    paths = [good, *(tmp_path / f"{name}.pdf" for name in ("scan", "locked", "absent"))] * 10
    with ThreadPoolExecutor(1) as thread:
        results = thread.submit(list, extract_all(paths)).result()
    expected = ["Moss on Walls", "pdf_scanned", "pdf_encrypted", "pdf_unopened"]
    assert list(map(outcome, results)) == expected * 10
    assert [result.is_temporary for result in results[1:4]] == [False, False, True]
    assert workers() == []


def test_closing_the_generator_ends_the_workers(good, heavy):
    results = extract_all([good, heavy, heavy, heavy])
    assert outcome(next(results)) == "Moss on Walls"
    assert workers()
    results.close()
    assert workers() == []


def test_no_paths_start_no_process():
    assert list(extract_all([])) == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("limit", "code"),
    [({"seconds": 0.3}, "pdf_too_slow"), ({"memory": 400 << 20}, "pdf_too_much_memory")],
)
def test_a_file_past_a_limit_costs_only_itself(good, heavy, limit, code):
    results = extract_all([heavy, heavy, good, good], **limit)
    assert list(map(outcome, results)) == [code, code, "Moss on Walls", "Moss on Walls"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("cause", "code"), [(signal.SIGSEGV, "pdf_damaged"), (signal.SIGKILL, "pdf_stopped")]
)
def test_a_worker_that_dies_costs_only_its_file(good, heavy, cause, code):
    with ThreadPoolExecutor(1) as thread:
        results = thread.submit(list, extract_all([heavy, good, good]))
        busy_worker().send_signal(cause)
    assert list(map(outcome, results.result())) == [code, "Moss on Walls", "Moss on Walls"]


@pytest.mark.long
@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_an_unguarded_script(tmp_path, heavy, cause):
    (script := tmp_path / "script.py").write_text(
        "import signal\n"
        "from indexer.formats.pdf.extraction import extract_all\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "print('once', flush=True)\n"
        f"list(extract_all([{str(heavy)!r}] * 50))\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, env=environment) as run:
        busy_worker(run.pid)
        started = workers(run.pid)
        run.send_signal(cause)
        assert run.communicate(timeout=30)[0] == b"once\n"
    alive = psutil.wait_procs(started, timeout=5)[1]
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


def test_importing_the_module_loads_no_native_library():
    code = "import sys, indexer.formats.pdf.extraction; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "indexer.formats.pdf.results" in loaded
    assert {"pypdfium2", "numpy"}.isdisjoint(loaded)
