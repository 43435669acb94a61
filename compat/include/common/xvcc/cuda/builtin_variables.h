// threadIdx and its kin. No such variables exist: xvcc-device turns a load into a register's value.
#pragma once

extern "C" {
extern const __attribute__((device)) uint3 threadIdx;
extern const __attribute__((device)) uint3 blockIdx;
extern const __attribute__((device)) dim3 blockDim;
extern const __attribute__((device)) dim3 gridDim;
}

constexpr int warpSize = 32;
