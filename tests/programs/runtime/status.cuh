// Checks of the status that a runtime call returns.
#pragma once

#include "check.cuh"

/// A failure must also become the last error, which this clears.
inline void expectStatus(const char *call, cudaError_t got, cudaError_t wanted) {
  expect_equal(call, got, wanted);
  expect_equal("the last error", cudaGetLastError(),
               wanted == cudaErrorNotReady ? cudaSuccess : wanted);
}

#define EXPECT_STATUS(call, wanted) expectStatus(#call, call, wanted)
#define EXPECT_LAUNCH(wanted, ...)                                                                 \
  (__VA_ARGS__, expectStatus(#__VA_ARGS__, cudaPeekAtLastError(), wanted))
