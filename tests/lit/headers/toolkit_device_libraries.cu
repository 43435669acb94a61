// The toolkit's device-side headers build on xvcc's device functions, to the right instructions.
// REQUIRES: cuda-toolkit
// RUN: xvcc -arch=sm_90 -ptx %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <mma.h>

// CHECK-DAG: .attribute(.managed){{.*}} counter
__managed__ int counter;

// CHECK-DAG: .maxnreg 40
// CHECK-DAG: wmma.mma.sync
__global__ void __maxnreg__(40) tensorCores(const half *in, float *out) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0F);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in, 16);
  mma_sync(sum, a, b, sum);
  store_matrix_sync(out, sum, 16, mem_row_major);
}

// CHECK-DAG: tex.2d.v4.f32.f32
// CHECK-DAG: sust.b.2d
__global__ void textures(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  curandState state;
  curand_init(1, 0, 0, &state);
  surf2Dwrite(tex2D<float>(texture, curand_uniform(&state), 0), surface, 0, 0);
}

// CHECK-DAG: .reqnctapercluster 2, 1, 1
// CHECK-DAG: barrier.cluster.wait
// CHECK-DAG: cp.async.ca.shared.global
// CHECK-DAG: atom.add.acq_rel.gpu
__global__ void __cluster_dims__(2, 1, 1) clusters(int *data) {
  __shared__ int shared;
  __pipeline_memcpy_async(&shared, data, sizeof shared);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  auto cluster = cooperative_groups::this_cluster();
  cluster.sync();
  cuda::atomic_ref<int, cuda::thread_scope_device>(counter).fetch_add(*cluster.map_shared_rank(&shared, 1), cuda::memory_order_acq_rel);
}

// CHECK-DAG: ld.global.nc.v4.b32
// CHECK-DAG: st.global.cs.v4.b32
// CHECK-DAG: atom.relaxed.gpu.global.cas.b32
// CHECK-DAG: atom.sys.max.u32
// CHECK-DAG: atom.gpu.cas.b128
__global__ void memory(float4 *vectors, unsigned *words) {
  __stcs(vectors, __ldg(vectors + 1));
  atomicMax_system(words, atomicCAS(words + 1, 0, 1));
  vectors[2] = atomicCAS(vectors + 3, vectors[4], vectors[5]);
}
