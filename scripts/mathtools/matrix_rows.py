"""A sample of the Math API's accuracy, as rows for xvcc-matrix."""

import shlex
import shutil
from pathlib import Path
from typing import Any

from mathtools import catalog
from mathtools.builds import CHECKSUMS, PROBE, TESTS, Build
from mathtools.folder import Folder, flags_below, listing_of

Table = dict[str, Any]

SAMPLES, SEARCHED = 2000, 0


def accuracy_rows(folder: Folder, flag_sets: list[str], root: Path) -> list[Table]:
    """Each is a probe, which the checker of tests/accuracy loads and judges against MPFR.

    `root` has the sources, as a path from the folder.
    """
    folder.add_program("tests/accuracy/xvcc_math_check", "check")
    for name in "worst-inputs.tsv", "nvcc-errors.tsv":
        shutil.copy(TESTS / name, folder.path)
    kept = catalog.read_table(TESTS / "checksums.tsv", CHECKSUMS)
    catalog.write_table(folder.path / "checksums.tsv", CHECKSUMS, kept)
    for flags in flag_sets:
        traits = ",".join(sorted(Build("xvcc", "any", flags).traits))
        row = ["../program", "probe", traits, "-"]
        catalog.write_table(folder.path / f"probes{flags}.tsv", "probes 1", [row])
    (folder.path / "check.sh").write_text(
        f'cp "probes$XVCC_MATRIX_FLAGS.tsv" this.tsv && mv this.tsv probes.tsv\n'
        f"mkdir found && exec ./check found {SAMPLES} {SEARCHED} 1 some-floats\n"
    )
    inputs = [path.name for path in folder.path.iterdir()]

    rows = []
    for precision in ("float", "double"):
        functions = [f for f in catalog.all_functions() if f.is_float == (precision == "float")]
        (folder.path / precision).mkdir()
        (folder.path / precision / "selected.def").write_text(listing_of(functions))
        options = [*flags_below(root), f"-I{precision}"]
        options += ["-DXVCC_SELECTED_FUNCTIONS", "-DXVCC_SCANS"]
        row_of = {"name": f"accuracy/{precision}", "sources": [str(root / PROBE)]}
        rows.append(
            row_of | {"flags": shlex.join(options), "wrapper": "sh check.sh", "inputs": inputs}
        )
    return rows
