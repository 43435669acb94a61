#!/usr/bin/env -S python3 -Xutf8
"""Starts the tool of xvcc_tools that this file is installed as: xvcc-matrix, and so on."""

import importlib
import platform
import sys
from pathlib import Path

program = Path(__file__).resolve()
# RHEL 8's python3 is 3.6, so this file keeps to that syntax.
if sys.version_info < (3, 9):  # noqa: UP036
    print(
        f"{program.name}: error: {sys.executable} is Python {platform.python_version()}; "
        "put a python3 of 3.9 or newer first on the PATH",
        file=sys.stderr,
    )
    sys.exit(2)
sys.path.insert(0, str(program.parents[1] / "lib/xvcc"))
common = importlib.import_module("xvcc_tools.common")
tool = importlib.import_module(f"xvcc_tools.{program.name.removeprefix('xvcc-')}.main")
sys.exit(common.run_tool(program.name, tool.main))
