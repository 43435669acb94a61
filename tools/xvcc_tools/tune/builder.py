"""Builds a program with pragmas that only the compiler sees, and compiles nothing twice."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from pathlib import Path

from xvcc_tools.common import XVCC, Trouble
from xvcc_tools.pairing import paired
from xvcc_tools.project.recipe import Product, Recipe, Unit
from xvcc_tools.tables import FAST_MATH
from xvcc_tools.tune.lab import BASELINE, Choice, Failure
from xvcc_tools.tune.patch import patched_files, spell
from xvcc_tools.tune.sites import (
    Remark,
    Site,
    Sources,
    find_sites,
    read_outline,
    read_remarks,
)

TIMER = Path(__file__).with_name("timer.cu")
LAUNCHES = ("LaunchKernel", "LaunchKernelExC", "LaunchCooperativeKernel", "GraphLaunch")
WRAPPED = [f"cuda{name}{suffix}" for name in LAUNCHES for suffix in ("", "_ptsz")]
WRAPPED += ["cudaDeviceReset", "__cudaRegisterFunction"]
WRAPPING = ["-Xlinker", ",".join(f"--wrap={name}" for name in WRAPPED)]


class Builder:
    def __init__(self, recipe: Recipe, folder: Path, jobs: int) -> None:
        self.recipe, self.folder, self.jobs = recipe, folder, jobs
        self.timer = Unit(str(TIMER), Path.cwd(), (XVCC, *recipe.flags, "-std=c++17", "-w"), False)
        self.units = [*recipe.units, self.timer]
        self.cuda_units = [unit for unit in self.units if unit.is_cuda]
        self.sources: Sources = {}
        self.sites: list[Site] = []
        # For each CUDA source, the files in which it has operations to change.
        self.reach: dict[Unit, set[Path]] = {}
        self.objects: dict[tuple[Unit, Choice], Product] = {}
        self.programs: dict[Choice, Product] = {}
        self.numbers = count()

    def new_path(self, suffix: str) -> Path:
        return self.folder / f"{next(self.numbers)}{suffix}"

    def inspect(self, allowed: set[str]) -> None:
        """Finds the sites: where the compiler remarks on a setting only once it is changed."""
        if not self.cuda_units:
            raise Trouble("there is no .cu source to tune")

        locate = cache(self.recipe.users_file)

        def probe(job: tuple[Unit, set[str]]) -> tuple[Path, set[Remark]]:
            unit, settings = job
            outline, remarks = self.new_path(".json"), self.new_path(".jsonl")
            words = [f"--fp-remarks-file={remarks}"]
            fatbin = self.new_path(".probe")
            words += ["-Xclang", "-plugin-arg-xvcc", "-Xclang", f"outline={outline}"]
            words += [f"--fp-policy={word}" for word in spell(settings).split()]
            # An operation that leaves its loop loses its line, but some code needs the optimiser.
            product = unit.compile([*words, "-Xarch_device", "-O0"], fatbin, "-fatbin")
            if product.has_failed:
                remarks.unlink(missing_ok=True)
                product = unit.compile(words, fatbin, "-fatbin")
            if product.has_failed:
                raise Trouble(f"'{unit.source}' does not compile:\n{product.log.rstrip()}")
            return outline, set(read_remarks(remarks, unit.folder, locate))

        # Apart, since a relaxation may remove what another setting would change.
        families = [set(), allowed & set(FAST_MATH), allowed - set(FAST_MATH)]
        jobs = [(unit, settings) for unit in self.cuda_units for settings in families]
        with ThreadPoolExecutor(self.jobs) as pool:
            probes = list(pool.map(probe, jobs))
        remarks: set[Remark] = set()
        for unit, start in paired(self.cuda_units, range(0, len(jobs), len(families))):
            (outline, already), *changed = probes[start : start + len(families)]
            read_outline(outline, self.sources, unit.folder, locate)
            settled = {remark.setting for remark in already}
            new = {r for _, each in changed for r in each if r.setting in allowed - settled}
            self.reach[unit] = {remark.file for remark in new}
            remarks |= new
        self.sites = find_sites(self.sources, remarks)

    def overlay(self, choice: Choice) -> list[str]:
        """Flags with which clang reads patched copies in the place of the user's files."""
        roots = []
        for file, content in patched_files(self.sources, self.sites, choice.changes).items():
            copy = self.new_path(".patched")
            copy.write_bytes(content)
            roots += [
                {"type": "file", "name": alias, "external-contents": str(copy)}
                for alias in self.sources[file].aliases
            ]
        path = self.new_path(".yaml")
        text = json.dumps(
            {"version": 0, "use-external-names": False, "roots": roots}, ensure_ascii=False
        )
        path.write_text(text, errors="surrogateescape")
        return ["-Xclang", "-ivfsoverlay", "-Xclang", str(path)] if roots else []

    def object_key(self, unit: Unit, choice: Choice) -> tuple[Unit, Choice]:
        if unit not in self.reach:
            return unit, BASELINE
        own = frozenset(change for change in choice.changes if change[0].file in self.reach[unit])
        return unit, Choice(own, choice.flags)

    def compile(self, key: tuple[Unit, Choice]) -> Product:
        unit, choice = key
        return unit.compile([*choice.flags, *self.overlay(choice)], self.new_path(".o"))

    def link(self, choice: Choice) -> Product:
        objects = {unit: self.objects[self.object_key(unit, choice)] for unit in self.units}
        words = [str(objects[self.timer].path), *choice.flags, *WRAPPING]
        return self.recipe.link(objects, words, self.new_path(".program"))

    def build(self, choices: Sequence[Choice]) -> None:
        if not choices or choices[0] in self.programs:
            return
        new = [choice for choice in dict.fromkeys(choices) if choice not in self.programs]
        keys = {self.object_key(u, choice) for u in self.units for choice in new}
        missing = list(keys - self.objects.keys())
        with ThreadPoolExecutor(self.jobs) as pool:
            self.objects.update(paired(missing, pool.map(self.compile, missing)))
            self.programs.update(paired(new, pool.map(self.link, new)))

    def program(self, choice: Choice) -> Path:
        self.build([choice])
        product = self.programs[choice]
        if product.has_failed:
            raise Failure(f"does not build:\n{product.log.rstrip()}")
        return product.path
