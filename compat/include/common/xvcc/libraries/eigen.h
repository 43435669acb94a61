// Eigen's branch for nvcc has host code call __device__ operators, and names functions that do not
// exist in templates that are never used. Its branch for clang has neither fault.
#pragma once

#undef EIGEN_COMP_NVCC
#define EIGEN_COMP_NVCC 0

#undef EIGEN_USING_STD
#define EIGEN_USING_STD(function) using std::function;
