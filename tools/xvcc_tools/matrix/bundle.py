"""An archive of built cells that runs elsewhere, and the results that come back from it."""

from __future__ import annotations

import io
import json
import lzma
import shlex
import tarfile
import zlib
from pathlib import Path

from xvcc_tools.common import Trouble, printable, write_atomically
from xvcc_tools.matrix import reading
from xvcc_tools.matrix.cell_folder import Entry
from xvcc_tools.matrix.results import Cell, Results, Verdict

TOP = "xvcc-matrix-bundle"
RUN_SCRIPT = """#!/bin/sh
# Usage: run.sh [JOBS]
# Runs every cell, and writes xvcc-matrix-results.tar.gz for `xvcc-matrix --merge`.
case ${1:-1} in 0* | *[!0-9]*) echo "usage: run.sh [JOBS]" >&2 && exit 2 ;; esac
results=$PWD/xvcc-matrix-results.tar.gz
cd "$(dirname "$0")" || exit 2
# A CMake project's files name the folder where it was built.
link=@LINK@
if [ -n "$link" ]; then
  [ "$(readlink "$link")" = "$PWD" ] || ln -sT "$PWD" "$link" || exit 2
  trap 'rm "$link"' EXIT
fi
finish() {
  tar -czhf "$results" --ignore-failed-read --warning=no-failed-read --null -T returned || exit 2
  echo "Send back $results"
}
trap 'finish; exit 2' INT TERM HUP
rm -rf cell*/record
for probe in probe*/; do sh "$probe/run.sh"; done
xargs -P "${1:-1}" -n 1 sh -c '
  sh "$0/run.sh"
  if [ -f "$0/record/status" ]; then
    outcome="exit status $(cat "$0/record/status") on $(cat "$0/record/device")"
  else
    outcome="not run: $(cat "$0/record/probe.log")"
  fi
  printf "%s: %s\\n" "$(cat "$0/name")" "$outcome"' <order
finish
"""
# Programs share their runtime, which a window of some programs' size finds.
COMPRESSION = [{"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 16 << 20}]


def write_bundle(path: Path, ready: list[Entry], results: Results) -> None:
    """`results` has the cells that did not build, and a place for each of the others."""
    content = io.BytesIO()
    with (
        lzma.open(content, "wb", filters=COMPRESSION) as xz,
        tarfile.open(fileobj=xz, mode="w") as archive,
    ):

        def add_text(name: str, text: str) -> None:
            data = text.encode(errors="surrogateescape")
            member = tarfile.TarInfo(f"{TOP}/{name}")
            member.size, member.mode = len(data), 0o755
            archive.addfile(member, io.BytesIO(data))

        def keep(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
            member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
            return None if member.name.endswith("/CMakeFiles") else member

        folders = (folder for e in ready for folder in (e.probe, e.files, e.folder))
        for folder in dict.fromkeys(folders):
            archive.add(folder, f"{TOP}/{folder.name}", filter=keep)
        for entry in ready:
            add_text(f"{entry.folder.name}/name", printable(entry.name))
        index = {e.folder.name: [e.program.name, e.column.name, e.program.outputs] for e in ready}
        add_text("index.json", json.dumps(index))
        add_text("order", "\n".join(index))
        add_text("results.json", results.to_json().decode())
        returned = ["results.json", "index.json", *(name for e in ready for name in e.results)]
        add_text("returned", "\0".join(returned))
        link = str(ready[0].folder.parent) if results.projects else ""
        add_text("run.sh", RUN_SCRIPT.replace("@LINK@", shlex.quote(link)))
    write_atomically(path, content.getvalue())


def read_returned(path: Path) -> Results:
    """Nothing is extracted, so a name in the archive can't reach this machine's files."""
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            file = archive.extractfile(member) if member.isfile() or member.islnk() else None
            if file:
                files[Path(member.name)] = file.read(reading.LARGEST_OUTPUT + 1)
    if Path(TOP, "run.sh") in files:
        raise Trouble(f"'{path}' is a bundle; merge the file that its run.sh writes")

    def reader(folder: str) -> reading.Reader:
        return lambda name: files.get(Path(folder, name))

    results = Results.from_json(files[Path("results.json")])
    for folder, (row, column, outputs) in json.loads(files[Path("index.json")]).items():
        del results.cells[row, column]
        if row in results.projects:
            cells = reading.read_project_run(Cell(row, column), reader(folder))
        else:
            cells = [reading.read_program_run(Cell(row, column), reader(folder), outputs, False)]
        for cell in cells:
            results.add(cell, results.rows[row])
    return results


def read_results(path: Path) -> Results:
    """A results.json, or what a bundle wrote."""
    try:
        with path.open("rb") as file:
            is_json = file.read(4).removeprefix(b"\xef\xbb\xbf").startswith(b"{")
        return Results.from_json(path.read_bytes()) if is_json else read_returned(path)
    except KeyError as error:
        reason = f"it has no '{error.args[0]}'"
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        reason = str(error)
    except (tarfile.TarError, zlib.error, lzma.LZMAError, EOFError):
        reason = "it is neither JSON nor a whole archive"
    raise Trouble(f"'{path}' is not a whole result file of xvcc-matrix: {reason}")


def mark_waiting(results: Results, ready: list[Entry]) -> None:
    for entry in ready:
        results.cells[entry.program.name, entry.column.name].mark(
            Verdict.NOT_RUN, "it is in the bundle"
        )
