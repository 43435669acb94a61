// RUN: rm -rf %t && mkdir %t && xvcc --offload-arch=cpu -ftz=true -c %s -o %t/k.o -keep -keep-dir %t
// RUN: xvcc-device --target=cpu '--policy=ftz(on)' --stop-after-stage=optimization %t/*.bc -o %t/k.ll
// RUN: FileCheck %s --input-file=%t/k.ll --check-prefix=ROW
// RUN: FileCheck %s --input-file=%t/k.ll --check-prefix=COLUMN
// RUN: FileCheck %s --input-file=%t/k.ll --check-prefix=FLUSH
// RUN: FileCheck %s --input-file=%t/k.ll --check-prefix=LONG

extern "C" {
// Only a loop that all lanes go round together prefetches.
// ROW-LABEL: define {{.*}} @row.gangs
// ROW-NOT: define
// ROW: call void @llvm.prefetch
__global__ void row(const float *x, float *sums, int count) {
  float sum = 0;
  for (int i = threadIdx.x % 32; i < count; i += 32)
    sum += x[i];
  sums[threadIdx.x] = sum;
}

// A negative place in the frame is a pause.
// COLUMN-LABEL: define {{.*}} @column.wide
// COLUMN-NOT: define
// COLUMN: store i32 -1,
__global__ void column(const float *x, float *sums, int rows, int width) {
  float sum = 0;
  for (int y = 0; y < rows; ++y)
    sum += x[y * width + threadIdx.x];
  sums[threadIdx.x] = sum;
}

// FLUSH: define {{.*}} @sine.gangs({{.*}}) [[MODE:#[0-9]+]]
// FLUSH: attributes [[MODE]] = {{.*}}preserve-sign
__global__ void sine(float *x) { x[threadIdx.x] = sinf(x[threadIdx.x]) * 0.1; }

// LONG-DAG: define internal fastcc {{.*}} @"xvcc.gang.store.i8
// LONG-DAG: define internal fastcc {{.*}} @xvcc.piece
__global__ void scatter(char *bytes, const int *at, int count) {
#pragma unroll
  for (int k = 0; k < 300; ++k)
    bytes[at[threadIdx.x + k * count]] = k;
}
}
