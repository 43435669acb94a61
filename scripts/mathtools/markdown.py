"""Tables, and the words of mathlib/functions.def in English."""

from collections.abc import Iterable

from mathtools.catalog import split_call

PHRASES = {
    "Unbounded": "none",
    "Ulp": "{0}",
    "UlpByArgument": "{0} + ⌊{1}·|x|⌋",
    "UlpByOrder": "{0} + ⌈{1}·n⌉",
    "Absolute": "abs {0}",
    "Relative": "rel {0}",
    "Either": "{0} or {1}",
    "Within": "{2} in [{0}, {1}], else {3}",
    "WithinSize": "{2} for |y| in [{0}, {1}], else {3}",
    "WithinOrder": "{1} for |x| < {0}·n, else {2}",
    "AtOrder": "{1} for n = {0}",
    "WhereOrdinary": "{0} on ordinary inputs",
    "Uniform": "[{0}, {1}]",
    "Logarithmic": "log [{0}, {1}]",
    "Integers": "{0}…{1}",
}


def in_words(expression: str) -> str:
    name, fields = split_call(expression)
    if name == "Inputs":
        return ", ".join(dict.fromkeys(map(in_words, fields)))
    if name not in PHRASES:
        return expression.replace("0x1p", "2^")
    if name == "Integers" and fields[0] == fields[1]:
        return fields[0]
    words = PHRASES[name].format(*map(in_words, fields))
    return words.removesuffix(", else none").replace("< 1·n", "< n")


def table(heading: list[str], rows: Iterable[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )
