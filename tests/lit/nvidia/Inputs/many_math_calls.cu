__global__ void k(double *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double v[8];
  for (int k = 0; k < 8; k++) v[k] = a[i + k * n];
  for (int j = 0; j < n; j++)
    for (int k = 0; k < 8; k++) v[k] += exp(v[(k + 1) % 8]) * log(v[k] + a[j]);
  for (int k = 0; k < 8; k++) a[i + k * n] = v[k];
}
