"""Every case can fail. This needs no GPU."""

import unittest

from cases import CASES


def report(names, total):
    lines = [f"  {name}: 3 results differ, such as 0x1p+0 and 0x1p+1\n" for name in names]
    return "".join(lines) + f"label: {total - len(names)} of {total} kernels give nvcc's bits\n"


class Floors(unittest.TestCase):
    def test_known_differences_pass(self):
        for case in CASES:
            usual = [f"other_{n}" for n in range(round(1000 * case.share))]
            self.assertIsNone(case.problem_in(report([*case.known, *usual], 1000)), case)

    def test_more_differences_fail(self):
        for case in CASES:
            more = [f"other_{n}" for n in range(31 if case.share else 1)]
            self.assertIn("other_0", case.problem_in(report(more, 1000)), case)

    def test_a_run_with_no_result_fails(self):
        for case in CASES:
            self.assertIsNotNone(case.problem_in("runtime error: out of memory\n"))
            self.assertIsNotNone(case.problem_in(report([], 0)))


unittest.main()
