"""Background jobs, each in its own process, so that it neither slows a worker nor dies with one.

A job is a folder. Its process holds a lock on the task's file, which the system releases however
the process ends: a job without a lock and without a conclusion was killed.
"""

import fcntl
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from indexer.errors import PaperfacetError
from indexer.messages import Message
from webapp.admin.context import AdminContext, older_than, remove_folder
from webapp.admin.job_status import JobStatus
from webapp.admin.tasks import Task

_KEPT_SECONDS = 7 * 24 * 3600
_MAX_RUNNING = 4
# Most jobs on a small file are over by then, and their page needs no progress bar.
_AWAITED_SECONDS = 2
_POLL_SECONDS = 0.05
_ID = re.compile(r"[0-9a-f]{24}(-import)?")


@dataclass(frozen=True)
class Job:
    id: str
    task: Task
    status: JobStatus
    running: bool

    @property
    def killed(self) -> bool:
        return not (self.running or self.status.conclusion or self.status.failure)


def start(context: AdminContext, task: Task, id: str | None = None) -> str:
    """Start a job and return its id. An `id` is started once, however often it is sent."""
    id = id or secrets.token_hex(12)
    folder = context.folder("jobs") / id
    with context.lock():
        if folder.exists():
            return id
        if sum(job.running for job in recent(context)) >= _MAX_RUNNING:
            raise PaperfacetError(
                Message(
                    "busy", "%(count)s jobs are running. Wait for one to end.", count=_MAX_RUNNING
                )
            )
        try:
            process = _spawn(context, task, folder)
        except OSError as error:
            remove_folder(folder)
            raise PaperfacetError(
                Message(
                    "not_started",
                    "The server could not start this: %(cause)s.",
                    cause=error.strerror,
                )
            ) from error
    # Settings hold the engine's password, so they go through a pipe and never to disk.
    settings = replace(context.settings, admin_password=None, secret_key=None)
    encoded = msgspec.json.encode(settings, enc_hook=lambda path: str(path.absolute()))
    # A process that nobody waits for would still seem alive to the next writer.
    threading.Thread(target=process.communicate, args=[encoded], daemon=True).start()
    # A job's process may outlive its report, to enrich the papers.
    end = time.monotonic() + _AWAITED_SECONDS
    while time.monotonic() < end and (job := find(context, id)) and job.running:
        time.sleep(_POLL_SECONDS)
    return id


def find(context: AdminContext, id: str) -> Job | None:
    if not _ID.fullmatch(id):
        return None
    folder = context.folder("jobs") / id
    try:
        with (folder / "task.json").open("rb") as file:
            # The lock comes first: once it is free, the status is final.
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                alive = False
            except BlockingIOError:
                alive = True
            task = msgspec.json.decode(file.read(), type=Task)
        status = msgspec.json.decode((folder / "account.json").read_bytes(), type=JobStatus)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return Job(id, task, status, alive and not (status.conclusion or status.failure))


def recent(context: AdminContext) -> list[Job]:
    """Return the jobs, the latest first."""
    begun = []
    for folder in context.folder("jobs").iterdir():
        with suppress(OSError):
            begun.append(((folder / "task.json").stat().st_mtime, folder.name))
    return [job for _, id in sorted(begun, reverse=True) if (job := find(context, id))]


def remove_expired(context: AdminContext) -> None:
    for job in recent(context):
        if job.killed:
            remove_folder(context.folder("jobs") / job.id / "scratch")
    for folder in older_than(_KEPT_SECONDS, context.folder("jobs")):
        if not ((old := find(context, folder.name)) and old.running):
            remove_folder(folder)


def write_status(folder: Path, status: JobStatus) -> None:
    draft = folder / "account.new"
    draft.write_bytes(msgspec.json.encode(status))
    draft.replace(folder / "account.json")


def in_turn(folder: Path, work: Callable[[], None]) -> None:
    """Do work that catches up on all changes, unless another job is already waiting to do it.

    A host who settles one duplicate after another would otherwise leave a process for each.
    """
    waiting = FileLock(folder / "waiting.lock")
    try:
        waiting.acquire(blocking=False)
    except Timeout:
        return
    with FileLock(folder / "working.lock"):
        waiting.release()
        work()


def _spawn(context: AdminContext, task: Task, folder: Path) -> subprocess.Popen[bytes]:
    (folder / "scratch").mkdir(parents=True)
    with (folder / "task.json").open("wb") as file:
        # The process inherits the lock, so there is no moment at which it seems dead.
        fcntl.flock(file, fcntl.LOCK_EX)
        file.write(msgspec.json.encode(task))
        file.flush()
        write_status(folder, JobStatus())
        search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.admin.runner", folder, context.folder("uploads")],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": search_path, "TMPDIR": str(folder / "scratch")},
            pass_fds=[file.fileno()],
            start_new_session=True,
        )
