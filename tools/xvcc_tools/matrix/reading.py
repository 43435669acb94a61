"""Turns what a cell's folder holds into cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from xvcc_tools.common import describe_status
from xvcc_tools.matrix.results import STDOUT, Cell, Verdict

LARGEST_OUTPUT = 64 << 20
LOG_BYTES = 4000
TIMED_OUT = 124

# Reads a file by its name in the cell's folder; None if there is none.
Reader = Callable[[str], bytes | None]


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
    lines = log.splitlines() or [""]
    return next((line for line in lines if "error" in line.lower() or "fatal" in line), lines[-1])


def build_failure(read: Reader, is_probe: bool) -> tuple[Verdict, str, str] | None:
    """The verdict, its reason and the log, unless the build worked."""
    status, log = text_of(read("build.status")), (read("build.log") or b"").decode(errors="replace")
    if status == "0":
        return None
    if not status:
        return Verdict.NOT_RUN, "the run was interrupted", ""
    # That nvcc lacks one of clang's flags says nothing about the program.
    cannot_build = is_probe or "nvcc fatal   : Unknown option" in log
    verdict = Verdict.NOT_RUN if cannot_build else Verdict.COMPILE_ERROR
    return verdict, telling_line(log), log[:LOG_BYTES]


def read_program_run(cell: Cell, read: Reader, outputs: Sequence[str], timed_out: bool) -> Cell:
    cell.ran_on, cell.log = text_of(read("record/device")), text_of(read("record/stderr"))
    status = text_of(read("record/status"))
    if not cell.ran_on:
        cell.log = text_of(read("record/probe.log") or read("launcher.log"))
        return cell.mark(Verdict.NOT_RUN, "; ".join(cell.log.splitlines()) or "it was not started")
    if timed_out or status == str(TIMED_OUT):
        return cell.mark(Verdict.HANG, "it passed the time limit")
    if not status.isdigit():
        return cell.mark(Verdict.NOT_RUN, "the run was interrupted")

    stdout = read("record/stdout") or b""
    if status != "0":
        reason = describe_status(int(status))
        cell.log = f"{text_of(stdout)}\n{cell.log}".strip()
        if reason.startswith("killed"):
            return cell.mark(Verdict.CRASH, reason)
        return cell.mark(Verdict.FAILS, f"{reason}: {cell.log.partition(chr(10))[0]}".rstrip(": "))
    for name, data in [(STDOUT, stdout), *((name, read(f"work/{name}")) for name in outputs)]:
        if data is None:
            return cell.mark(Verdict.FAILS, f"it did not write '{name}'")
        if len(data) > LARGEST_OUTPUT:
            return cell.mark(Verdict.NOT_RUN, f"{name} is over {LARGEST_OUTPUT >> 20} MiB")
        cell.outputs[name] = data
    return cell.mark(Verdict.PASS, "")


def read_project_test(project: Cell, test: ElementTree.Element) -> Cell:
    output = test.findtext("system-out") or ""
    cell = replace(project, row=f"{project.row}/{test.get('name')}", outputs={}, log="")
    if test.get("status") == "run":
        cell.outputs[STDOUT] = output.encode()
        return cell.mark(Verdict.PASS, "")
    cell.log = text_of(output.encode())
    detail = next((each.get("message", "") for each in test if each.tag != "system-out"), "")
    if test.get("status") != "fail":
        return cell.mark(Verdict.NOT_RUN, f"CTest skipped it: {detail}".rstrip(": "))
    summary = f"CTest: {detail or 'Failed'}"
    if detail == "Timeout":
        return cell.mark(Verdict.HANG, summary)
    is_crash = any(word in detail for word in ("SEGFAULT", "aborted", "killed", "ILLEGAL", "Bus"))
    return cell.mark(Verdict.CRASH if is_crash else Verdict.FAILS, summary)


def read_project_run(cell: Cell, read: Reader) -> list[Cell]:
    """A cell for each of the project's tests, or one that says why there are none."""
    read_program_run(cell, read, (), False)
    junit = read("record/tests.xml")
    tests = list(ElementTree.fromstring(junit).iter("testcase")) if junit else []
    if not tests:
        return [cell.mark(Verdict.NOT_RUN, "it has no tests") if cell.has_result else cell]
    return [read_project_test(cell, test) for test in tests]
