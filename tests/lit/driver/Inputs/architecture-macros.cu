#define QUOTED(...) #__VA_ARGS__
#define TEXT(...) QUOTED(__VA_ARGS__)
#ifdef __CUDA_ARCH_FEAT_SM100_ALL
#define ALL_OF_100 1
#else
#define ALL_OF_100 0
#endif

__global__ void kernel() {
  asm volatile("// seen " TEXT(
      __CUDA_ARCH__ __CUDA_ARCH_FAMILY_SPECIFIC__ __CUDA_ARCH_SPECIFIC__ ALL_OF_100) "\n");
}
