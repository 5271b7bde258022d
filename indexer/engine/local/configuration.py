"""A node's settings, logging configuration and Java command line."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from indexer.engine.local.install import Installation

HOST = "127.0.0.1"

# A node on its own. Nodes that form a cluster are given their discovery settings instead.
SINGLE_NODE: Mapping[str, object] = {"discovery.type": "single-node", "transport.port": 0}

_SETTINGS: Mapping[str, object] = {
    "cluster.name": "paperfacet",
    "network.host": HOST,
    # The stock limits are percentages, which lock a large disk with many gigabytes to spare.
    "cluster.routing.allocation.disk.watermark.low": "500mb",
    "cluster.routing.allocation.disk.watermark.high": "300mb",
    "cluster.routing.allocation.disk.watermark.flood_stage": "200mb",
    # Searching a shard in slices makes facet counts inexact.
    "search.concurrent_segment_search.mode": "none",
    # This collector lets the heap fill with garbage, which that breaker would take for load.
    "indices.breaker.total.use_real_memory": False,
    # Refuse what Elasticsearch refuses, so that what works here works there.
    "action.destructive_requires_name": True,
    "indices.id_field_data.enabled": False,
    # A write to a deleted index must fail, not make a new one without mappings.
    "action.auto_create_index": False,
}

# Everything goes to standard output, so that one file also holds what Java itself prints.
_LOGGING = """\
status = error
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%d{ISO8601}][%p][%c{1}] [%node_name]%marker %m%n
rootLogger.level = info
rootLogger.appenderRef.console.ref = console
"""

# The stock start script is passed over: it splits paths at spaces, obeys JAVA_HOME and logs
# garbage collection into the installation, which may be read-only. Relative paths are the server's.
_JAVA_OPTIONS = (
    # On few cores, a collector that does nothing beside the work leaves more for the work.
    "-XX:+UseParallelGC",
    # Indexing looks all over the heap, which large pages make cheaper.
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
    # Java's optimising compiler otherwise takes a whole core for the first thousands of searches.
    # It gets only the busiest methods, and compiles them in smaller pieces.
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=3600",
    "-XX:Tier4CompileThreshold=90000",
    "-XX:Tier4BackEdgeThreshold=240000",
    "-XX:InlineSmallCode=1000",
    "-XX:FreqInlineSize=150",
    "-XX:+UseCompactObjectHeaders",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    "-Xss1m",
    "--add-modules=jdk.incubator.vector",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "-Djava.awt.headless=true",
    "-Djava.locale.providers=SPI,CLDR",
    "-Djna.nosys=true",
    "-Dio.netty.noUnsafe=true",
    "-Dio.netty.noKeySetOptimization=true",
    "-Dio.netty.recycler.maxCapacityPerThread=0",
    "-Dio.netty.allocator.numDirectArenas=0",
    "-Dlog4j.shutdownHookEnabled=false",
    "-Dlog4j2.disable.jmx=true",
    "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
    "-Dopensearch.distribution.type=tar",
    "-Dopensearch.bundled_jdk=false",
)


def config_files(
    workspace: Path, name: str, port: int, discovery: Mapping[str, object]
) -> dict[str, str]:
    """Return the contents of the node's `config` folder, by file name."""
    settings = {
        **_SETTINGS,
        "node.name": name,
        "http.port": port,
        "path.data": [str(workspace / "data")],
        "path.logs": str(workspace / "logs"),
        **discovery,
    }
    # JSON is YAML, and quotes any path correctly.
    return {
        "opensearch.yml": json.dumps(settings, indent=2, ensure_ascii=False),
        "log4j2.properties": _LOGGING,
    }


def name_option(name: str) -> str:
    """Return the argument that tells a node's process from any other with the same pid."""
    return f"-Dpaperfacet.node={name}"


def java_command(installation: Installation, workspace: Path, name: str, heap_mb: int) -> list[str]:
    """Return the command that runs a node from the folder `installation.server`."""
    # The server's Java agent confines plug-ins, of which there are none, and doubles the time to
    # start. It is left out; the server needs only the classes that hold the agent's policy.
    policy = installation.server.glob("agent/*-bootstrap-*.jar")
    return [
        str(installation.java),
        name_option(name),
        f"-Xms{heap_mb}m",
        f"-Xmx{heap_mb}m",
        f"-XX:MaxDirectMemorySize={heap_mb // 2}m",
        f"-XX:ErrorFile={workspace / 'logs' / 'crash-%p.log'}",
        *_JAVA_OPTIONS,
        *(f"-Xbootclasspath/a:agent/{jar.name}" for jar in policy),
        f"-Djava.io.tmpdir={workspace / 'tmp'}",
        f"-Duser.home={workspace / 'tmp'}",
        f"-Dopensearch.path.home={installation.server}",
        f"-Dopensearch.path.conf={workspace / 'config'}",
        "-cp",
        "lib/*",
        "org.opensearch.bootstrap.OpenSearch",
    ]


def java_environment() -> dict[str, str]:
    """Return Java's environment, with none of the user's Java options, proxies or passwords."""
    # Java decodes file names by the locale.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return {"PATH": "/usr/bin:/bin", "LC_ALL": locale, "MALLOC_ARENA_MAX": "4"}


def heap_for(memory_mb: int) -> int:
    """Return the heap in MB: enough for a large collection, leaving most to the file cache."""
    if memory_mb < 3000:
        return 512
    return min(max(memory_mb // 8, 1024), 2048)


def memory_mb() -> int:
    """Return the machine's memory, or the container's limit where that is lower."""
    memory = int(psutil.virtual_memory().total)
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return memory >> 20
