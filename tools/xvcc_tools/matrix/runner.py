"""Builds and runs a plan in a work folder."""

from pathlib import Path

from xvcc_tools.matrix import cell_folder, reading
from xvcc_tools.matrix.cell_folder import Entry
from xvcc_tools.matrix.engine import Engine, Job
from xvcc_tools.matrix.plan import Plan, Target
from xvcc_tools.matrix.results import Cell, Results

# Cells are built and run in waves, so that an interrupted run has finished some.
WAVE_PER_JOB = 8


class Runner:
    def __init__(self, plan: Plan, work: Path, jobs: int, is_bundled: bool) -> None:
        self.plan, self.work, self.jobs, self.is_bundled = plan, work, jobs, is_bundled
        self.engine = Engine(work / "ctest", ["-j", str(jobs)])
        self.probes = {target: work / f"probe{n}" for n, target in enumerate(plan.targets)}
        self.entries: list[Entry] = []
        for number, program in enumerate(plan.programs):
            files = work / f"files{number}"
            cell_folder.copy_files(files, program, is_bundled)
            builds: dict[tuple[str, ...], Path] = {}
            for column in plan.columns:
                folder, target = work / f"cell{len(self.entries)}", column.target
                entry = Entry(program, column, folder, self.probes[target], files, folder)
                # A project's tests may write into their build.
                if not program.is_project and not program.reason_to_skip(column):
                    build = target.compiler, target.arch, column.flags
                    entry.built_in = builds.setdefault(build, folder)
                self.entries.append(entry)

    def is_here(self, target: Target) -> bool:
        return not self.is_bundled and not target.launcher

    def probe(self) -> list[Entry]:
        """Returns the entries that are worth building."""
        probes = self.probes.items()
        self.engine.run([cell_folder.prepare_probe(f, t, self.is_here(t)) for t, f in probes])
        local = [folder for target, folder in probes if self.is_here(target)]
        self.engine.run([Job(folder.name, ("sh", str(folder / "run.sh"))) for folder in local])
        wanted = [entry for entry in self.entries if not entry.excluded_cell()]
        builds = sum(entry.built_in == entry.folder for entry in wanted)
        self.engine.totals = {"built": builds, "ran": len(wanted)}
        return wanted

    def build(self, entries: list[Entry]) -> list[Entry]:
        """Returns those that are ready to run."""
        owners = [entry for entry in entries if entry.built_in == entry.folder]
        self.engine.run([cell_folder.prepare_build(e, self.is_bundled) for e in owners], "built")
        ready = [entry for entry in entries if not entry.unbuilt_cell()]
        self.engine.totals["ran"] -= len(entries) - len(ready)
        for entry in ready:
            cell_folder.prepare_run(entry, self.plan.timeout, self.is_here(entry.column.target))
        return ready

    def run(self) -> None:
        wanted, wave = self.probe(), WAVE_PER_JOB * self.jobs
        for first in range(0, len(wanted), wave):
            ready = self.build(wanted[first : first + wave])
            for entry in ready:
                entry.job = cell_folder.run_job(entry, self.plan.timeout)
            self.engine.run([entry.job for entry in ready if entry.job], "ran")

    def cells_of(self, entry: Entry) -> list[Cell]:
        if cell := entry.unbuilt_cell():
            return [cell]
        read = reading.folder_reader(entry.folder)
        if entry.program.is_project:
            return reading.read_project_run(entry.cell(), read)
        timed_out = entry.job in self.engine.timed_out
        return [reading.read_program_run(entry.cell(), read, entry.program.outputs, timed_out)]

    def results(self) -> Results:
        """As far as the run has come."""
        results = Results([column.name for column in self.plan.columns])
        results.reference = self.plan.reference
        results.projects = [program.name for program in self.plan.programs if program.is_project]
        for entry in self.entries:
            for cell in self.cells_of(entry):
                results.add(cell, entry.program.rule)
        return results
