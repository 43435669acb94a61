"""The cells of a matrix, their verdicts, and the JSON file that keeps them."""

from __future__ import annotations

import base64
import json
import re
from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from typing import Any

from xvcc_tools.common import AGREE, DIFFER, TROUBLE, Trouble
from xvcc_tools.numbers import Rule, first_difference

FORMAT, VERSION = "xvcc-matrix", 2
STDOUT = "standard output"


class Verdict(str, Enum):
    PASS = "pass"
    DIFFERS = "differs"
    FAILS = "fails"
    CRASH = "crash"
    HANG = "hang"
    COMPILE_ERROR = "compile error"
    NOT_RUN = "not run"
    DOES_NOT_APPLY = "does not apply"

    def __str__(self) -> str:
        return str(self.value)

    @property
    def short(self) -> str:
        return "n/a" if self == Verdict.DOES_NOT_APPLY else str(self)


@dataclass
class Cell:
    row: str
    column: str
    verdict: Verdict = Verdict.NOT_RUN
    reason: str = ""
    ran_on: str = ""
    log: str = ""
    outputs: dict[str, bytes] = field(default_factory=dict)

    def mark(self, verdict: Verdict, reason: str) -> Cell:
        self.verdict, self.reason = verdict, reason
        return self

    @property
    def has_result(self) -> bool:
        return self.verdict in (Verdict.PASS, Verdict.DIFFERS)


@dataclass
class Results:
    columns: list[str]
    # Each row's rule, in order. None: only the exit status counts.
    rows: dict[str, Rule | None] = field(default_factory=dict)
    cells: dict[tuple[str, str], Cell] = field(default_factory=dict)
    reference: str | None = None
    # A project's tests are the rows "project/test".
    projects: list[str] = field(default_factory=list)

    def add(self, cell: Cell, rule: Rule | None) -> None:
        """A cell that ran replaces an earlier one."""
        self.rows.setdefault(cell.row, rule)
        if cell.verdict != Verdict.NOT_RUN or (cell.row, cell.column) not in self.cells:
            self.cells[cell.row, cell.column] = cell

    def merge(self, other: Results) -> None:
        self.columns += [column for column in other.columns if column not in self.columns]
        self.reference = self.reference or other.reference
        self.projects += [project for project in other.projects if project not in self.projects]
        self.rows |= {row: rule for row, rule in other.rows.items() if row not in self.rows}
        for cell in other.cells.values():
            self.add(cell, other.rows[cell.row])

    def row(self, name: str) -> list[Cell]:
        return [
            self.cells.get((name, column)) or Cell(name, column, reason="no results have this cell")
            for column in self.columns
        ]

    def spread_projects(self) -> None:
        """A project that did not run in a column marks each test that the other columns know."""
        for project in self.projects:
            tests = [row for row in self.rows if row.startswith(f"{project}/")]
            if project not in self.rows or not tests:
                continue
            del self.rows[project]
            for column in self.columns:
                if cell := self.cells.pop((project, column), None):
                    for row in tests:
                        self.cells.setdefault((row, column), replace(cell, row=row))

    def judge(self) -> None:
        """Compares each cell with its row's reference, or the first that has a result."""
        if self.reference is not None and self.reference not in self.columns:
            names = ", ".join(map(repr, self.columns))
            raise Trouble(f"the reference '{self.reference}' is none of the columns: {names}")
        self.spread_projects()
        for name, rule in self.rows.items():
            cells = [cell for cell in self.row(name) if cell.has_result]
            cells.sort(key=lambda cell: cell.column != self.reference)
            for cell in cells:
                if rule is None:
                    cell.mark(Verdict.PASS, "exit status 0")
                elif cell is cells[0]:
                    cell.mark(Verdict.PASS, "the reference")
                elif difference := compare(cell, cells[0], rule):
                    cell.mark(Verdict.DIFFERS, f"from '{cells[0].column}' in {difference}")
                else:
                    cell.mark(Verdict.PASS, f"agrees with '{cells[0].column}'")

    @property
    def all_cells(self) -> list[Cell]:
        return [cell for name in self.rows for cell in self.row(name)]

    @property
    def problems(self) -> list[Cell]:
        return [
            c for c in self.all_cells if c.verdict not in (Verdict.PASS, Verdict.DOES_NOT_APPLY)
        ]

    @property
    def targets(self) -> dict[str, list[str]]:
        """The columns of each. A column's name is its target, and then its flags."""
        targets: dict[str, list[str]] = {}
        for column in self.columns:
            targets.setdefault(re.split(" (?=-)", column)[0], []).append(column)
        return targets

    def devices(self, columns: list[str]) -> list[str]:
        return sorted({c.ran_on for c in self.cells.values() if c.column in columns and c.ran_on})

    @property
    def exit_status(self) -> int:
        verdicts = {cell.verdict for cell in self.all_cells} - {Verdict.DOES_NOT_APPLY}
        if verdicts == {Verdict.PASS}:
            return AGREE
        wrong = verdicts and verdicts <= {Verdict.PASS, Verdict.DIFFERS, Verdict.FAILS}
        return DIFFER if wrong else TROUBLE

    def to_json(self) -> bytes:
        def encode(cell: Cell) -> dict[str, Any]:
            outputs = {name: base64.b64encode(data).decode() for name, data in cell.outputs.items()}
            return asdict(cell) | {"outputs": outputs}

        document = {
            "format": FORMAT,
            "version": VERSION,
            "reference": self.reference,
            "columns": self.columns,
            "projects": self.projects,
            "rows": {name: rule and asdict(rule) for name, rule in self.rows.items()},
            "cells": [encode(cell) for cell in self.all_cells],
        }
        return json.dumps(document, indent=1).encode()

    @staticmethod
    def from_json(data: bytes) -> Results:
        """Raises ValueError, KeyError or TypeError for a damaged file."""
        document = json.loads(data)
        if document["format"] != FORMAT or document["version"] != VERSION:
            raise ValueError(f"it is version {document['version']}; this tool reads {VERSION}")
        results = Results(document["columns"], reference=document["reference"])
        results.projects = document["projects"]
        for fields in document["cells"]:
            cell = Cell(**fields)
            cell.verdict = Verdict(cell.verdict)
            cell.outputs = {
                name: base64.b64decode(text) for name, text in fields["outputs"].items()
            }
            rule = document["rows"][cell.row]
            results.add(cell, rule and Rule(**rule))
        return results


def compare(cell: Cell, reference: Cell, rule: Rule) -> str | None:
    for name, want in reference.outputs.items():
        if name not in cell.outputs:
            return f"{name}, which is missing"
        if difference := first_difference(name, cell.outputs[name], want, rule):
            return difference
    return None
