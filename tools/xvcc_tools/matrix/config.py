"""Reads a plan from TOML. Every mistake is reported with its line."""

# Only the archive has tomli, so a checkout has none to check against.
# mypy: disable-error-code="import"

from __future__ import annotations

import difflib
import re
import sys
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NoReturn

from xvcc_tools.common import Trouble, split_words
from xvcc_tools.matrix.plan import Plan, Program, Skip, Target
from xvcc_tools.numbers import Rule
from xvcc_tools.project.cmake import is_project

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

VERSION = 1
LARGEST_FILE = 1 << 20

TEXT, TEXTS, NUMBER, TABLES = "a string", "a list of strings", "a number", "a list of tables"
RULE_KEYS = {
    "compare": TEXT,
    "ulp": NUMBER,
    "precision": TEXT,
    "tolerance": NUMBER,
    "absolute": NUMBER,
    "ignore": TEXT,
}
KEYS = {
    "": {"version": NUMBER, "targets": TEXTS, "flags": TEXTS, "reference": TEXT, "timeout": NUMBER}
    | {"target": TABLES, "program": TABLES, "project": TABLES}
    | RULE_KEYS,
    "target": {"name": TEXT, "arch": TEXT, "compiler": TEXT, "launcher": TEXT},
    "program": {"name": TEXT, "sources": TEXTS, "flags": TEXT, "arguments": TEXTS}
    | {"inputs": TEXTS, "outputs": TEXTS, "wrapper": TEXT, "skip": TABLES}
    | RULE_KEYS,
    "project": {"name": TEXT, "path": TEXT, "options": TEXTS, "skip": TABLES} | RULE_KEYS,
    "skip": {"target": TEXT, "flags": TEXT, "reason": TEXT},
}
CHOICES = {
    "compare": ("output", "status"),
    "precision": ("float", "double"),
    "compiler": ("xvcc", "nvcc"),
}
REQUIRED = {"target": "arch", "program": "sources", "project": "path", "skip": "reason"}


def has_type(value: object, kind: str) -> bool:
    if kind == NUMBER:
        return isinstance(value, (int, float)) and type(value) is not bool and 0 <= value < 1e18
    if kind == TEXT:
        return isinstance(value, str)
    element = str if kind == TEXTS else dict
    return isinstance(value, list) and all(isinstance(each, element) for each in value)


