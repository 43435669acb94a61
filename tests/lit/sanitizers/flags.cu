// Without a flag that reaches device code, it has no checks.
// DEFINE: %{checks} = xvcc --offload-arch=cpu -cubin %s -o %t
// DEFINE: %{symbols} = llvm-nm -D %t | grep -q xvcc_sanitizer
// RUN: %{checks} && cp %t %t.plain && ! { %{symbols}; }
// RUN: %{checks} -Xcompiler -fsanitize=address && cmp %t %t.plain
// RUN: %{checks} -Xarch_host -fsanitize=address && cmp %t %t.plain
// RUN: %{checks} -fsanitize=address,type -fno-sanitize=all && cmp %t %t.plain
// RUN: %{checks} -fsanitize=type && %{symbols}
// RUN: %{checks} -forward-unknown-to-host-compiler -fsanitize=address && %{symbols}

// For a GPU, -fsanitize=address is for host code, and what is for kernels alone is refused.
// RUN: xvcc --offload-arch=gfx942 -c %s -o %t -fsanitize=address
// RUN: not xvcc --offload-arch=gfx942 -c %s -o %t -fsanitize=type 2>&1 | FileCheck %s -DNAME=type
// RUN: not xvcc --offload-arch=gfx942 -c %s -o %t -Xarch_device -fsanitize=address 2>&1 \
// RUN:   | FileCheck %s -DNAME=address
// CHECK: error: -fsanitize=[[NAME]] checks kernels only on the CPU, but this build is for gfx942
__global__ void copy(const int *from, int *to) { to[threadIdx.x] = from[threadIdx.x]; }
