"""The ways to name a program on a command line: files, a CMake project, or compile commands."""

import argparse
from pathlib import Path

from xvcc_tools.project.cmake import is_project
from xvcc_tools.project.cmake_recipe import CMakeProject
from xvcc_tools.project.database import recipe_of_database
from xvcc_tools.project.recipe import Recipe, recipe_of_files

# Their values start with a dash.
DASHED_OPTIONS = {"--cmake-option", "--drop-flag"}
FILES_HELP = "sources, objects and libraries; a CMake project's folder; or a compile_commands.json"


def add_project_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--cmake-option", action="append", default=[], metavar="OPTION",
        help="for configuring a project, such as -DUSE_CUDA=ON; repeatable")  # fmt: skip
    add("--cmake-target", metavar="NAME", help="the executable, if a project has several")
    add("--drop-flag", action="append", default=[], metavar="FLAG",
        help="take this flag out of a project's CUDA commands; repeatable")  # fmt: skip


def names_project(options: argparse.Namespace) -> bool:
    return Path(options.files[0]).is_dir() or Path(options.files[0]).suffix.lower() == ".json"


def check_project_options(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    first, *others = map(Path, options.files)
    if first.is_dir() and not is_project(first):
        parser.error(f"'{first}' has no CMakeLists.txt; name a project or a compile_commands.json")
    if first.is_dir() and others:
        parser.error(f"a CMake project stands alone, without '{others[0]}'")
    if not first.is_dir() and (options.cmake_option or options.cmake_target):
        parser.error("--cmake-option and --cmake-target need the folder of a CMake project")
    if options.drop_flag and not names_project(options):
        parser.error("--drop-flag needs a CMake project or a compile_commands.json")


def recipe_of(options: argparse.Namespace, flags: list[str], scratch: Path, jobs: int) -> Recipe:
    """A CMake project is built below `scratch`, which must last as long as the recipe."""
    first, others = Path(options.files[0]), options.files[1:]
    if first.is_dir():
        project = CMakeProject(first, options.cmake_option, options.cmake_target, options.drop_flag)
        return project.recipe(flags, scratch, jobs)
    if names_project(options):
        return recipe_of_database(first, others, flags, options.drop_flag)
    return recipe_of_files(options.files, flags)
