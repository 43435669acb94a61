"""The tables that the tools share with the compiler: ports/Targets.def and flags/Settings.def."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple


class Target(NamedTuple):
    name: str
    # "nvidia", "amd" or "cpu".
    family: str
    # The emulator's instruction set for it, or "None".
    emulation: str


class Setting(NamedTuple):
    name: str
    # Each is "on" or "off". The second is "any" where -use_fast_math leaves the setting alone.
    default: str
    under_fast_math: str


def rows_of(name: str) -> list[list[str]]:
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [re.split(r",\s*", row) for row in re.findall(r"^XVCC_\w+\((.*)\)", text, re.MULTILINE)]


TARGETS = {
    name: Target(name, family.lower(), emulation)
    for name, family, *_, emulation in rows_of("Targets.def")
}
AMD_CARDS = [target.name for target in TARGETS.values() if target.family == "amd"]
EMULATED_CARDS = [target.name for target in TARGETS.values() if target.emulation != "None"]
# One with waves of 64 lanes, and one with waves of 32.
DEFAULT_CARDS = [
    next(card for card in EMULATED_CARDS if TARGETS[card].emulation == isa)
    for isa in ("Cdna3", "Rdna3")
]
OLDEST_NVIDIA = next(target.name for target in TARGETS.values() if target.family == "nvidia")

SETTINGS = [Setting(*row[1:]) for row in rows_of("Settings.def")]
# What -use_fast_math changes, and to what.
FAST_MATH = {
    s.name: s.under_fast_math for s in SETTINGS if s.under_fast_math not in ("any", s.default)
}


def family_of(name: str) -> str | None:
    """An NVIDIA GPU's name may have a suffix, as sm_90a has."""
    target = TARGETS.get(name) or TARGETS.get(name.rstrip("af"))
    return target.family if target else None
