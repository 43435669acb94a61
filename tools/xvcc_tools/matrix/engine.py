"""CTest runs the jobs: it schedules them, enforces their time limits and writes JUnit."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xvcc_tools.common import Trouble, printable

SKIPPED = 77
FINISHED = re.compile(r"\s*\d+/\d+ Test +#(\d+): .*?(Timeout)? +[\d.]+ sec$")


@dataclass(frozen=True)
class Job:
    name: str
    command: Sequence[str]
    timeout: float = 0


def quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"$])', r"\\\1", text) + '"'


class Engine:
    def __init__(self, folder: Path, options: list[str]) -> None:
        if not shutil.which("ctest"):
            raise Trouble("there is no ctest on the path; it comes with CMake")
        self.folder, self.options = folder, options
        # It grows while jobs run, so that an interruption loses nothing.
        self.timed_out: set[Job] = set()
        # How many jobs of each kind there are in all rounds, and how many have finished.
        self.totals: dict[str, int] = {}
        self.finished = Counter[str]()

    def run(self, jobs: list[Job], kind: str = "") -> None:
        if not jobs:
            return
        # CTest would reorder the jobs by the times of the last round.
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        with (self.folder / "CTestTestfile.cmake").open("w", errors="surrogateescape") as tests:
            for job in jobs:
                name = quoted(printable(job.name))
                print(f"add_test({name} {' '.join(map(quoted, job.command))})", file=tests)
                properties = f"TIMEOUT {job.timeout} SKIP_RETURN_CODE {SKIPPED}"
                print(f"set_tests_properties({name} PROPERTIES {properties})", file=tests)

        command = ["ctest", "--test-dir", str(self.folder), *self.options]
        finished = 0
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as ctest:
            assert ctest.stdout
            try:
                for match in filter(None, map(FINISHED.match, ctest.stdout)):
                    job = jobs[int(match[1]) - 1]
                    finished += 1
                    if match[2]:
                        self.timed_out.add(job)
                    self.show_progress(kind, job)
            finally:
                ctest.terminate()
        if finished != len(jobs):
            raise Trouble(f"CTest ran {finished} of the {len(jobs)} jobs in '{self.folder}'")

    def show_progress(self, kind: str, job: Job) -> None:
        if kind in self.totals:
            self.finished[kind] += 1
            count = f"{self.finished[kind]}/{self.totals[kind]}"
            print(f"{kind} {count}: {printable(job.name)}", file=sys.stderr)
