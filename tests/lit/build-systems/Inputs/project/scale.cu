__device__ int survives(float tiny) {
#pragma xvcc fp prec_sqrt(on)
  return tiny * 2 > 0;
}
