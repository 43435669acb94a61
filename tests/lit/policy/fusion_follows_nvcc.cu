// Each kernel has the fusions that nvcc 13.0 and ptxas give it. 0f40400000 is 3, 0f40A00000 is 5.
// RUN: xvcc -ptx -arch=sm_90 %s -o - | FileCheck %s --check-prefixes=CHECK,IEEE
// RUN: xvcc -ptx -arch=sm_90 -use_fast_math %s -o - | FileCheck %s --check-prefixes=CHECK,FAST

#define KERNEL(name, ...)                                                                          \
  extern "C" __global__ void name(const float *in, float *out, float parameter, unsigned n) {      \
    in += threadIdx.x;                                                                             \
    [[maybe_unused]] float a = in[0], b = in[1], c = in[2], d = in[3], e = in[4];                  \
    __VA_ARGS__;                                                                                   \
  }

// ---- The order of terms ----

// CHECK-LABEL: .entry earlier_term_fuses
// IEEE: mul.rn{{.*}}0f40A00000
// CHECK: fma.rn
KERNEL(earlier_term_fuses, out[0] = b * 5 + a * 3)

// CHECK-LABEL: .entry result_of_function_is_late
// IEEE: mul.rn{{.*}}0f40400000
// CHECK: fma.rn
KERNEL(result_of_function_is_late, out[0] = fabsf(a) * 3 + d * 5)

// CHECK-LABEL: .entry less_shared_term_fuses
// IEEE: mul.rn{{.*}}0f40400000
// CHECK: fma.rn
// CHECK-NOT: fma
// CHECK: ret
KERNEL(less_shared_term_fuses, float p = a * 3; out[0] = p - b * 5; out[1] = p - c)

// ---- Shared products ----

// CHECK-LABEL: .entry product_less_itself_is_a_use
// CHECK-NOT: fma
// CHECK: ret
KERNEL(product_less_itself_is_a_use, float p = a * b; out[0] = p - p; out[1] = p - c)

// CHECK-LABEL: .entry doubling_is_a_sum
// CHECK-NOT: fma
// CHECK: ret
KERNEL(doubling_is_a_sum, out[0] = c - a * 2)

// CHECK-LABEL: .entry size_of_a_square
// CHECK: fma.rn
KERNEL(size_of_a_square, out[0] = fabsf(a * a) + c)

// CHECK-LABEL: .entry subtracted_size_of_a_square
// CHECK-NOT: fma
// CHECK: ret
KERNEL(subtracted_size_of_a_square, out[0] = c - fabsf(a * a))

// CHECK-LABEL: .entry negation_with_another_use
// IEEE-NOT: fma
// FAST: fma.rn
// CHECK: ret
KERNEL(negation_with_another_use, float p = -(a * b); out[0] = p - c; out[1] = p)

// ---- Blocks ----

// CHECK-LABEL: .entry sums_on_both_sides_of_a_branch
// CHECK-NOT: fma
// CHECK: ret
KERNEL(sums_on_both_sides_of_a_branch, float p = a * b; out[0] = p + c; if (d < e) out[1] = p + d)

// CHECK-LABEL: .entry constant_factor_crosses_a_branch
// CHECK-COUNT-2: fma.rn
KERNEL(constant_factor_crosses_a_branch, float p = a * 3; out[0] = p + c; if (d < e) out[1] = p + d)

// CHECK-LABEL: .entry parameter_crosses_a_branch
// CHECK-COUNT-2: fma.rn
KERNEL(parameter_crosses_a_branch, float p = a * parameter; out[0] = p + c; if (d < e) out[1] = p + d)

// CHECK-LABEL: .entry short_branch_is_a_select
// CHECK-COUNT-2: fma.rn
KERNEL(short_branch_is_a_select, float p = a * b; out[0] = p + c; out[1] = d < e ? (p + d) * c * c * e : e)

// CHECK-LABEL: .entry branch_with_a_function_stays
// CHECK-NOT: fma
// CHECK: ret
KERNEL(branch_with_a_function_stays, float p = a * b; out[0] = p + c; out[1] = d < e ? fabsf(p + d) : e)

// CHECK-LABEL: .entry product_sinks_if_that_takes_no_register
// CHECK: fma.rn
KERNEL(product_sinks_if_that_takes_no_register, float p = a * b; out[0] = 1; if (a < b) out[1] = d; out[2] = p + a)

// CHECK-LABEL: .entry product_stays_to_save_a_register
// CHECK-NOT: fma
// CHECK: ret
KERNEL(product_stays_to_save_a_register, float p = a * b; out[0] = 1; if (a < b) out[1] = d; out[2] = p + c)

// CHECK-LABEL: .entry addition_stays_with_its_product
// CHECK: fma.rn
KERNEL(addition_stays_with_its_product, float s = a * b + c; out[0] = 1; if (a < b) out[1] = d; out[2] = s * c)

// CHECK-LABEL: .entry ieee_division_parts_a_difference
// IEEE-NOT: fma
// FAST: fma.rn
// CHECK: ret
KERNEL(ieee_division_parts_a_difference, out[0] = a * b - c / d)

// CHECK-LABEL: .entry ieee_division_parts_no_addition
// CHECK: fma.rn
KERNEL(ieee_division_parts_no_addition, out[0] = a * b + c / d)

// CHECK-LABEL: .entry product_is_delayed_after_a_join
// CHECK: fma.rn
KERNEL(product_is_delayed_after_a_join, if (a < e) e = __sinf(e); out[0] = a * b - c / d; out[1] = e)

// CHECK-LABEL: .entry negative_product_keeps_its_place
// IEEE-NOT: fma
// CHECK: ret
KERNEL(negative_product_keeps_its_place, float p = -a * b; out[0] = p + c / d)

// ---- Loops ----

// CHECK-LABEL: .entry product_stays_before_a_loop
// CHECK-NOT: fma
// CHECK: ret
KERNEL(product_stays_before_a_loop, for (unsigned k = 0; k < n; ++k) c += a * b; out[0] = c)

// CHECK-LABEL: .entry constant_factor_enters_a_loop
// CHECK: fma.rn
KERNEL(constant_factor_enters_a_loop, for (unsigned k = 0; k < n; ++k) c += a * 3; out[0] = c)

// CHECK-LABEL: .entry product_fuses_into_the_next_iteration
// CHECK: add.rn
// CHECK-COUNT-3: fma.rn
// CHECK-NEXT: mul.rn
KERNEL(product_fuses_into_the_next_iteration, for (unsigned k = 0; k < n; ++k) c = (c + a) * b; out[0] = c)

// CHECK-LABEL: .entry rolled_loop_keeps_its_iterations_apart
// CHECK-NOT: fma
// CHECK: ret
KERNEL(rolled_loop_keeps_its_iterations_apart,
       _Pragma("unroll 1") for (unsigned k = 0; k < n; ++k) c = (c + a) * b; out[0] = c)
