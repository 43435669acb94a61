"""The sets of kernels and flags, and how many of each set's kernels may differ from nvcc's."""

import math
import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    kernels: str
    flags: str
    # docs/floating-point.md gives the reason for each.
    known: tuple[str, ...] = ()
    # Of the other kernels, the share that may differ where the compilers fuse different products.
    share: float = 0

    def problem_in(self, report: str) -> str | None:
        """`report` is the output of compare.cu."""
        summary = re.search(r": \d+ of ([1-9]\d*) kernels give", report)
        if not summary:
            return "the comparison did not end, or found no kernel"
        differing = re.findall(r"^  (\w+): \d+ results differ", report, re.MULTILINE)
        unknown = [name for name in differing if name not in self.known]
        allowed = math.floor(self.share * int(summary[1]))
        if len(unknown) > allowed:
            return f"{len(unknown)} kernels differ, such as {unknown[0]}, and {allowed} may"
        return None


VENDOR = "--mathlib=vendor"
UNFUSED_EXCEPTIONS = ("random_168", "random_384", "random_498")
CASES = [
    Case("intrinsics", "-use_fast_math"),
    Case("intrinsics", "-use_fast_math -ftz=false"),
    Case("intrinsics", f"-prec-div=false -prec-sqrt=false {VENDOR}"),
    Case("intrinsics", f"-prec-div=false -prec-sqrt=false -ftz=true {VENDOR}"),
    Case("library", f"{VENDOR} -fmad=false -use_fast_math"),
    Case("library", VENDOR),
    Case("random", f"{VENDOR} -fmad=false"),
    Case("random", f"{VENDOR} -fmad=false -use_fast_math", known=UNFUSED_EXCEPTIONS),
    Case("random", VENDOR, share=0.03),
    Case("random", f"{VENDOR} -use_fast_math", share=0.03),
]
