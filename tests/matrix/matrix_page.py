"""The manual's page of the project's own matrix, from a results.json of xvcc-matrix."""

from collections import Counter
from typing import Any

from mathtools.markdown import table

MARKS = {"pass": "✓", "does not apply": "·", "not run": "?"}
INTRODUCTION = """# The project's own matrix

`scripts/check matrix --page` writes this page; [the test matrix](matrix.md#the-projects-own) has
the method. The AMD cards are emulated: nothing here ran on AMD hardware.

✓ passed, ✗ did not, ? was not run, and · does not apply. A target's marks are for:
"""


def matrix_page(results: dict[str, Any], targets: list[str], flag_sets: list[str]) -> str:
    cells = {(cell["row"], cell["column"]): cell for cell in results["cells"]}

    def cells_of(row: str, target: str) -> list[dict[str, str]]:
        absent = {"verdict": "not run", "ran_on": ""}
        return [cells.get((row, f"{target} {flags}".strip()), absent) for flags in flag_sets]

    def marks_of(row: str, target: str) -> list[str]:
        return [MARKS.get(cell["verdict"], "✗") for cell in cells_of(row, target)]

    totals = []
    for target in targets:
        devices = {cell["ran_on"] for row in results["rows"] for cell in cells_of(row, target)}
        counts = Counter(mark for row in results["rows"] for mark in marks_of(row, target))
        totals.append(
            [target, ", ".join(sorted(devices - {""})), *(str(counts[m]) for m in "✓✗?·")]
        )
    rows = [
        [row, *(" ".join(marks_of(row, t)) for t in targets)] for row in sorted(results["rows"])
    ]
    names = ", ".join(f"`{flags}`" if flags else "no further flag" for flags in flag_sets)
    failures = [
        f"- {cell['row']}, `{cell['column']}`: {cell['verdict']}: `{cell['reason']}`"
        for cell in cells.values()
        if cell["verdict"] not in MARKS
    ]
    parts = [f"{INTRODUCTION}{names}.", table(["target", "ran on", *"✓✗?·"], totals)]
    parts += ["\n".join(failures)] if failures else []
    return "\n\n".join([*parts, table(["program", *targets], rows)]) + "\n"
