// RUN: not xvcc --offload-arch=cpu -arch=sm_90 -c %s -o %t.o 2>&1 | FileCheck %s

#define MMA(form)                                                                                  \
  asm volatile("mma." form " {%0, %1, %2, %3}, {%4, %4, %4, %4}, {%4, %4}, {%0, %1, %2, %3};"     \
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])                                    \
               : "r"(a))

__global__ void kernel(float *c, unsigned a) {
  // CHECK-DAG: refused.cu:[[@LINE+1]]:3: error: {{.*}}e4m3
  MMA("sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32");
  // CHECK-DAG: refused.cu:[[@LINE+1]]:3: error: {{.*}}mma.sp
  MMA("sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32");
  // CHECK-DAG: refused.cu:[[@LINE+1]]:3: error: {{.*}}types that don't go together
  MMA("sync.aligned.m16n8k16.row.col.f32.f16.bf16.f32");
  // CHECK-DAG: refused.cu:[[@LINE+1]]:3: error: {{.*}}shape or layout
  MMA("sync.aligned.m16n8k16.col.col.f32.f16.f16.f32");
  // CHECK-DAG: refused.cu:[[@LINE+1]]:3: error: {{.*}}m16n8k8
  MMA("sync.aligned.m16n8k8.row.col.f32.f16.f16.f32");
}
