"""The table of sites, and the conclusion."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from xvcc_tools.numbers import Rule
from xvcc_tools.pairing import transposed
from xvcc_tools.tune.lab import BASELINE, Choice, Kernel, Trial
from xvcc_tools.tune.moves import Move
from xvcc_tools.tune.program import limits_of
from xvcc_tools.tune.search import Outcome, Search
from xvcc_tools.tune.sites import VALUES

FAST_MATH_FLAG = Choice(flags=("-use_fast_math",))
UNITS = {"ulp": "ulp", "tolerance": "relative", "absolute": "absolute"}


def most_changed_kernel(trial: Trial, baseline: Trial) -> Kernel:
    before = {kernel.name: kernel.milliseconds for kernel in baseline.runs[0].kernels}
    if trial is baseline:
        before = {}
    return max(trial.runs[0].kernels, key=lambda k: abs(k.milliseconds - before.get(k.name, 0)))


def saving(trial: Trial, baseline: Trial) -> float:
    return 1 - trial.milliseconds / baseline.milliseconds


def aligned(rows: list[list[str]]) -> str:
    """Leaves out a column that has only its heading."""
    columns = [column for column in transposed(rows) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in transposed(columns))


class Report:
    def __init__(self, search: Search, outcome: Outcome, rule: Rule | None) -> None:
        self.search, self.lab, self.outcome = search, search.lab, outcome
        self.limits = limits_of(rule) if rule else {}
        self.baseline = self.lab.trial(BASELINE)

    def error(self, value: float) -> str:
        return f"{value:.3g}" if len(self.limits) == 1 else f"{value:.0%}"

    @property
    def unit(self) -> str:
        return UNITS[next(iter(self.limits))] if len(self.limits) == 1 else "of the limit"

    def row(self, place: str, settings: str, trial: Trial, remark: str) -> list[str]:
        if trial.failure:
            return [place, settings, *[""] * 5, f"skipped: it {trial.failure.splitlines()[0]}"]
        kernel = most_changed_kernel(trial, self.baseline)
        name = (
            kernel.name.replace("(anonymous namespace)::", "")
            .removeprefix("void ")
            .split("(")[0][:40]
        )
        return [
            place,
            settings,
            f"{saving(trial, self.baseline):6.1%}",
            self.error(trial.error) if self.limits else "",
            str(kernel.registers or ""),
            f"{kernel.occupancy}%" if kernel.registers else "",
            name if len(trial.runs[0].kernels) > 1 else "",
            "too much error" if trial.breach else remark,
        ]

    def move_rows(self, moves: Iterable[Move], depth: int = 0) -> Iterator[list[str]]:
        for move in (move for move in moves if move in self.search.surveyed):
            remark = ("within noise", "", "slower")[self.search.surveyed[move]]
            if move.changes <= self.outcome.best.changes:
                remark = "in the patch"
            settings = " ".join(name for name in VALUES if name in move.settings)
            yield self.row("  " * depth + move.place, settings, self.search.alone(move), remark)
            yield from self.move_rows(move.parts, depth + 1)

    def table(self) -> str:
        rows = [
            ["site", "settings", " saved", "error", "registers", "occupancy", "of kernel", ""],
            self.row("unchanged", "", self.baseline, ""),
            self.row("-use_fast_math", "", self.lab.trial(FAST_MATH_FLAG), ""),
            *self.move_rows(self.search.roots),
        ]
        for choice in self.search.register_limits:
            remark = "chosen" if choice == self.outcome.best else ""
            settings = "those of the patch" if choice.changes else ""
            rows.append(self.row(choice.flags[0], settings, self.lab.trial(choice), remark))
        return aligned(rows)

    def summary(self, name: str, choice: Choice) -> str:
        trial = self.outcome.verified.get(choice) or self.lab.trial(choice)
        if trial.failure:
            return f"{name} {trial.failure.splitlines()[0]}"
        times = [run.milliseconds for run in trial.runs]
        text = f"{name:15} {trial.milliseconds:.4g} ms ({min(times):.4g} to {max(times):.4g})"
        if choice == BASELINE:
            return text
        text += f", saves {saving(trial, self.outcome.verified[BASELINE]):.1%}"
        if self.limits:
            text += f", error {self.error(trial.error)} {self.unit}"
        return text + (": too much" if trial.breach else "")

    def advice(self, patch: Path, root: Path) -> Iterator[str]:
        best = self.outcome.best
        if best == BASELINE:
            condition = "keeps the tolerance" if self.limits else "passes"
            yield f"No change is recommended: none that {condition} is faster beyond noise."
        if best.changes:
            folder = "" if root == Path.cwd() else f"-d {shlex.quote(str(root))} "
            yield f"Apply the pragmas with: patch {folder}-p1 < {shlex.quote(str(patch))}"
        if best.flags:
            yield f"Build with: {shlex.join(best.flags)}"
        if self.search.is_cut_short:
            yield "The time limit cut the search short; a larger --time-limit may find more."
        yield "The only evidence is the inputs that these runs had. Others may lose more accuracy."

    def text(self, device: str, patch: Path, root: Path) -> str:
        judge = "Only exit statuses are judged."
        if self.limits:
            judge = f"The errors are the output's largest, {self.unit}."
        lines = [
            f"Kernel time on {device}, with {self.lab.noise():.1%} of noise in a run. {judge}",
            "",
            self.table(),
            "",
            self.summary("unchanged", BASELINE),
            self.summary("-use_fast_math", FAST_MATH_FLAG),
        ]
        if self.outcome.best != BASELINE:
            lines.append(self.summary("recommended", self.outcome.best))
        return "\n".join([*lines, "", *self.advice(patch, root)])
