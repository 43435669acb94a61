// RUN: xvcc -ptx -Rpass=xvcc-fp -prec-sqrt=false %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=remark:

__device__ float scaled(float x, float y) {
  // CHECK: remarks.cu:[[@LINE+1]]:16: remark: product fused into this addition: fmad(on), the default [-Rpass=xvcc-fp]
  return x * 3 + y;
}

__global__ void kernel(float *x) {
  x[0] = scaled(x[0], x[1]) + scaled(x[2], x[3]);
  // CHECK: :[[@LINE+1]]:10: remark: sqrt approximated: prec_sqrt(off) from -prec-sqrt=false
  x[1] = std::sqrt(x[1]);
  {
#pragma xvcc fp ftz(on)
    // CHECK: :[[@LINE+1]]:10: remark: denormals flushed in multiplication: ftz(on) from the pragma at {{.*}}remarks.cu:[[@LINE-1]]
    x[2] *= x[3];
  }
#pragma xvcc fp intrinsics(on) fmad(truncate)
  // CHECK: :[[@LINE+1]]:10: remark: expf replaced by __expf: intrinsics(on) from the pragma at {{.*}}remarks.cu:[[@LINE-1]]
  x[3] = std::exp(x[3]);
  // CHECK: :[[@LINE+1]]:22: remark: product truncated before this subtraction: fmad(truncate) from the pragma at {{.*}}remarks.cu:[[@LINE-3]]
  x[4] = x[4] * x[5] - x[6];
  {
#pragma clang fp reciprocal(on)
    // CHECK: :[[@LINE+1]]:10: remark: division relaxed: reciprocal(on) from the pragma at {{.*}}remarks.cu:[[@LINE-1]]
    x[5] /= 3;
  }
}
