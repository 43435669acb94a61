# ruff: noqa: F821 (lit defines `config` and `lit_config`)
import os
import shutil
import subprocess
from pathlib import Path

import lit.formats

build = Path(lit_config.params["build"])
source = Path(__file__).parents[2]

config.name = "xvcc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(build / "tests" / "lit")

# xvcc, xvcc-device, FileCheck, `not`, split-file and the rest are called by name.
folders = [build / "bin", build / "lib" / "xvcc", Path(lit_config.params["llvm"]) / "bin"]
config.environment["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
config.environment["XVCC_VERIFY"] = "1"
config.substitutions += [("%build", str(build)), ("%source", str(source))]
for name in ("XDG_CACHE_HOME", "XVCC_CACHE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

nvcc = shutil.which("nvcc")
if nvcc and subprocess.run([nvcc, "--version"], capture_output=True, check=False).returncode == 0:
    config.available_features.add("cuda-toolkit")
gpu = subprocess.run([source / "scripts/require-nvidia"], capture_output=True, check=False)
if gpu.returncode == 0:
    config.available_features.add("nvidia-gpu")
if shutil.which("cuobjdump") and shutil.which("nvdisasm"):
    config.available_features.add("disassembler")
if Path("/usr/sbin/sshd").exists():
    config.available_features.add("sshd")
