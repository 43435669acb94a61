"""What the tools share: where xvcc is, how a target's programs start, and how a tool ends."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from xvcc_tools.tables import EMULATED_CARDS, family_of

# Not resolved: in a build tree this package is a link into the sources.
BIN = Path(__file__).absolute().parents[3] / "bin"
XVCC = str(BIN / "xvcc")

AGREE, DIFFER, TROUBLE = 0, 1, 2


class Trouble(Exception):
    """Ends the tool with a message and status 2."""


def run_tool(name: str, main: Callable[[], int]) -> int:
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        return main()
    except (Trouble, OSError) as error:
        print(f"{name}: error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
    return TROUBLE


def split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Trouble(f"can't split {text!r} into words: {error}") from None


def join_option_values(arguments: list[str], options: set[str]) -> list[str]:
    """argparse takes a value that starts with a dash only after `=`."""
    words = iter(arguments)
    joined: list[str] = []
    for word in words:
        if word == "--":
            return [*joined, word, *words]
        value = next(words, None) if word in options else None
        joined.append(word if value is None else f"{word}={value}")
    return joined


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise Trouble(f"can't write '{path}': {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def printable(text: str) -> str:
    """A program's output must not steer the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def describe_status(status: int) -> str:
    """For a shell's exit status, or subprocess's."""
    number = -status if status < 0 else status - 128
    if 0 < number < signal.SIGRTMIN:
        return f"killed by a signal: {signal.strsignal(number)}"
    return f"exit status {status}"


@cache
def nvidia_architecture() -> str | None:
    """That of this machine's first NVIDIA GPU, such as sm_90."""
    if not shutil.which("nvidia-smi"):
        return None
    query = ["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"]
    result = subprocess.run(query, capture_output=True, text=True, check=False)
    words = result.stdout.split()
    return "sm_" + words[0].replace(".", "") if result.returncode == 0 and words else None


def has_amd_gpu() -> bool:
    return Path("/dev/kfd").exists()


def emulator_for(target: str) -> list[str]:
    """The words before a program for `target`, on a machine that has to emulate it."""
    if target in EMULATED_CARDS and not has_amd_gpu():
        return [str(BIN / "xvcc-emulate"), target]
    return []


def split_program_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """A tool's own words, and those after `--`."""
    end = words.index("--") if "--" in words else len(words)
    return words[:end], words[end + 1 :]


def words_of_configuration(text: str) -> list[str]:
    """xvcc's flags, among which a bare target stands for --offload-arch. The default is native."""
    words = split_words(text)
    for index, (before, word) in enumerate(zip(["", *words], words)):
        if (word == "native" or family_of(word)) and not re.search("arch|code", before):
            words[index] = f"--offload-arch={word}"
    names_target = any(
        re.match(r"--?(offload-|gpu-)?(arch|gencode|generate-code)", w) for w in words
    )
    return (
        words if names_target or "XVCC_TARGET" in os.environ else [*words, "--offload-arch=native"]
    )


def launcher_of(flags: list[str]) -> list[str]:
    targets = [flag.split("=")[1] for flag in flags if flag.startswith("--offload-arch=")]
    return emulator_for(targets[-1] if targets else os.environ.get("XVCC_TARGET", ""))


def build_program(words: list[str], program: Path) -> None:
    if subprocess.run([XVCC, *words, "-o", str(program)], check=False).returncode != 0:
        raise Trouble(f"this did not compile: xvcc {shlex.join(words)}")


def without_policy_tag(kernel: str) -> str:
    """With -rdc=true a kernel template's name has a hash of its policy, which differs by build."""
    return re.sub(r"\[abi:fp[0-9a-f]{8}\]", "", kernel)
