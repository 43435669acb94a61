__global__ void slowlyFails() {
  for (long long start = clock64(); clock64() - start < 200000000;)
    __nanosleep(1000);
  __trap();
}

void launchFailure() { slowlyFails<<<1, 1>>>(); }
