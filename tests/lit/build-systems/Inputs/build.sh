#!/bin/bash
# Usage: build.sh FOLDER SYSTEM TARGET [ccache]
# Builds the sample project in FOLDER with cmake, newest-cmake, meson or make, after xvcc-env, and
# prints the targets that the program records. A program for the CPU is also run.
set -euo pipefail
folder=$1 system=$2 target=$3 launcher=${4:-}
[[ -d $folder ]] || cp -r "$(dirname "$0")/project" "$folder"
cd "$folder"
export XDG_DATA_HOME=$PWD/data CCACHE_DIR=$PWD/cache
. xvcc-env "$target"

case $system in
*cmake)
  cmake=cmake
  [[ $system == cmake ]] || cmake=$NEWEST_CMAKE
  "$cmake" -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CUDA_COMPILER_LAUNCHER="$launcher"
  "$cmake" --build build
  program=build/app
  ;;
meson)
  # Meson uses ccache wherever it finds it.
  [[ $launcher ]] || export CCACHE_DISABLE=1
  meson setup build
  meson compile -C build
  program=build/app
  ;;
make)
  make NVCC="$launcher nvcc"
  program=./app
  ;;
esac >&2

llvm-objcopy --dump-section .xvcc.targets=- "$program" /dev/null | sort -u
[[ $target != cpu ]] || "$program"
