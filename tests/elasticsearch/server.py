"""Run Elasticsearch on loopback with the settings of docker-compose.yml, security included."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import yaml

from indexer.engine.local import configuration, mount_namespace, probe, process, run_as
from tests.elasticsearch import distribution
from tests.engine_options import JAVA_OPTIONS, folder_in_memory

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
START_SECONDS = 300
_FOR_TESTS = ("-Xms1g", "-Xmx1g", *JAVA_OPTIONS)
_AS_DEPLOYED = ("-Xms2g", "-Xmx2g")


def compose_service(name):
    return yaml.safe_load(COMPOSE_FILE.read_bytes())["services"][name]


class Server:
    """One node, with its programs and data in `folder`."""

    def __init__(self, cache, folder, java_options=_FOR_TESTS):
        self._java_options = java_options
        self._java = distribution.java_home(cache)
        self.home = distribution.unpack(distribution.archive(cache, self._java), folder, self._java)
        self.log = folder / "server.log"
        self._port = probe.free_port()
        self.url = f"http://{configuration.HOST}:{self._port}"
        self._launcher = None
        (self.home / "tmp").mkdir()
        self._account = {}
        if os.geteuid() == 0:
            self._hand_over(folder)

    def start(self, password):
        """Start it as the image does with ELASTIC_PASSWORD, and wait for Compose's health check."""
        given = compose_service("elasticsearch")["environment"]
        settings = {name: value for name, value in given.items() if name.islower()}
        settings |= {
            "network.host": configuration.HOST,
            "http.port": self._port,
            "transport.port": 0,
            # As on two cores. The limit on clauses follows from this and the heap.
            "thread_pool.search.size": 4,
        }
        (self.home / "config/elasticsearch.yml").write_text(json.dumps(settings))
        # Each container has a new keystore, since only the data is on a volume.
        (self.home / "config/elasticsearch.keystore").unlink(missing_ok=True)
        keystore = self._run("elasticsearch-keystore", "add", "--stdin", "-f", "bootstrap.password")
        keystore.communicate(password.encode())
        self._launcher = self._run("elasticsearch")
        deadline = time.monotonic() + START_SECONDS
        while self.health(password) is None:
            if self._launcher.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"Elasticsearch did not start:\n{self.log.read_text()[-5000:]}")
            time.sleep(0.2)

    def health(self, password):
        """The status of the health check, or None while the server cannot give one."""
        address = f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=5s"
        with suppress(httpx.TransportError):
            answer = httpx.get(address, auth=("elastic", password), timeout=10, trust_env=False)
            if answer.status_code in (200, 401):
                return answer.status_code
        return None

    def stop(self):
        if self._launcher and self._launcher.poll() is None:
            launcher = psutil.Process(self._launcher.pid)
            for each in [*launcher.children(recursive=True), launcher]:
                process.end(each)
            self._launcher.wait()

    def _hand_over(self, folder):
        """Give the files to another account, because the server refuses to run as root."""
        account = run_as.unprivileged_account()
        self._account = {"user": account.uid, "group": account.gid, "extra_groups": []}
        run_as.chown_tree(folder, account)
        if mount_namespace.closed_ancestor(self._java):
            self._java = shutil.copytree(self._java, folder / "java")

    def _run(self, script, *arguments):
        environment = configuration.java_environment() | {
            "ES_JAVA_HOME": str(self._java),
            "ES_JAVA_OPTS": " ".join(self._java_options),
            "ES_TMPDIR": str(self.home / "tmp"),
        }
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [self.home / "bin" / script, *arguments],
                cwd=self.home,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **self._account,
            )


@contextmanager
def running_server(cache, *, as_deployed=False):
    """Start a new server, and yield the settings that reach it.

    `as_deployed` leaves out what makes short tests cheap, for a benchmark.
    """
    parent, options = (None, _AS_DEPLOYED) if as_deployed else (folder_in_memory(), _FOR_TESTS)
    with tempfile.TemporaryDirectory(prefix="paperfacet-elasticsearch-", dir=parent) as folder:
        server, password = Server(cache, Path(folder), options), secrets.token_urlsafe()
        try:
            server.start(password)
            yield {"ELASTICSEARCH_URL": server.url, "ELASTICSEARCH_PASSWORD": password}
        finally:
            server.stop()
