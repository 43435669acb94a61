// Copies between a plan's layout and a dense array.
#pragma once

#include <cuda_runtime.h>

namespace xvcc::libraries {

struct Packing {
  /// From the axis whose elements are neighbours to the batch. Steps count elements.
  size_t sizes[4], steps[4];
  size_t wordsPerElement;
  unsigned *spread, *dense;
  bool unpacks;

  __host__ __device__ size_t count() const { return sizes[0] * sizes[1] * sizes[2] * sizes[3]; }
};

inline __host__ __device__ void packElement(const Packing &packing, size_t index) {
  if (index >= packing.count())
    return;
  size_t place = 0;
  for (size_t axis = 0, rest = index; axis < 4; rest /= packing.sizes[axis++])
    place += rest % packing.sizes[axis] * packing.steps[axis];
  unsigned *spread = packing.spread + place * packing.wordsPerElement,
           *dense = packing.dense + index * packing.wordsPerElement;
  for (size_t word = 0; word < packing.wordsPerElement; ++word)
    (packing.unpacks ? spread : dense)[word] = (packing.unpacks ? dense : spread)[word];
}

} // namespace xvcc::libraries
