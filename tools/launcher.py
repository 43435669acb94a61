#!/usr/bin/python3 -Xutf8
"""Starts the tool of xvcc_tools that this file is installed as: xvcc-matrix, and so on."""

import importlib
import sys
from pathlib import Path

program = Path(__file__).resolve()
sys.path.insert(0, str(program.parents[1] / "lib/xvcc"))
common = importlib.import_module("xvcc_tools.common")
tool = importlib.import_module(f"xvcc_tools.{program.name.removeprefix('xvcc-')}.main")
sys.exit(common.run_tool(program.name, tool.main))
