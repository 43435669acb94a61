"""Holds the source tree to what docs/architecture.md says of it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["mathlib", "flags", "ports", "compat", "tools"]
PORTS = ["nvidia", "amd", "cpu"]
CODE = {".cpp", ".h", ".c", ".cu", ".cuh", ".S", ".inc", ".def", ".py", ".cmake", ".txt"}


def lines_in(*folders):
    for folder in folders:
        files = [f for f in (ROOT / folder).rglob("*") if f.suffix in CODE and not f.is_symlink()]
        assert files, folder
        for file in files:
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                yield f"{file.relative_to(ROOT)}:{number}", line


def places_of(pattern, *folders):
    return [place for place, line in lines_in(*folders) if re.search(pattern, line)]


def uses_of(folders):
    """An include of one of them, or its path in a CMake file."""
    return rf'(#include "|PROJECT_SOURCE_DIR}}/)({"|".join(folders)})/'


class Structure(unittest.TestCase):
    def test_a_layer_uses_no_later_one(self):
        for index, layer in enumerate(LAYERS):
            later = [*LAYERS[index + 1 :], "tests", "bench"]
            self.assertEqual(places_of(uses_of(later), layer), [])

    def test_a_layer_links_no_later_ones_library(self):
        for index, layer in enumerate(LAYERS[1:], 1):
            text = "\n".join(line for place, line in lines_in(layer) if "CMakeLists" in place)
            libraries = re.findall(r"add_library\((xvcc_\w+)", text) or ["xvcc_none"]
            self.assertEqual(places_of(rf"\b({'|'.join(libraries)})\b", *LAYERS[:index]), [])

    def test_only_a_port_uses_its_own_code(self):
        for port in PORTS:
            others = [
                f"ports/{other}"
                for other in [*PORTS, "common", "portable", "threads"]
                if other != port
            ]
            self.assertEqual(places_of(uses_of([f"ports/{port}"]), *others), [])

    def test_the_runtimes_core_uses_no_api(self):
        self.assertEqual(places_of(uses_of(["compat/runtime/cudart"]), "compat/runtime/core"), [])

    def test_a_program_makes_each_call_that_works(self):
        words = {
            word for _, line in lines_in("tests/programs") for word in re.findall(r"\w+", line)
        }
        row = re.compile(r"XVCC_(?:(?:STREAM_)?CALL\([^,]*, |DRIVER_(?:CALL|ALIAS)\()(cu\w+)")
        calls = {found[1] for _, line in lines_in("compat/runtime") if (found := row.match(line))}
        self.assertGreater(len(calls), 500)
        self.assertEqual({re.sub(r"_v\d", "", call) for call in calls} - words, set())

    def test_no_code_tests_a_cards_name(self):
        pattern = (
            r'''(==|!=|starts_?with\(|consume_front\()\s*"(gfx|sm_|compute_)|^[^/#]*"gfx\w*"'''
        )
        self.assertEqual(places_of(pattern, *LAYERS, "scripts", "bench"), [])


unittest.main()
