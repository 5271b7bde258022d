"""Run an installed `paperfacet up` on the demo, use the site and the package, and stop it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

DEMO = Path(__file__).resolve().parents[1] / "webapp/demo/papers.jsonl"
START_SECONDS = 420
PROGRAM = """
from typing import assert_type

import paperfacet

with paperfacet.open("from-python") as collection:
    collection.index([{"title": "Invented gels", "year": 2021.0, "doi": float("nan")}])
    result = collection.search("gels", year=2021)
print(assert_type(result.total, int), assert_type(result.hits[0].title, str | None))
"""


def require(condition, problem):
    if not condition:
        sys.exit(f"paperfacet up: {problem}")


def fetch(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(address, timeout=30) as response:
        return response.read().decode()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_address(process, log, site):
    deadline = time.monotonic() + START_SECONDS
    while site not in log.read_text():
        require(process.poll() is None, f"ended with status {process.returncode}")
        require(time.monotonic() < deadline, f"did not print {site} on standard error")
        time.sleep(0.2)


def use(site):
    page = fetch(site + "/")
    require("invented" in page.lower(), "the home page does not label the demo as invented")
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    require(files and all(fetch(site + file) for file in files), "no static files")
    answer = json.loads(fetch(site + "/api/search"))
    expected = len(DEMO.read_bytes().splitlines())
    require(answer["total"] == expected, f"{answer['total']} papers instead of {expected}")
    require(fetch(f"{site}/papers/{answer['hits'][0]['id']}"), "an empty paper page")


def use_from_python(command, folder, environment):
    """Run a user's program against the installed package, and check its types as they would."""
    python, program = str(Path(command).with_name("python")), folder / "program.py"
    program.write_text(PROGRAM)
    options = {"cwd": folder, "env": environment, "text": True, "capture_output": True}
    ran = subprocess.run([python, program], timeout=120, **options)
    require((ran.stdout, ran.stderr) == ("1 Invented gels\n", ""), f"import paperfacet: {ran}")
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python, program]
    typed = subprocess.run(mypy, timeout=180, **options)
    require(typed.returncode == 0, f"the types of paperfacet: {typed.stdout}")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def main(command, folder):
    environment = {
        name: value
        for name, value in os.environ.items()
        if name == "PAPERFACET_CACHE"
        or not name.startswith(("ELASTICSEARCH_", "PAPERFACET_", "PYTHONPATH"))
    } | {"PAPERFACET_HOME": str(folder / "home")}
    port, log = free_port(), folder / "up.log"
    site = f"http://127.0.0.1:{port}"
    with log.open("w") as errors:
        process = subprocess.Popen(
            [command, "up", "--port", str(port)], cwd=folder, env=environment, stderr=errors
        )
    try:
        wait_for_address(process, log, site)
        use(site)
        use_from_python(command, folder, environment)
        started = psutil.Process(process.pid).children(recursive=True)
        require(any("java" in child.name() for child in started), "started no engine")
        process.terminate()
        status = process.wait(timeout=90)
        require(status == 0, f"ended with status {status} on SIGTERM")
        psutil.wait_procs(started, timeout=3)
        left = [child for child in started if is_alive(child)]
        require(not left, f"left running: {left}")
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=60)
        process.kill()
        subprocess.run([command, "engine", "stop"], cwd=folder, env=environment, timeout=90)
        print(log.read_text())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
