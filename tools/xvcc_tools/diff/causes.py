"""Why an operation's results differ, and what makes them equal."""

import re
from typing import NamedTuple

from xvcc_tools.diff.search import Finding


class Cause(NamedTuple):
    name: str
    pragma: str
    flag: str


FUSION = Cause("fusion", "fmad(off)", "-fmad=false")
FLUSH = Cause("a flushed denormal", "ftz(off)", "-ftz=false")
DIVISION = Cause("approximate division", "prec_div(on)", "-prec-div=true")
SQUARE_ROOT = Cause("an approximate square root", "prec_sqrt(on)", "-prec-sqrt=true")
REPLACED = Cause("an intrinsic", "intrinsics(off)", "-fno-gpu-approx-transcendentals")
INTRINSIC = Cause("an intrinsic", "reproducible(on)", "-ffp-reproducible")
ROUNDING = Cause("a function's rounding", "reproducible(on)", "-ffp-reproducible")
REGROUPING = Cause(
    "regrouping", "reassociate(off) reciprocal(off)", "-fno-associative-math -fno-reciprocal-math"
)
ASSUMPTION = Cause("a broken assumption", "no_nans(off) no_infs(off)", "-fno-finite-math-only")
ATOMICS = Cause("the order of atomics", "", "")


def cause_of(finding: Finding) -> Cause:
    records = finding.left, finding.right
    names = {record.site.name for record in records}
    policies = [record.site.policy.split() for record in records]

    def either(setting: str) -> bool:
        return any(setting in policy for policy in policies)

    values = [value for record in records for value in record.values()]
    flushing = ["ftz(on)" in policy for policy in policies]
    if flushing[0] != flushing[1] and any(0 < abs(value) < 2**-126 for value in values):
        return FLUSH
    if (either("no_nans(on)") or either("no_infs(on)")) and any(v - v != 0 for v in values):
        return ASSUMPTION
    if any(name.startswith("__") for name in names):
        # An intrinsic that the source names, or that both sides use, differs between targets.
        is_replaced = len(names) == 2 and either("intrinsics(on)")
        return REPLACED if is_replaced else INTRINSIC
    if "division" in names and either("prec_div(off)"):
        return DIVISION
    if "sqrt" in names and either("prec_sqrt(off)"):
        return SQUARE_ROOT
    if not names & {"addition", "subtraction", "multiplication", "division"}:
        return ROUNDING
    fuses = ["fmad(off)" not in policy and "fmad(debug)" not in policy for policy in policies]
    if fuses[0] != fuses[1] and all(re.search(r"\*.*[-+]", r.site.formula) for r in records):
        return FUSION
    return REGROUPING if either("reassociate(on)") or either("reciprocal(on)") else FUSION
