"""Sources of any size in several shapes, to see how compile time grows with each."""

from collections.abc import Callable

KERNEL = """__global__ void grow(float *y, const float *x, const int *at, char *bytes, int n) {{
  __shared__ float tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = x[i];
{}
  y[i] = sum;
}}
"""
NUMBERED_KERNEL = """__global__ void kernel@(float *y, const float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = expf(-x[i] * @.5f) / (sqrtf(x[i]) + @) + y[i];
}
void launch@(float *y, const float *x, int n) { kernel@<<<(n + 127) / 128, 128>>>(y, x, n); }
"""


def numbered(text: str, count: int) -> str:
    return "".join(text.replace("@", str(number)) + "\n" for number in range(count))


def kernels(count: int) -> str:
    return numbered(NUMBERED_KERNEL, count)


def statements(text: str, around: str = "{}") -> Callable[[int], str]:
    return lambda count: KERNEL.format(around.format(numbered(text, count)))


SHAPES = {
    "kernels": kernels,
    "arithmetic": statements("sum = sum * sum + @.5f * x[i];"),
    "math calls": statements("sum += expf(sum * @.5f);"),
    "guarded loads": statements("if (i + @ * 32 < n) sum += x[i + @ * 32];"),
    "guarded stores": statements("if (i + @ * 32 < n) y[i + @ * 32] = sum;"),
    "gathers": statements("sum += x[at[i + @ * n]];"),
    "byte scatters": statements("bytes[at[i + @ * n]] = i + @;"),
    "atomics": statements("sum += atomicAdd(y + at[i] + @, sum);"),
    "shuffles": statements("sum += __shfl_xor_sync(~0u, sum, @ % 31 + 1);"),
    "barriers": statements(
        "tile[threadIdx.x] = sum; __syncthreads(); sum += tile[(i + @) % 256]; __syncthreads();"
    ),
    "loops": statements("for (int j = i; j < n; j += 32 + @) sum = sum * x[j] + 1;"),
    "early returns": statements("sum += x[i + @]; if (sum > @) return;"),
    "switch cases": statements(
        "case @: sum = sum * x[i + @] + @; break;", "switch (at[i]) {{\n{}}}"
    ),
}
