#pragma once

#include "../runtime/status.cuh"

template <class T> uint64_t checksumOf(const std::vector<T> &values, uint64_t sum = 0) {
  for (T value : values)
    sum = (sum ^ to_bits(value)) * 0x9e3779b97f4a7c15 + (sum >> 32);
  return sum;
}
