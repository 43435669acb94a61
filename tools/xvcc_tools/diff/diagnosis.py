"""What two sides' traces amount to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from xvcc_tools.common import Trouble
from xvcc_tools.diff import report, search
from xvcc_tools.diff.causes import ASSUMPTION, ATOMIC_FLUSH, ATOMICS, REGROUPING, Cause
from xvcc_tools.diff.compare import (
    Finding,
    differing_operations,
    differing_stores,
    unusual_operations,
)
from xvcc_tools.diff.trace import Launch, Site, Trace
from xvcc_tools.pairing import paired

SIDES = ("left", "right")


@dataclass
class Diagnosis:
    # The first two traces, which have every launch.
    left: Trace
    right: Trace
    operations: list[Finding] = field(default_factory=list)
    stores: list[Finding] = field(default_factory=list)
    # Operations that meet a NaN or an infinity on one side, where only the other assumes none.
    unusual: list[Finding] = field(default_factory=list)
    has_lost_records: bool = False

    def add(self, left: Trace, right: Trace) -> None:
        """Two closer traces."""
        self.operations += search.find(left, right, differing_operations)
        self.stores += search.find(left, right, differing_stores)
        for strict, other in ((left, right), (right, left)):
            if places := other.assuming_places - strict.assuming_places:
                self.unusual += search.find(strict, other, unusual_operations(places))
        for findings in (self.operations, self.stores):
            findings.sort(key=lambda finding: finding.launch.focus.launch)

    def suspects(self, ours: Launch, theirs: Launch) -> list[tuple[Site, Cause]]:
        """The operations of a differing launch that can't be compared one by one."""
        unusual = (u.left.site for u in self.unusual if u.launch.focus.launch == ours.focus.launch)
        found = [(site, ASSUMPTION) for site in islice(unusual, 1)]
        found += [(site, REGROUPING) for site in (ours.reduction, theirs.reduction) if site]
        stored = {
            s.left.site.place for s in self.stores if s.launch.focus.launch == ours.focus.launch
        }
        if any(site.place in stored for site in ours.atomics):
            # Their operands differ.
            return found
        others = {site.place: total for site, total in theirs.atomics.items()}
        if ours.atomic_hash != theirs.atomic_hash:
            sites = sorted(ours.atomics, key=lambda s: others.get(s.place) == ours.atomics[s])
            return [(site, ATOMICS) for site in sites[:1]] + found
        if ours.denormal_atomic and ours.output_hash == theirs.output_hash:
            return [(ours.denormal_atomic, ATOMIC_FLUSH), *found]
        return found

    def unexplained(self, pair: search.Pair, is_repeatable: Callable[[], bool]) -> str:
        ours, theirs = pair
        stores = [s for s in self.stores if s.launch.focus.launch == ours.focus.launch]
        lines = [f"The sides differ after {report.kernel_of(ours)}."]
        if ours.shape != theirs.shape:
            shapes = (f"<<<{launch.grid}, {launch.block}>>>" for launch in pair)
            lines.append("Its shape is {} on the left and {} on the right.".format(*shapes))
        elif stores:
            lines = [report.describe_store(stores[0])]
        lines.append("No recorded operation of this launch differs on equal operands.")
        if not is_repeatable():
            lines.append(
                "Two runs of the left side differ too. Look for a race, uninitialised memory, "
                "a clock, a random seed or an address."
            )
        elif self.has_lost_records:
            lines.append("A thread has more operations than a run records; try a smaller input.")
        else:
            lines.append(
                "Look at the kernel's inputs, the host code, half precision, inline PTX or the "
                "sign of a zero."
            )
        return "\n".join(lines)

    def differing_hosts(self) -> str | None:
        """For sides whose shared launches agree."""
        shared = len(list(search.shared_launches(self.left, self.right)))
        nexts = []
        for side, trace in paired(SIDES, (self.left, self.right)):
            later = list(trace.launches.values())[shared:]
            if not later and not trace.has_exited:
                raise Trouble(f"the {side} side died after {shared} launches that agree")
            nexts.append(f"  {side:9} {report.kernel_of(later[0]) if later else 'no more'}")
        if shared == len(self.left.launches) == len(self.right.launches):
            return None
        return "\n".join([f"After {shared} launches that agree, the host code differs:", *nexts])

    def text(self, is_repeatable: Callable[[], bool]) -> str | None:
        """None if the sides agree."""
        pairs = search.first_of_each_kernel(search.differing_launches(self.left, self.right))
        first = self.operations[0] if self.operations else None
        if first and (not pairs or first.launch.focus.launch <= pairs[0][0].focus.launch):
            headline = report.describe_operation(first)
        elif not pairs:
            return self.differing_hosts()
        elif suspects := self.suspects(*pairs[0]):
            headline = report.describe_unordered(suspects[0][0], pairs[0][0], suspects[0][1])
        else:
            headline = self.unexplained(pairs[0], is_repeatable)
        suspects = [suspect for pair in pairs for suspect in self.suspects(*pair)]
        if not first and len(set(suspects)) < 2:
            return headline
        return f"{headline}\n\n{report.ranking(self.operations, suspects)}"
