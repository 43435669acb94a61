"""An archive of built cells that runs elsewhere, and the results that come back from it."""

import io
import json
import lzma
import tarfile
import zlib
from pathlib import Path

from xvcc_tools.common import Trouble, write_atomically
from xvcc_tools.matrix import reading
from xvcc_tools.matrix.results import Cell, Results, Verdict
from xvcc_tools.matrix.runner import Entry

TOP = "xvcc-matrix-bundle"
RUN_SCRIPT = """#!/bin/sh
# Runs every cell, and writes xvcc-matrix-results.tar.gz for `xvcc-matrix --merge`.
results=$PWD/xvcc-matrix-results.tar.gz
cd "$(dirname "$0")" || exit 2
finish() {
  tar -czf "$results" --exclude=program --exclude=probe results.json index.json cell*/ || exit 2
  echo "Send back $results"
}
trap 'finish; exit 2' INT TERM
rm -rf cell*/record
for cell in cell*/; do
  sh "$cell/run.sh"
  if [ -f "$cell/record/status" ]; then
    outcome="exit status $(cat "$cell/record/status") on $(cat "$cell/record/device")"
  else
    outcome="not run: $(cat "$cell/record/probe.log")"
  fi
  printf '%s: %s\\n' "$(cat "$cell/name")" "$outcome"
done
finish
"""


def write_bundle(path: Path, ready: list[Entry], results: Results) -> None:
    """`results` has the cells that did not build, and a place for each of the others."""
    content = io.BytesIO()
    # Programs share their runtime, which xz's large window finds.
    with lzma.open(content, "wb", preset=2) as xz, tarfile.open(fileobj=xz, mode="w") as archive:

        def add_text(name: str, data: bytes) -> None:
            member = tarfile.TarInfo(f"{TOP}/{name}")
            member.size, member.mode = len(data), 0o755
            archive.addfile(member, io.BytesIO(data))

        index = {}
        for entry in ready:
            cell = entry.folder.name
            index[cell] = [entry.program.name, entry.column.name, entry.program.outputs]
            for name in ("program", "probe", "run.sh", "work"):
                archive.add(entry.folder / name, f"{TOP}/{cell}/{name}")
            add_text(f"{cell}/name", f"{entry.program.name} [{entry.column.name}]".encode())
        add_text("index.json", json.dumps(index).encode())
        add_text("results.json", results.to_json())
        add_text("run.sh", RUN_SCRIPT.encode())
    write_atomically(path, content.getvalue())


def read_returned(path: Path) -> Results:
    """Nothing is extracted, so a name in the archive can't reach this machine's files."""
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            file = archive.extractfile(member) if member.isfile() else None
            if file:
                files[member.name] = file.read(reading.LARGEST_OUTPUT + 1)
    results = Results.from_json(files["results.json"])
    for folder, (row, column, outputs) in json.loads(files["index.json"]).items():
        inside = {n.removeprefix(f"{folder}/"): d for n, d in files.items() if n.startswith(folder)}
        cell = reading.read_program_run(Cell(row, column), inside.get, outputs, False)
        results.cells[row, column] = cell
    return results


def read_results(path: Path) -> Results:
    """A results.json, or what a bundle wrote."""
    try:
        if tarfile.is_tarfile(path):
            return read_returned(path)
        return Results.from_json(path.read_bytes())
    except (ValueError, LookupError, TypeError, AttributeError, EOFError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else str(error)
    except (tarfile.TarError, zlib.error, lzma.LZMAError) as error:
        reason = str(error)
    raise Trouble(f"'{path}' is not a whole result file of xvcc-matrix: {reason}")


def mark_waiting(results: Results, ready: list[Entry]) -> None:
    for entry in ready:
        results.cells[entry.program.name, entry.column.name].mark(
            Verdict.NOT_RUN, "it is in the bundle"
        )
