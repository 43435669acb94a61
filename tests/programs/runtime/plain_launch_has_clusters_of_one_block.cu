// flags: -arch=sm_90
#include "status.cuh"

#include <cooperative_groups.h>

struct Place {
  unsigned cluster, blocks, neighbour, multiprocessor, multiprocessors;
};

__global__ void look(Place *places) {
  __shared__ unsigned ranks[64];
  cooperative_groups::cluster_group cluster = cooperative_groups::this_cluster();
  ranks[threadIdx.x] = cluster.thread_rank();
  cluster.sync();
  Place place = {};
  place.neighbour = cluster.map_shared_rank(&ranks[0], 0)[63 - threadIdx.x];
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
  asm("mov.u32 %0, %%clusterid.x;" : "=r"(place.cluster));
  asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(place.blocks));
  asm volatile("mov.u32 %0, %%smid;" : "=r"(place.multiprocessor));
  asm volatile("mov.u32 %0, %%nsmid;" : "=r"(place.multiprocessors));
  if (threadIdx.x == 0)
    places[cooperative_groups::this_grid().cluster_rank()] = place;
}

__global__ void __cluster_dims__(2, 1, 1) inPairs(Place *places) {
  places[blockIdx.x].blocks = cooperative_groups::this_cluster().num_blocks();
}

int main() {
  constexpr unsigned blocks = 40;
  Buffer<Place> places(blocks);
  int count = 0, hasClusters = 0;
  EXPECT_OK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  EXPECT_OK(cudaDeviceGetAttribute(&hasClusters, cudaDevAttrClusterLaunch, 0));
  look<<<blocks, 64>>>(places.ptr);
  std::vector<Place> got = places.read();
  for (unsigned block = 0; block < blocks; ++block) {
    EXPECT_SAME(got[block].cluster == block && got[block].blocks == 1 && got[block].neighbour == 63,
                true);
    EXPECT_SAME(got[block].multiprocessor < got[block].multiprocessors, true);
    EXPECT_SAME(got[block].multiprocessor < unsigned(count), true);
  }

  // It runs as it was written, or not at all.
  inPairs<<<2, 1>>>(places.ptr);
  cudaError_t status = cudaGetLastError();
  EXPECT_SAME(status == cudaSuccess || (!hasClusters && status == cudaErrorNotSupported), true);
  EXPECT_SAME(places.read()[1].blocks, status == cudaSuccess ? 2 : 1);
  return finish();
}
