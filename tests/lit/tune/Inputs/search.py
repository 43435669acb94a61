"""The search, on programs whose times and errors are made up."""

import random
import sys
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, sys.argv.pop(1))
from xvcc_tools.common import Trouble
from xvcc_tools.tune.lab import BASELINE, Choice, Failure, Kernel, Lab, Run
from xvcc_tools.tune.moves import plan_moves
from xvcc_tools.tune.search import Search
from xvcc_tools.tune.sites import Function, Lines, Site

# From the lines that are changed and the flags: a time, and an error whose limit is 1.
Model = Callable[[set[int], tuple[str, ...]], tuple[float, float]]


class MadeUp:
    def __init__(self, model: Model, noise: float, seed: int) -> None:
        self.model, self.noise, self.random = model, noise, random.Random(seed)
        self.tried: set[Choice] = set()

    def build(self, choices: Sequence[Choice]) -> None:
        pass

    def run(self, choice: Choice) -> Run:
        self.tried.add(choice)
        time, error = self.model(lines_of(choice), choice.flags)
        kernel = Kernel("k", time * self.random.lognormvariate(0, self.noise), 44, 62)
        return Run((kernel,), error, "somewhere" if error > 1 else None)


def lines_of(choice: Choice) -> set[int]:
    return {site.lines.first for site, _ in choice.changes}


def adding(effects: dict[int, tuple[float, float]]) -> Model:
    """Each line saves its time of 100, and adds its error."""

    def model(lines: set[int], _: tuple[str, ...]) -> tuple[float, float]:
        own = [effects[line] for line in lines & effects.keys()]
        return 100 - sum(saved for saved, _ in own), sum(error for _, error in own)

    return model


def search_for(model: Model, count: int = 8, noise: float = 0.002, seed: int = 0) -> Search:
    """Four lines make a function."""
    sites = [
        Site(
            Path("a.cu"),
            Lines(n, n),
            Function(Lines(n // 4 * 4, n // 4 * 4 + 3), f"f{n // 4}", 0),
            frozenset({"intrinsics"}),
        )
        for n in range(count)
    ]
    subject = MadeUp(model, noise, seed)
    return Search(Lab(subject, 7), plan_moves(sites, set()), 4, lambda: 0, lambda _: None)


def best_of(search: Search) -> Choice:
    search.lab.measure_baseline()
    return search.run(beside=Choice(flags=("-use_fast_math",))).best


class SearchTest(unittest.TestCase):
    def test_takes_what_gains_and_leaves_what_costs_too_much(self) -> None:
        model = adding({0: (30, 5), 1: (20, 0.2), 2: (-10, 0), 5: (10, 0.3), 6: (0, 0.1)})
        for seed in range(20):
            self.assertEqual(lines_of(best_of(search_for(model, seed=seed))), {1, 5})

    def test_errors_that_add_up(self) -> None:
        several_small = adding({0: (25, 0.9), 1: (15, 0.3), 2: (15, 0.3), 5: (15, 0.3)})
        self.assertEqual(lines_of(best_of(search_for(several_small))), {1, 2, 5})
        one_large = adding({0: (40, 0.95), 1: (10, 0.1)})
        self.assertEqual(lines_of(best_of(search_for(one_large))), {0})

    def test_lines_that_gain_only_together(self) -> None:
        def model(lines: set[int], _: tuple[str, ...]) -> tuple[float, float]:
            return 100 - 20 * ({0, 1} <= lines) - 30 * (5 in lines), 5 * (5 in lines)

        best = lines_of(best_of(search_for(model)))
        self.assertTrue({0, 1} <= best and 5 not in best)

    def test_noise_is_not_recommended(self) -> None:
        for noise in (0.002, 0.05, 0.3):
            advice = [best_of(search_for(adding({}), noise=noise, seed=s)) for s in range(50)]
            self.assertEqual(set(advice), {BASELINE})

    def test_a_large_gain_is_found_in_noise(self) -> None:
        for seed in range(20):
            search = search_for(adding({1: (40, 0.1), 5: (20, 3)}), noise=0.04, seed=seed)
            self.assertIn(1, lines_of(best_of(search)))

    def test_a_crash_is_skipped(self) -> None:
        def model(lines: set[int], flags: tuple[str, ...]) -> tuple[float, float]:
            if 0 in lines:
                raise Failure("crashes")
            return adding({1: (20, 0)})(lines, flags)

        self.assertEqual(lines_of(best_of(search_for(model))), {1})

    def test_a_choice_that_breaks_the_limit_when_checked_again_is_dropped(self) -> None:
        phases: list[str] = []

        def model(lines: set[int], flags: tuple[str, ...]) -> tuple[float, float]:
            is_checking = bool(phases) and phases[-1].startswith("checking")
            return adding({1: (20, 0), 5: (10, 2 * is_checking)})(lines, flags)

        search = search_for(model)
        search.announce = phases.append
        self.assertEqual(lines_of(best_of(search)), {1})

    def test_register_limit(self) -> None:
        def model(_: set[int], flags: tuple[str, ...]) -> tuple[float, float]:
            return {("-maxrregcount=40",): 90, ("-maxrregcount=32",): 130}.get(flags, 100), 0

        self.assertEqual(best_of(search_for(model)), Choice(flags=("-maxrregcount=40",)))

    def test_cold_code_costs_few_trials(self) -> None:
        search = search_for(adding({700: (20, 0), 701: (20, 9)}), count=1000)
        self.assertEqual(lines_of(best_of(search)), {700})
        self.assertLess(len(search.lab.trials), 40)

    def test_time_limit(self) -> None:
        search = search_for(adding({line: (1.5, 0.03) for line in range(60)}), count=60)
        search.progress = lambda: len(search.lab.trials) / 20
        self.assertNotEqual(best_of(search), BASELINE)
        self.assertTrue(search.is_cut_short)
        self.assertLess(len(search.lab.trials), 25)

    def test_a_program_that_differs_from_itself_is_refused(self) -> None:
        with self.assertRaisesRegex(Trouble, "two runs of the unchanged program differ"):
            best_of(search_for(lambda lines, flags: (100, 2)))


unittest.main()
