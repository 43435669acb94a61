"""Keeps the trials, and tells a gain from noise by running them as often as that takes."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from xvcc_tools.common import Trouble
from xvcc_tools.tune.sites import Change

# Of the time. Less is not worth a pragma, however surely it is measured.
LEAST_GAIN = 0.01
# With fewer runs on each side, no order of their times is significant.
LEAST_REPEATS = 5


@dataclass(frozen=True)
class Choice:
    changes: frozenset[Change] = frozenset()
    flags: tuple[str, ...] = ()

    def plus(self, changes: Iterable[Change]) -> Choice:
        return Choice(self.changes.union(changes), self.flags)


BASELINE = Choice()


@dataclass(frozen=True)
class Kernel:
    name: str
    milliseconds: float
    registers: int
    occupancy: int


@dataclass(frozen=True)
class Run:
    kernels: tuple[Kernel, ...]
    # The output's largest, in the unit of its limit.
    error: float = 0
    # Where the output first breaks the limit.
    breach: str | None = None

    @property
    def milliseconds(self) -> float:
        return sum(kernel.milliseconds for kernel in self.kernels)


class Failure(Exception):
    """A trial did not compile, crashed or hung."""


class Subject(Protocol):
    def build(self, choices: Sequence[Choice]) -> None: ...
    def run(self, choice: Choice) -> Run: ...


@dataclass
class Trial:
    runs: list[Run] = field(default_factory=list)
    failure: str | None = None

    @property
    def milliseconds(self) -> float:
        return statistics.median_low(run.milliseconds for run in self.runs)

    @property
    def error(self) -> float:
        return max(run.error for run in self.runs)

    @property
    def breach(self) -> str | None:
        return next((run.breach for run in self.runs if run.breach), None)

    @property
    def passes(self) -> bool:
        return not self.failure and not self.breach


def is_surely_faster(trial: Trial, other: Trial) -> bool:
    """Mann and Whitney's test, at one chance in a hundred."""
    wins = sum(a.milliseconds < b.milliseconds for a in trial.runs for b in other.runs)
    m, n = len(trial.runs), len(other.runs)
    is_significant = wins - m * n / 2 > 2.33 * math.sqrt(m * n * (m + n + 1) / 12)
    return is_significant and trial.milliseconds < (1 - LEAST_GAIN) * other.milliseconds


class Lab:
    def __init__(self, subject: Subject, repeats: int) -> None:
        self.subject, self.repeats = subject, repeats
        self.trials: dict[Choice, Trial] = {}

    def run(self, choice: Choice, trial: Trial) -> None:
        try:
            if not trial.failure:
                trial.runs.append(self.subject.run(choice))
        except Failure as failure:
            trial.failure = str(failure)

    def trial(self, choice: Choice) -> Trial:
        if choice not in self.trials:
            self.run(choice, self.trials.setdefault(choice, Trial()))
        return self.trials[choice]

    def side_by_side(self, choices: Sequence[Choice]) -> dict[Choice, Trial]:
        """New runs, in turns, so that neither drift nor the luck that chose them favours any."""
        trials = {choice: Trial() for choice in choices}
        for turn in range(self.repeats):
            for choice in list(trials)[:: -1 if turn % 2 else 1]:
                self.run(choice, trials[choice])
        return trials

    def measure_baseline(self) -> None:
        trial = self.trials[BASELINE] = Trial()
        for _ in range(self.repeats):
            self.run(BASELINE, trial)
            if trial.failure:
                raise Trouble(f"the unchanged program {trial.failure}")
            if trial.breach:
                raise Trouble(
                    f"two runs of the unchanged program differ: {trial.breach}\n"
                    "Leave out such lines with --ignore, or accept a larger error."
                )

    def noise(self) -> float:
        """The standard deviation of one run, relative to its time."""
        steps = [
            abs(math.log(a.milliseconds / b.milliseconds))
            for trial in self.trials.values()
            for a, b in zip(trial.runs, trial.runs[1:])
        ]
        # The median distance of two normal deviates.
        return statistics.median(steps) / 0.954

    def compare(self, choice: Choice, other: Choice) -> int:
        """1 if `choice` is the faster, -1 if it is the slower or fails, and 0 within noise."""
        a, b = self.trial(choice), self.trial(other)
        while not a.failure:
            gain = math.log(b.milliseconds / a.milliseconds)
            margin = 3 * self.noise() * math.sqrt(1 / len(a.runs) + 1 / len(b.runs))
            rarer, trial = (choice, a) if len(a.runs) <= len(b.runs) else (other, b)
            # Disturbances slow a run down, so a single run can show only a large gain.
            is_repeated = len(trial.runs) > 1
            is_clear = abs(gain) > margin if is_repeated else gain > 2 * margin and b is not trial
            is_small = is_repeated and abs(gain) < max(LEAST_GAIN, margin / 3)
            if is_clear or is_small or len(trial.runs) >= self.repeats or trial.failure:
                return int(math.copysign(1, gain)) if abs(gain) > max(LEAST_GAIN, margin) else 0
            self.run(rarer, trial)
        return -1

    def improves(self, choice: Choice, other: Choice) -> bool:
        trial = self.trial(choice)
        return trial.passes and self.compare(choice, other) > 0 and trial.passes
