"""Turns what a cell's folder holds into cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Optional
from xml.etree import ElementTree

from xvcc_tools.common import describe_status
from xvcc_tools.matrix.results import STDOUT, Cell, Verdict

LARGEST_OUTPUT = 64 << 20
LOG_BYTES = 4000
LONGEST_REASON = 300
TIMED_OUT = 124
NOT_FOUND = "127"
INTERRUPTED = "the run was interrupted"
WORK_PREFIX = "xvcc-matrix-"

# Reads a file by its name in the cell's folder; None if there is none.
Reader = Callable[[str], Optional[bytes]]


def folder_reader(folder: Path) -> Reader:
    def read(name: str) -> bytes | None:
        if not (folder / name).is_file():
            return None
        with (folder / name).open("rb") as file:
            return file.read(LARGEST_OUTPUT + 1)

    return read


def text_of(data: bytes | None) -> str:
    return (data or b"")[-LOG_BYTES:].decode(errors="replace").strip()


def telling_line(log: str) -> str:
    """The first that speaks of an error, or nothing."""
    for sign in (r"\berror\b|\bfatal\b|undefined reference|assertion", "fail|wrong|mismatch|want"):
        if found := re.search(rf"^.*({sign}).*", log, re.IGNORECASE | re.MULTILINE):
            return found[0].strip()[:LONGEST_REASON]
    return ""


def last_line(log: str) -> str:
    return log.strip().rpartition("\n")[2][:LONGEST_REASON]


def build_failure(cell: Cell, read: Reader, is_probe: bool) -> Cell | None:
    """Marks `cell` and returns it, unless the build worked."""
    status, log = text_of(read("build.status")), (read("build.log") or b"").decode(errors="replace")
    if status == "0":
        return None
    if not status:
        return cell.mark(Verdict.NOT_RUN, INTERRUPTED)
    # That nvcc lacks one of clang's flags says nothing about the program.
    cannot_build = is_probe or "nvcc fatal   : Unknown option" in log
    reason = telling_line(log) or last_line(log)
    start = max(log.find(reason) - LOG_BYTES // 4, 0)
    cell.log = log[start : start + LOG_BYTES]
    return cell.mark(Verdict.NOT_RUN if cannot_build else Verdict.COMPILE_ERROR, reason)


def mark_failure(cell: Cell, status: int) -> Cell:
    reason, line = describe_status(status), telling_line(cell.log)
    if line.startswith("xvcc-emulate: error: "):
        return cell.mark(Verdict.CRASH, line)
    if reason.startswith("killed"):
        return cell.mark(Verdict.CRASH, f"{reason}: {line}" if line else reason)
    line = line or last_line(cell.log)
    return cell.mark(Verdict.FAILS, f"{reason}: {line}" if line else reason)


def read_program_run(cell: Cell, read: Reader, outputs: Sequence[str], timed_out: bool) -> Cell:
    cell.ran_on, cell.log = text_of(read("record/device")), text_of(read("record/stderr"))
    if not cell.ran_on:
        log = read("record/probe.log")
        cell.log = text_of(read("launcher.log") if log is None else log)
        reason = "it was not started" if log is None else "a test kernel did not run there"
        return cell.mark(Verdict.NOT_RUN, "; ".join(cell.log.splitlines()) or reason)

    status, stdout = text_of(read("record/status")), read("record/stdout") or b""
    if status != "0" and len(stdout) <= LARGEST_OUTPUT:
        cell.log = f"{text_of(stdout)}\n{cell.log}".strip()
        if timed_out or status == str(TIMED_OUT):
            return cell.mark(Verdict.HANG, "it passed the time limit")
        if not status.isdigit():
            return cell.mark(Verdict.NOT_RUN, INTERRUPTED)
        return mark_failure(cell, int(status))
    for name, data in [(STDOUT, stdout), *((name, read(f"work/{name}")) for name in outputs)]:
        if data is None:
            return cell.mark(Verdict.FAILS, f"it did not write '{name}'")
        if len(data) > LARGEST_OUTPUT:
            return cell.mark(Verdict.NOT_RUN, f"{name} is over {LARGEST_OUTPUT >> 20} MiB")
        cell.outputs[name] = data
    return cell.mark(Verdict.PASS, "")


def read_project_test(project: Cell, test: ElementTree.Element, read: Reader) -> Cell:
    name, status = test.get("name", ""), test.get("status")
    cell = replace(project, row=f"{project.row}/{name}", outputs={}, log="")
    # Each column is built in a folder of its own, which a bundle reaches through a link.
    tree = rf"{re.escape(text_of(read('record/folder')))}/tree|/\S*{WORK_PREFIX}\w+/cell\d+/tree"
    output = re.sub(tree, "BUILD", test.findtext("system-out") or "")
    if status == "run":
        cell.outputs[STDOUT] = output.encode()
        return cell.mark(Verdict.PASS, "")
    if status == "disabled":
        return cell.mark(Verdict.DOES_NOT_APPLY, "the project disables it")

    # Only CTest's summary tells a crash or a hang from a failure.
    summary = (read("record/stdout") or b"").decode(errors="replace")
    found = re.search(rf"^\s+\d+ - {re.escape(name)} \(([^)]*)\)", summary, re.MULTILINE)
    detail = found[1] if found else "Failed"
    cell.log = text_of(output.encode())
    verdicts = {"Failed": Verdict.FAILS, "Timeout": Verdict.HANG}
    verdict = verdicts.get(detail, Verdict.CRASH) if status == "fail" else Verdict.NOT_RUN
    return cell.mark(verdict, f"CTest: {detail}: {telling_line(cell.log)}".removesuffix(": "))


def read_project_run(cell: Cell, read: Reader) -> list[Cell]:
    """A cell for each of the project's tests, or one that says why there are none."""
    read_program_run(cell, read, (), False)
    if text_of(read("record/status")) == NOT_FOUND:
        return [cell.mark(Verdict.NOT_RUN, "that machine has no ctest")]
    try:
        tests = list(ElementTree.fromstring(read("record/tests.xml") or "<none/>").iter("testcase"))
    except ElementTree.ParseError:
        return [cell.mark(Verdict.NOT_RUN, "CTest's report is damaged")]
    if not tests:
        return [cell.mark(Verdict.NOT_RUN, "it has no tests") if cell.has_result else cell]
    return [read_project_test(cell, test, read) for test in tests]
