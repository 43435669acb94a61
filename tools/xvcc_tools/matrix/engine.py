"""CTest runs the jobs: it schedules them, enforces their time limits and writes JUnit."""

import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xvcc_tools.common import Trouble

SKIPPED = 77
FINISHED = re.compile(r"\s*(\d+)/\d+ Test +#(\d+): .*?(Timeout)? +[\d.]+ sec$")


@dataclass(frozen=True)
class Job:
    name: str
    command: Sequence[str]
    timeout: float = 0


def quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"$])', r"\\\1", text) + '"'


def run_jobs(
    folder: Path, doing: str, jobs: list[Job], options: list[str], timed_out: set[Job]
) -> None:
    """Adds to `timed_out` as it goes, so that an interruption loses nothing."""
    if not jobs:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "CTestTestfile.cmake").open("w", encoding="utf-8") as tests:
        for job in jobs:
            print(f"add_test({' '.join(map(quoted, [job.name, *job.command]))})", file=tests)
            properties = f"TIMEOUT {job.timeout} SKIP_RETURN_CODE {SKIPPED}"
            print(f"set_tests_properties({quoted(job.name)} PROPERTIES {properties})", file=tests)

    command = ["ctest", "--test-dir", str(folder), *options]
    finished = 0
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as ctest:
        assert ctest.stdout
        try:
            for match in filter(None, map(FINISHED.match, ctest.stdout)):
                finished, job = int(match[1]), jobs[int(match[2]) - 1]
                if match[3]:
                    timed_out.add(job)
                if doing:
                    print(f"{doing} {finished}/{len(jobs)}: {job.name}", file=sys.stderr)
        finally:
            ctest.terminate()
    if finished != len(jobs):
        raise Trouble(f"CTest ran {finished} of the {len(jobs)} jobs in '{folder}'")
