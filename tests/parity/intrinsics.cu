// What -use_fast_math replaces. compare.cu runs `unary` kernels on every float and `binary` ones
// on mixed pairs.
#define KERNEL(name, ...)                                                                          \
  extern "C" __global__ void name(const float *in, float *out, unsigned n) {                       \
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;                                            \
    float x = in[i];                                                                               \
    [[maybe_unused]] float y = in[n + i];                                                          \
    float first = 0;                                                                               \
    float second = 0;                                                                              \
    __VA_ARGS__;                                                                                   \
    out[i] = first;                                                                                \
    out[n + i] = second;                                                                           \
  }

KERNEL(unary_sinf, first = sinf(x))
KERNEL(unary_cosf, first = cosf(x))
KERNEL(unary_tanf, first = tanf(x))
KERNEL(unary_sincosf, sincosf(x, &first, &second))
KERNEL(unary_expf, first = expf(x))
KERNEL(unary_exp10f, first = exp10f(x))
KERNEL(unary_logf, first = logf(x))
KERNEL(unary_log2f, first = log2f(x))
KERNEL(unary_log10f, first = log10f(x))
KERNEL(unary_tanhf, first = tanhf(x))
KERNEL(unary_sqrtf, first = sqrtf(x))
KERNEL(unary_reciprocal, first = 1 / x; second = -2 / x)
KERNEL(unary_reciprocal_sqrtf, first = 1 / sqrtf(x))
KERNEL(unary_known_divisor, first = x / 3; second = x / 0x1.8p126F)
KERNEL(unary_sign, first = -x; second = fabsf(x))
KERNEL(unary_saturatef, first = __saturatef(x))
KERNEL(binary_divide, first = x / y)
KERNEL(binary_divide_and_add, first = x / y + x)
KERNEL(binary_fdividef, first = fdividef(x, y))
KERNEL(binary_fast_fdividef, first = __fdividef(x, y))
KERNEL(binary_powf, first = powf(x, y))
KERNEL(binary_min_max, first = fminf(x, y); second = fmaxf(x, y))
