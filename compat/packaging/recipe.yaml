# The conda package is the tree of the archive. scripts/package builds that, and then runs this.
package:
  name: xvcc
  version: ${{ env.get("XVCC_VERSION") }}

source:
  path: ${{ env.get("XVCC_STAGE") }}
  use_gitignore: false

build:
  script: cp -a bin lib share "$PREFIX"
  # Its programs find their libraries beside them.
  dynamic_linking:
    binary_relocation: false
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=2.28
    - cmake
    - gxx
    - mpfr
    - python >=3.9

about:
  summary: Drop-in nvcc that compiles CUDA for NVIDIA, AMD and the CPU
