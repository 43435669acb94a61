#!/bin/bash
# Runs the test programs in the folder beside it, on a machine with a GPU and libcudart.so.
cd "$(dirname "$0")/programs" || exit
LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${CUDA_PATH:-/usr/local/cuda}/lib64
export LD_LIBRARY_PATH

run_one() {
  if output=$(timeout 120 "./$1" 2>&1); then
    echo "passed $1 ($(grep -m1 '^device:' <<<"$output"))"
  else
    printf 'FAILED %s with status %s\n%s\n' "$1" "$?" "$(tail -n 30 <<<"$output")"
    return 1
  fi
}
export -f run_one

printf '%s\0' * | xargs -0 -n1 -P8 bash -c 'run_one "$0"' && echo "all passed"