def is_below(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts


def nearest(word: str, choices: list[str]) -> str:
    return f"did you mean '{difflib.get_close_matches(word, choices, 1, 0)[0]}'?"


class Table:
    """One table of the file, checked."""

    def __init__(self, path: Path, text: str, kind: str, start: int, values: dict[str, Any]):
        self.path, self.text, self.start, self.values = path, text, start, values
        for key, value in values.items():
            if key not in KEYS[kind]:
                self.fail(key, f"unknown key '{key}'; {nearest(key, list(KEYS[kind]))}")
            if not has_type(value, KEYS[kind][key]):
                detail = " that is not negative" if KEYS[kind][key] == NUMBER else ""
                self.fail(key, f"'{key}' must be {KEYS[kind][key]}{detail}")
            if key == "name" and not value.strip():
                self.fail(key, "'name' is empty")
            if key in CHOICES and value not in CHOICES[key]:
                self.fail(key, f"'{key}' can't be '{value}'; {nearest(value, list(CHOICES[key]))}")
        if kind in REQUIRED and not values.get(REQUIRED[kind]):
            self.fail(kind, f"a {kind} needs '{REQUIRED[kind]}'")

    def fail(self, key: str, message: str) -> NoReturn:
        raise Trouble(f"{self.place_of(key)}: {message}")

    def place_of(self, key: str) -> str:
        # tomllib keeps no positions. A key is the first such word outside a comment.
        pattern = rf"^[^#\n]*?(?<![\w-]){re.escape(key)}[\"']?\s*[=.\]]"
        found = re.compile(pattern, re.MULTILINE).search(self.text, self.start)
        line = self.text.count("\n", 0, found.start() if found else self.start) + 1
        return f"{self.path}:{line}"

    def children(self, kind: str) -> list[Table]:
        header = re.compile(rf"^[ \t]*\[\[[\w. ]*\b{kind}\s*\]\]", re.MULTILINE)
        # An inline table has no header.
        starts = chain(
            (m.start() for m in header.finditer(self.text, self.start)), repeat(self.start)
        )
        tables = zip(starts, self.values.get(kind, []))
        return [Table(self.path, self.text, kind, start, values) for start, values in tables]

    def skips(self) -> tuple[Skip, ...]:
        return tuple(Skip(**table.values) for table in self.children("skip"))

    def words(self, key: str, text: str) -> tuple[str, ...]:
        try:
            return tuple(split_words(text))
        except Trouble as trouble:
            self.fail(key, str(trouble))

    def rule(self, defaults: dict[str, Any]) -> Rule | None:
        settings = {key: v for key, v in (defaults | self.values).items() if key in RULE_KEYS}
        try:
            re.compile(self.values.get("ignore", ""))
        except re.error as error:
            self.fail("ignore", f"'ignore' is not a regular expression: {error}")
        return None if settings.pop("compare", "") == "status" else Rule(**settings)

    def files(self, key: str, must_exist: bool = True) -> tuple[str, ...]:
        names: list[str] = self.values.get(key, [])
        for name in names:
            if must_exist and not (self.path.parent / name).exists():
                self.fail(key, f"there is no file '{name}'")
            if key != "sources" and not is_below(name):
                self.fail(key, f"'{name}' must be below the folder where the program runs")
        return tuple(names)


def read_target(table: Table) -> Target:
    values = table.values
    return Target(
        values.get("name", values["arch"]),
        values["arch"],
        values.get("compiler", "xvcc"),
        table.words("launcher", values.get("launcher", "")),
    )


def read_program(table: Table, defaults: dict[str, Any]) -> Program:
    values = table.values
    return Program(
        name=values.get("name", Path(values["sources"][0]).stem),
        folder=table.path.parent.resolve(),
        sources=table.files("sources"),
        options=table.words("flags", values.get("flags", "")),
        arguments=tuple(values.get("arguments", [])),
        inputs=table.files("inputs"),
        outputs=table.files("outputs", must_exist=False),
        rule=table.rule(defaults),
        wrapper=table.words("wrapper", values.get("wrapper", "")),
        skips=table.skips(),
    )


def read_project(table: Table, defaults: dict[str, Any]) -> Program:
    folder = (table.path.parent / table.values["path"]).resolve()
    if not is_project(folder):
        table.fail("path", f"'{folder}' has no CMakeLists.txt")
    return Program(
        name=table.values.get("name", folder.name),
        folder=folder,
        options=tuple(table.values.get("options", [])),
        rule=table.rule(defaults),
        skips=table.skips(),
    )


def read_plan(path: Path) -> Plan:
    if path.stat().st_size > LARGEST_FILE:
        raise Trouble(f"{path}: a configuration has at most {LARGEST_FILE} bytes")
    try:
        text = path.read_text(encoding="utf-8-sig")
        top = Table(path, text, "", 0, tomllib.loads(text))
    except UnicodeDecodeError:
        raise Trouble(f"{path}: TOML must be saved as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise Trouble(f"{path}:{line[1] if line else len(text.splitlines())}: {error}") from None
    values = top.values
    if values.get("version", VERSION) != VERSION:
        top.fail("version", f"this xvcc-matrix reads version {VERSION}")
    if values.get("timeout") == 0:
        top.fail("timeout", "'timeout' must be more than 0")
    top.rule({})
    for flags in values.get("flags", []):
        top.words("flags", flags)
    described = [read_target(table) for table in top.children("target")]
    by_name = {target.name: target for target in described}
    return Plan(
        programs=[read_program(table, values) for table in top.children("program")]
        + [read_project(table, values) for table in top.children("project")],
        targets=[by_name.get(name) or Target.named(name) for name in values.get("targets", [])]
        + described,
        flag_sets=values.get("flags", []),
        reference=values.get("reference"),
        reference_place=top.place_of("reference"),
        timeout=values.get("timeout", Plan.timeout),
    )
