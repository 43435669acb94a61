"""The matrix as a table in the terminal, as a web page, and as JUnit."""

from collections import Counter
from html import escape
from itertools import zip_longest
from pathlib import Path

from xvcc_tools.matrix.engine import SKIPPED, Job, run_jobs
from xvcc_tools.matrix.results import Cell, Results, Verdict

SHOWN_BYTES = 2000
STYLE = """
body { font: 15px system-ui, sans-serif; margin: 2em; color: #1c1c1c; }
table { border-collapse: collapse; }
th, td { border: 1px solid #ccc; padding: .35em .6em; text-align: left; vertical-align: top; }
thead th { position: sticky; top: 0; background: #f4f4f4; }
small { display: block; color: #555; font-weight: normal; }
td { background: #fbd9d6; max-width: 28em; }
td.pass { background: #dcf2dc; } td.differs { background: #fdefc3; } td.not { background: #eee; }
summary { cursor: pointer; font-weight: 600; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 12px; margin: .3em 0; }
"""


def summary(results: Results) -> str:
    counts = Counter(cell.verdict for cell in results.all_cells)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])


def printable(text: str) -> str:
    """A program's output must not steer the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def terminal_text(results: Results) -> str:
    # A column's name is its target over its flags.
    header = zip_longest(
        *(["", ""], *(name.split(" ", 1) for name in results.columns)), fillvalue=""
    )
    rows = [list(line) for line in header if any(line)]
    rows += [[name, *(cell.verdict for cell in results.row(name))] for name in results.rows]
    rows = [[printable(text) for text in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    lines.append("")
    for column in results.columns:
        devices = {cell.ran_on for cell in results.all_cells if cell.column == column} - {""}
        lines.append(printable(f"{column}: ran on {', '.join(sorted(devices)) or 'nothing'}"))
    problems = [cell for cell in results.all_cells if cell.verdict != Verdict.PASS]
    lines += [""] if problems else []
    lines += [printable(f"{c.row} [{c.column}]: {c.verdict}: {c.reason}") for c in problems]
    return "\n".join([*lines, "", summary(results)])


def cell_html(cell: Cell) -> str:
    texts = {
        name: data[:SHOWN_BYTES].decode(errors="replace") for name, data in cell.outputs.items()
    }
    details = "".join(
        f"<small>{escape(name)}</small><pre>{escape(text)}</pre>"
        for name, text in (texts | {"messages": cell.log}).items()
        if text and "\0" not in text
    )
    reason = f"<small>{escape(cell.reason)}</small>"
    inside, outside = (reason, "") if cell.verdict == Verdict.PASS else ("", reason)
    return (
        f'<td class="{cell.verdict.split()[0]}"><details><summary>{cell.verdict}</summary>'
        f"{inside}{details}</details>{outside}<small>{escape(cell.ran_on)}</small></td>"
    )


def html_page(results: Results) -> str:
    names = (column.partition(" ") for column in results.columns)
    header = "".join(
        f"<th>{escape(name)}<small>{escape(flags)}</small></th>" for name, _, flags in names
    )
    rows = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(map(cell_html, results.row(name)))}</tr>\n"
        for name in results.rows
    )
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>xvcc-matrix</title>'
        f"<style>{STYLE}</style>\n<h1>xvcc-matrix</h1><p>{summary(results)}</p>\n"
        f"<table><thead><tr><th></th>{header}</tr></thead>\n<tbody>{rows}</tbody></table></html>\n"
    )


def write_junit(results: Results, work: Path, path: Path) -> None:
    """A verdict needs other cells' results, so CTest gets a last round with one test to a cell."""
    statuses = {Verdict.PASS: 0, Verdict.NOT_RUN: SKIPPED}
    jobs = []
    for cell in results.all_cells:
        message = printable(f"{cell.verdict}: {cell.reason} ({cell.ran_on or 'no device'})")
        script = f'printf "%s\\n" "$0"; exit {statuses.get(cell.verdict, 1)}'
        jobs.append(Job(printable(f"{cell.row} [{cell.column}]"), ("sh", "-c", script, message)))
    run_jobs(work / "junit", "", jobs, ["--output-junit", str(path.resolve())], set())
