"""Finds the fastest choice that keeps the tolerance.

The survey tries each move by itself, and goes into its parts only if it changes the time. Then the
finest moves that gain are put together, and coarser ones are added where they gain more.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from xvcc_tools.tune.lab import BASELINE, LEAST_GAIN, Choice, Lab, Trial, is_surely_faster
from xvcc_tools.tune.moves import Move

# Of the time limit.
SURVEY_SHARE = 0.6
# With more registers than one of these, fewer warps fit on an NVIDIA multiprocessor.
REGISTER_STEPS = (32, 40, 48, 56, 64, 72, 80, 96, 128, 168)
MOST_REGISTERS = 255


@dataclass
class Outcome:
    best: Choice
    # The last runs of the baseline, of the best choice and of the flag that it is compared with.
    verified: dict[Choice, Trial]


@dataclass
class Search:
    lab: Lab
    roots: list[Move]
    jobs: int
    # How much of the time limit is used.
    progress: Callable[[], float]
    announce: Callable[[str], None]
    # For each move that was tried by itself: as Lab.compare, beside the baseline.
    surveyed: dict[Move, int] = field(default_factory=dict)
    register_limits: list[Choice] = field(default_factory=list)
    # Each of these was faster than the one before it.
    steps: list[Choice] = field(default_factory=list)
    is_cut_short: bool = False

    def has_time(self, share: float = 1) -> bool:
        self.is_cut_short |= self.progress() >= share
        return self.progress() < share

    def prepare(self, choices: Iterable[Choice]) -> None:
        """Builds the first with as many of the next as take no longer."""
        upcoming = list(choices)
        if upcoming[0] not in self.lab.trials:
            new = [choice for choice in dict.fromkeys(upcoming) if choice not in self.lab.trials]
            self.lab.subject.build(new[: self.jobs])

    def alone(self, move: Move) -> Trial:
        return self.lab.trial(Choice(move.changes))

    def survey(self) -> None:
        waiting = [(0.0, root) for root in self.roots]
        while waiting and self.has_time(SURVEY_SHARE):
            waiting.sort(key=lambda entry: entry[0])
            moves = [move for _, move in waiting]
            # Spare cores build the parts that may be wanted next.
            likely = list(moves)
            for move in likely:
                likely += move.parts if len(likely) < self.jobs else []
            self.prepare(Choice(move.changes) for move in likely)
            _, move = waiting.pop(0)
            effect = self.surveyed[move] = self.lab.compare(Choice(move.changes), BASELINE)
            if effect != 0 and self.has_promising_parts(move):
                trial = self.alone(move)
                waiting += [(trial.milliseconds if trial.runs else 0, part) for part in move.parts]

    def has_promising_parts(self, move: Move) -> bool:
        """What is slower as a whole may have parts that are faster."""
        trial = self.alone(move)
        if move.is_coarse or trial.failure:
            return True
        least = LEAST_GAIN / 2 * self.lab.trial(BASELINE).milliseconds
        saving = self.saving(move) / max(len(move.parts), 1)
        return (saving > least and not trial.passes) or (saving < -least and len(move.settings) > 1)

    def gains(self, move: Move) -> bool:
        return self.surveyed.get(move, 0) > 0 and self.alone(move).passes

    def finest_gains(self, moves: Iterable[Move]) -> Iterator[Move]:
        for move in moves:
            finer = list(self.finest_gains(move.parts)) if move in self.surveyed else []
            yield from finer or ([move] if self.gains(move) else [])

    def saving(self, move: Move) -> float:
        return self.lab.trial(BASELINE).milliseconds - self.alone(move).milliseconds

    def add_greedily(self, choice: Choice, moves: list[Move], may_split: bool) -> Choice:
        waiting = list(moves)
        while (
            waiting := [m for m in waiting if not m.changes <= choice.changes]
        ) and self.has_time():
            # Builds ahead, both for a run of successes and for a run of failures.
            likely, hoped = [], choice
            for move in waiting:
                likely += [hoped := hoped.plus(move.changes), choice.plus(move.changes)]
            self.prepare(likely)
            move = waiting.pop(0)
            candidate = choice.plus(move.changes)
            if self.lab.improves(candidate, choice):
                self.steps.append(choice := candidate)
            elif may_split and not self.lab.trial(candidate).passes and not move.is_coarse:
                waiting += [part for part in move.parts if len(move.parts) <= 3]
        return choice

    def better(self, choice: Choice, rival: Choice) -> Choice:
        if rival == choice or not self.lab.improves(rival, choice):
            return choice
        self.steps.append(rival)
        return rival

    def combine(self) -> Choice:
        finest = sorted(self.finest_gains(self.roots), key=self.saving, reverse=True)
        together = Choice(frozenset(change for move in finest for change in move.changes))
        best = self.better(BASELINE, together)
        if best != together:
            # As for a knapsack: the most time for the error first, or else the most time.
            slight = max(self.alone(move).error for move in finest) / 100 or 1
            thrifty = sorted(finest, key=lambda m: (self.alone(m).error + slight) / self.saving(m))
            for order in (thrifty, finest):
                best = self.better(best, self.add_greedily(BASELINE, order, may_split=True))

        # Sites that gain only together, or each too little to measure.
        coarser = sorted(filter(self.gains, self.surveyed), key=lambda move: len(move.changes))
        coarser += [r for r in self.roots if self.surveyed.get(r) == 0 and self.alone(r).passes]
        best = self.add_greedily(best, [m for m in coarser if m not in finest], may_split=False)
        harmless = [
            move
            for move, effect in self.surveyed.items()
            if effect == 0 and move not in self.roots and self.alone(move).passes
        ]
        exact = [move for move in harmless if self.alone(move).error == 0]
        for moves in (exact, harmless):
            if best != BASELINE and self.has_time():
                best = self.better(best, best.plus(c for move in moves for c in move.changes))
        return best

    def limit_registers(self, best: Choice) -> Choice:
        run = self.lab.trial(best).runs[0]
        limits: set[int] = set()
        for kernel in run.kernels:
            if kernel.registers and kernel.milliseconds >= run.milliseconds / 10:
                lower = [step for step in REGISTER_STEPS if step < kernel.registers]
                # Given more room, ptxas may also take it.
                limits.update(lower[-2:], [MOST_REGISTERS])
        choices = [Choice(best.changes, (f"-maxrregcount={n}",)) for n in sorted(limits)[::-1]]
        for index, choice in enumerate(choices):
            if self.has_time():
                self.prepare(choices[index:])
                self.register_limits.append(choice)
                best = self.better(best, choice)
        return best

    def verify(self, best: Choice, beside: Choice) -> Outcome:
        """If new runs break the tolerance, it goes back to the fastest step that may hold."""
        while True:
            trials = self.lab.side_by_side([BASELINE, best, beside] if best != BASELINE else [])
            if best == BASELINE or trials[best].passes:
                is_proven = best != BASELINE and is_surely_faster(trials[best], trials[BASELINE])
                return Outcome(best if is_proven else BASELINE, trials or self.lab.trials)
            self.lab.trials[best] = trials[best]
            singles = [Choice(move.changes) for move in self.finest_gains(self.roots)]
            passing = [step for step in self.steps + singles if self.lab.trial(step).passes]
            best = min(passing, key=lambda s: self.lab.trial(s).milliseconds, default=BASELINE)

    def run(self, beside: Choice) -> Outcome:
        """The lab must have measured the baseline."""
        self.lab.trial(beside)
        self.announce("trying each site")
        self.survey()
        self.announce("trying sites together")
        best = self.limit_registers(self.combine())
        self.announce(f"checking the best of {len(self.lab.trials)} trials again")
        return self.verify(best, beside)
