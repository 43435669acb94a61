"""Why an operation's results differ, and what makes them equal."""

import re
import shlex
from typing import NamedTuple

from xvcc_tools.diff.compare import INLINE_PTX, Finding
from xvcc_tools.pairing import paired

NVIDIA_BITS = "nvidia_bits(on)"


class Cause(NamedTuple):
    name: str
    # The settings that remove it, or else what to do.
    settings: str = ""
    remedy: str = ""

    @property
    def fix(self) -> str:
        return self.remedy or f"#pragma xvcc fp {self.settings}"

    @property
    def flag(self) -> str:
        """Not -fmad=false and its like, which -ffast-math beats."""
        if self.settings == "reproducible(on)":
            return "-ffp-reproducible"
        if self.settings == NVIDIA_BITS:
            return "-ffp-nvidia-bits"
        return f"--fp-policy={shlex.quote(self.settings.replace(' ', ','))}"


FUSION = Cause("fusion", "fmad(off)")
FLUSH = Cause("a flushed denormal", "ftz(off)")
DIVISION = Cause("approximate division", "prec_div(on)")
SQUARE_ROOT = Cause("an approximate square root", "prec_sqrt(on)")
REPLACED = Cause("an intrinsic", "intrinsics(off)")
INTRINSIC = Cause("an intrinsic", "reproducible(on)")
ROUNDING = Cause("a function's rounding", "reproducible(on)")
REGROUPING = Cause("regrouping", "reassociate(off) reciprocal(off)")
ASSUMPTION = Cause("a broken assumption", "no_nans(off) no_infs(off)")
ATOMICS = Cause(
    "the order of atomics", remedy="no flag fixes it; add in a fixed order, or in integers"
)
PTX = Cause(INLINE_PTX, NVIDIA_BITS)
ATOMIC_FLUSH = Cause(FLUSH.name, remedy="no flag fixes it; add in double or in shared memory")


def cause_of(finding: Finding) -> Cause:
    """Beside an NVIDIA GPU the other side follows its hardware, so that the GPU keeps its speed."""
    cause = general_cause_of(finding)
    left, right = finding.left.site, finding.right.site
    settings = [set(site.policy.split()) - {NVIDIA_BITS} for site in (left, right)]
    if (
        cause in (DIVISION, SQUARE_ROOT, INTRINSIC, ROUNDING)
        and left.on_nvidia != right.on_nvidia
        and settings[0] == settings[1]
        and not all(NVIDIA_BITS in site.policy for site in (left, right))
    ):
        return Cause(cause.name, NVIDIA_BITS)
    return cause


def general_cause_of(finding: Finding) -> Cause:
    records = finding.left, finding.right
    names = {record.site.name for record in records}
    policies = [record.site.policy.split() for record in records]

    def either(setting: str) -> bool:
        return any(setting in policy for policy in policies)

    if INLINE_PTX in names:
        return PTX
    values = [value for record in records for value in record.values()]
    types = "".join(record.site.types for record in records)
    floats = [value for value, letter in paired(values, types) if letter == "f"]
    flushing = ["ftz(on)" in policy for policy in policies]
    # A result may be flushed that rounds up to the smallest normal number.
    if flushing[0] != flushing[1] and any(0 < abs(value) <= 2**-126 for value in floats):
        return FLUSH
    if (either("no_nans(on)") or either("no_infs(on)")) and any(v - v != 0 for v in values):
        return ASSUMPTION
    if any(name.startswith("__") for name in names):
        # An intrinsic that the source names, or that both sides use, differs between targets.
        is_replaced = len(names) == 2 and either("intrinsics(on)")
        return REPLACED if is_replaced and not either("reproducible(on)") else INTRINSIC
    if names & {"division", "fdividef"} and either("prec_div(off)") and "d" not in types:
        return DIVISION
    if "sqrt" in names and either("prec_sqrt(off)"):
        return SQUARE_ROOT
    if not names & {"addition", "subtraction", "multiplication", "division", "fma"}:
        return ROUNDING
    fuses = ["fmad(off)" not in policy and "fmad(debug)" not in policy for policy in policies]
    if fuses[0] != fuses[1] and all(re.search(r"\*.*[-+]", r.site.formula) for r in records):
        return FUSION
    return REGROUPING if either("reassociate(on)") or either("reciprocal(on)") else FUSION
