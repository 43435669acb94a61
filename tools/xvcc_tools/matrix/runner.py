"""Builds and runs a plan in a work folder."""

from dataclasses import dataclass, replace
from pathlib import Path

from xvcc_tools.matrix import cell_folder, reading
from xvcc_tools.matrix.engine import Job, run_jobs
from xvcc_tools.matrix.plan import Column, Plan, Program
from xvcc_tools.matrix.results import Cell, Results


@dataclass
class Entry:
    program: Program
    column: Column
    folder: Path
    probe: Path
    job: Job | None = None

    def unbuilt_cell(self) -> Cell | None:
        for folder in (self.probe, self.folder):
            if failure := reading.build_failure(
                reading.folder_reader(folder), folder == self.probe
            ):
                verdict, reason, log = failure
                return Cell(self.program.name, self.column.name, verdict, reason, log=log)
        return None


class Runner:
    def __init__(self, plan: Plan, work: Path, jobs: int) -> None:
        self.plan, self.work, self.options = plan, work, ["-j", str(jobs)]
        self.probes = {target: work / f"probe{n}" for n, target in enumerate(plan.targets)}
        pairs = [(program, column) for program in plan.programs for column in plan.columns]
        self.entries = [
            Entry(program, column, work / f"cell{n}", self.probes[column.target])
            for n, (program, column) in enumerate(pairs)
        ]
        self.timed_out: set[Job] = set()

    def build(self, is_local: bool) -> list[Entry]:
        """Returns the entries that are ready to run."""
        jobs = [cell_folder.prepare_probe(folder, target) for target, folder in self.probes.items()]
        jobs += [cell_folder.prepare_build(e.folder, e.program, e.column) for e in self.entries]
        run_jobs(self.work / "build", "built", jobs, self.options, self.timed_out)
        ready = [entry for entry in self.entries if not entry.unbuilt_cell()]
        for entry in ready:
            target = entry.column.target
            is_here = is_local and not target.launcher
            cell_folder.prepare_run(
                entry.folder, entry.probe, entry.program, target, self.plan.timeout, is_here
            )
        return ready

    def run(self, ready: list[Entry]) -> None:
        for entry in ready:
            name = f"{entry.program.name} [{entry.column.name}]"
            entry.job = cell_folder.run_job(
                entry.folder, name, entry.program, entry.column.target, self.plan.timeout
            )
        jobs = [entry.job for entry in ready if entry.job]
        run_jobs(self.work / "run", "ran", jobs, self.options, self.timed_out)

    def cells_of(self, entry: Entry) -> list[Cell]:
        if cell := entry.unbuilt_cell():
            return [cell]
        cell, read = (
            Cell(entry.program.name, entry.column.name),
            reading.folder_reader(entry.folder),
        )
        if entry.program.is_project:
            return reading.read_project_run(cell, read)
        timed_out = entry.job in self.timed_out
        return [reading.read_program_run(cell, read, entry.program.outputs, timed_out)]

    def results(self) -> Results:
        """As far as the run has come."""
        results = Results(
            [column.name for column in self.plan.columns], {}, {}, self.plan.reference
        )
        for program in self.plan.programs:
            cells = [c for e in self.entries if e.program is program for c in self.cells_of(e)]
            # A project that did not build marks each test that the other columns know.
            tests = list(dict.fromkeys(cell.row for cell in cells if cell.row != program.name))
            for cell in cells:
                for row in tests if tests and cell.row == program.name else [cell.row]:
                    results.add(replace(cell, row=row), program.rule)
        return results
