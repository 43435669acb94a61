// The bytes of a float are stored as they are. ptxas would convert the value instead.
// REQUIRES: cuda-toolkit, disassembler
// RUN: xvcc -arch=sm_90 -cubin %s -o %t.cubin
// RUN: cuobjdump -sass %t.cubin | FileCheck %s --implicit-check-not=F2I --implicit-check-not=I2F
// RUN: xvcc -arch=sm_90 -cubin -I %source/tests/support -o %t.more.cubin \
// RUN:   %source/tests/programs/behaviour/bytes_of_floats_are_stored_as_they_are.cu
// RUN: cuobjdump -sass %t.more.cubin | FileCheck %s --implicit-check-not=F2I

struct __attribute__((packed)) Packed {
  char tag;
  float single;
  double wide;
};

// CHECK: STG.E.U8
__global__ void kernel(const float *x, const double *y, Packed *packed, int *words, float *sums) {
  packed->single = x[0] * x[1];
  packed->wide = y[0] * y[1];
  words[0] = int(__double_as_longlong(y[2] * y[3]));
  sums[0] += __int_as_float(packed[1].tag & 0xff);
}
