"""The page of worst errors."""

from project import tables

from mathtools.catalog import Function, all_functions
from mathtools.markdown import in_words, table
from mathtools.proofs import PROVEN
from mathtools.results import AllErrors, Errors

INTRODUCTION = """\
# Math API: errors

Written by `scripts/accuracy`; [math.md](math.md) has the method and the commands.

An error is the distance from the exact value in ulps, unless marked `abs` or `rel`. A bound of N
counts from the correctly rounded value, as CUDA's do, so it allows an error of N + 0.5. `*` marks
an error that is the worst of all 2^32 floats. The others are the worst that were found.

The worst input is that of the first build in the row, and "basis" says why its bound
can be trusted:

| basis | meaning |
| --- | --- |
| exhaustive | every input was tried |
| proven | `scripts/check proofs` proves it for the main path; the rest is searched |
| searched | a search for the worst input left at least 0.15 ulp of a bound in ulps |
| sampled | an exact operation or a fast intrinsic, tried on samples |"""


def builds_table(errors: AllErrors) -> str:
    rows = []
    for build, functions in errors.items():
        found = list(functions.values())
        outside = [f"`{name}`" for name, error in functions.items() if error.failures]
        rows.append(
            [
                build,
                found[0].device + (", emulated" if build.split("/")[0] in tables.AMD_CARDS else ""),
                found[0].reference,
                str(len(found)),
                f"{min(error.calls for error in found):,}",
                f"{min((error.searched for error in found if error.searched), default=0):,}",
                str(sum(error.all_floats for error in found)),
                f"{len(outside)} functions" if len(outside) > 8 else ", ".join(outside) or "none",
            ]
        )
    heading = [
        "build",
        "device",
        "compared with",
        "functions",
        "samples each",
        "inputs of a search",
    ]
    return table([*heading, "on all floats", "outside xvcc's promises"], rows)


def basis(name: str, error: Errors) -> str:
    if error.all_floats:
        return "exhaustive"
    if name in PROVEN:
        return "proven"
    return "searched" if error.searched else "sampled"


def error_cell(error: Errors | None) -> str:
    return "" if error is None else str(error) + "\\*" * error.all_floats


def function_row(function: Function, builds: list[dict[str, Errors]]) -> list[str]:
    bound = in_words(function.bound)
    if function.tighter:
        bound += f". xvcc: {in_words(function.tighter)}"
    first = next(build[function.name] for build in builds if function.name in build)
    worst = first.ulps_at if first.ulps else first.absolute_at
    cells = [error_cell(build.get(function.name)) for build in builds]
    start = [f"`{function.name}`", bound, basis(function.name, first)]
    return [*start, *cells, "" if worst == "-" else f"`{worst}`"]


def accuracy_page(errors: AllErrors) -> str:
    judged = [
        name for name, found in errors.items() if next(iter(found.values())).reference == "MPFR"
    ]
    # Under -use_fast_math the errors are those of the intrinsics, which have rows of their own.
    shown = [name for name in judged if not name.endswith("/use-fast-math")] or judged
    parts = [INTRODUCTION, "## Builds", builds_table(errors)]
    groups: dict[str, list[Function]] = {"Float": [], "Double": [], "Intrinsics": []}
    for function in all_functions():
        if any(function.name in errors[name] for name in shown):
            kind = "Float" if function.is_float else "Double"
            groups["Intrinsics" if function.name.startswith("__") else kind].append(function)
    for title, functions in groups.items():
        columns = [name for name in shown if title != "Double" or "ftz" not in name] or shown
        heading = ["function", "CUDA's bound", "basis", *columns, "worst input"]
        rows = [function_row(f, [errors[name] for name in columns]) for f in functions]
        parts += [f"## {title}", table(heading, rows)] if rows else []
    return "\n\n".join(parts) + "\n"
