"""What makes the tests' own engines cheap. None of it changes an answer."""

import os
import shutil
from pathlib import Path

JAVA_OPTIONS = (
    # In a run this short, Java's optimising compiler costs more time than it saves.
    "-XX:TieredStopAtLevel=1",
    "-XX:ReservedCodeCacheSize=240m",
    # Verifying the classes takes a good part of the start.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
)
SETTINGS = {
    # The tests make thousands of tiny files, and to unmap one Java has to stop every thread.
    "node.store.allow_mmap": False,
    "gateway.write_dangling_indices_info": False,
    "logger.level": "warn",
}
_MEMORY = Path("/dev/shm")
_ENOUGH_BYTES = 4 << 30


def folder_in_memory():
    """Where to keep an engine's data, or None for the usual temporary folder.

    The engine waits for the disk dozens of times for each index that it creates or deletes.
    """
    if not os.access(_MEMORY, os.W_OK) or shutil.disk_usage(_MEMORY).free < _ENOUGH_BYTES:
        return None
    # The engines run scripts and native libraries from their folders.
    return None if os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC else _MEMORY
