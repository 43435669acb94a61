// Eigen's fixed-size types work in kernels.
// RUN: xvcc --offload-arch=cpu -I /usr/include/eigen3 %s -o %t
// RUN: %t | FileCheck %s
// CHECK: 1.000 2.000 3.000, determinant 24, exponentials 30.193
#include <Eigen/Core>
#include <Eigen/LU>

#include <cstdio>

__global__ void solve(float corner) {
  Eigen::Matrix3f matrix;
  matrix << 2, corner, 0, 0, 3, 0, 1, 0, 4;
  Eigen::Vector3f x = matrix.inverse() * Eigen::Vector3f(4, 6, 13);
  printf("%.3f %.3f %.3f, determinant %g, exponentials %.3f\n", x[0], x[1], x[2], matrix.determinant(), x.array().exp().sum());
}

int main() {
  solve<<<1, 1>>>(1);
  return cudaDeviceSynchronize();
}
