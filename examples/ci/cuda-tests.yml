# Copy this file to .github/workflows/. It builds a CMake project with xvcc, runs its CTest tests on
# the runner's processor, and checks that it compiles for an AMD card.
#
# It needs two repository variables:
#   XVCC_URL     where you keep xvcc-VERSION-linux-x86_64.tar.xz
#   XVCC_SHA256  what sha256sum prints for that file
name: CUDA tests

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  cuda:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [cpu, gfx942]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4

      - name: Install xvcc
        env:
          XVCC_URL: ${{ vars.XVCC_URL }}
          XVCC_SHA256: ${{ vars.XVCC_SHA256 }}
        run: |
          : "${XVCC_URL:?set this repository variable}" "${XVCC_SHA256:?set this repository variable}"
          cd "$RUNNER_TEMP"
          curl --fail --silent --show-error --location --retry 3 --output xvcc.tar.xz "$XVCC_URL"
          echo "$XVCC_SHA256  xvcc.tar.xz" | sha256sum --check
          mkdir xvcc
          tar --extract --file xvcc.tar.xz --directory xvcc --strip-components 1
          echo "$RUNNER_TEMP/xvcc/bin" >> "$GITHUB_PATH"

      - name: Build
        run: |
          # shellcheck source=/dev/null
          . xvcc-env "$TARGET"
          cmake -B build -DCMAKE_BUILD_TYPE=Release
          cmake --build build --parallel "$(nproc)"

      - name: Test
        if: matrix.target == 'cpu'
        run: |
          # shellcheck source=/dev/null
          . xvcc-env "$TARGET"
          ctest --test-dir build --output-on-failure --no-tests=error --timeout 600
