"""Write a job's progress to the status file that its page shows."""

import time
from pathlib import Path

from indexer.progress import Progress
from webapp.admin.job_status import JobStatus, StoredMessage
from webapp.admin.jobs import write_status

_LINES_KEPT = 1000
_SECONDS_BETWEEN_WRITES = 0.25


class JobProgress(Progress):
    def __init__(self, folder: Path) -> None:
        self.status = JobStatus()
        self._folder = folder
        self._written = 0.0

    def say(self, message: str) -> None:
        stored = StoredMessage.of(message)
        if stored.code == "rejected":
            if len(self.status.rejections) < _LINES_KEPT:
                self.status.rejections.append((stored.values["location"], stored.values["reason"]))
        elif len(self.status.notices) < _LINES_KEPT:
            self.status.notices.append(str(message))
            self.status.warnings.append(stored)
            # At once, since no more progress follows a notice that the writer is waiting.
            self.write()
        else:
            self.status.more_notices += 1

    def begin(self, step: str, total: int | None = None) -> None:
        self.status.step, self.status.total, self.status.done = step, total, 0
        self.write()

    def advance(self, amount: int = 1) -> None:
        self.status.done += amount
        if time.monotonic() - self._written > _SECONDS_BETWEEN_WRITES:
            self.write()

    def write(self) -> None:
        write_status(self._folder, self.status)
        self._written = time.monotonic()
