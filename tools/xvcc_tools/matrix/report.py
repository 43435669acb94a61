"""The matrix as a table in the terminal, and as JUnit."""

from collections import Counter
from itertools import zip_longest
from pathlib import Path

from xvcc_tools.common import printable
from xvcc_tools.matrix.engine import SKIPPED, Engine, Job
from xvcc_tools.matrix.results import Results, Verdict
from xvcc_tools.pairing import transposed


def summary(results: Results) -> str:
    counts = Counter(cell.verdict for cell in results.all_cells)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])


def terminal_text(results: Results) -> str:
    # A column's heading is its target over its flags, one to a line.
    headings = {
        column: [target, *column.removeprefix(target).split()]
        for target, columns in results.targets.items()
        for column in columns
    }
    header = zip_longest([], *(headings[column] for column in results.columns), fillvalue="")
    rows = [list(line) for line in header]
    rows += [[name, *(cell.verdict.short for cell in results.row(name))] for name in results.rows]
    rows = [[printable(text) for text in row] for row in rows]
    widths = [max(map(len, column)) for column in transposed(rows)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    lines.append("")
    for target, columns in results.targets.items():
        devices = ", ".join(results.devices(columns)) or "nothing"
        lines.append(printable(f"{target}: ran on {devices}"))
    problems = results.problems
    lines += [""] if problems else []
    lines += [printable(f"{c.row} [{c.column}]: {c.verdict}: {c.reason}") for c in problems]
    return "\n".join([*lines, "", summary(results)])


def write_junit(results: Results, work: Path, path: Path) -> None:
    """A verdict needs other cells' results, so CTest gets a last round with one test to a cell."""
    statuses = {Verdict.PASS: 0, Verdict.NOT_RUN: SKIPPED, Verdict.DOES_NOT_APPLY: SKIPPED}
    jobs = []
    for cell in results.all_cells:
        message = printable(f"{cell.verdict}: {cell.reason} ({cell.ran_on or 'no device'})")
        script = f'printf "%s\\n" "$0"; exit {statuses.get(cell.verdict, 1)}'
        jobs.append(Job(f"{cell.row} [{cell.column}]", ("sh", "-c", script, message)))
    Engine(work / "junit", ["--output-junit", str(path.resolve())]).run(jobs)
