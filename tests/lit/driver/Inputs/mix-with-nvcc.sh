#!/bin/sh
# Builds main.cu and other.cu into four programs, each of one object of nvcc's and one of xvcc's.
set -e
here=$(dirname "$0")
for rdc in false true; do
  for compiler in nvcc xvcc; do
    $compiler "$@" -rdc=$rdc -c "$here/main.cu" -o "main-$compiler.o"
    $compiler "$@" -rdc=$rdc -c -ftz=true "$here/other.cu" -o "other-$compiler.o"
  done
  xvcc "$@" -cudart shared main-nvcc.o other-xvcc.o -o "linked-by-xvcc-rdc-$rdc"
  nvcc "$@" -cudart shared main-xvcc.o other-nvcc.o -o "linked-by-nvcc-rdc-$rdc"
done
