// Runs the workloads that are linked in, and prints for each: its name, what bounds it, its
// median, shortest and longest time in milliseconds, and its error.
//
//   PROGRAM [SHRINK [CHECKSUMS [LAUNCHES]]]     see Run for each
#include "Workload.cuh"

static std::vector<const Workload *> &workloads() {
  static std::vector<const Workload *> all;
  return all;
}

Workload::Workload(const char *name, Bound bound, double tolerance, void (*run)(Run &))
    : name(name), bound(bound), tolerance(tolerance), run(run) {
  workloads().push_back(this);
}

void Run::time(const std::function<void()> &launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&stop));
  launch();
  milliseconds.resize(9);
  for (float &elapsed : milliseconds) {
    must(cudaEventRecord(start));
    for (int count = 0; count < launches; ++count)
      launch();
    must(cudaEventRecord(stop));
    must(cudaEventSynchronize(stop));
    must(cudaEventElapsedTime(&elapsed, start, stop));
    elapsed /= static_cast<float>(launches);
  }
  must(cudaGetLastError());
  std::sort(milliseconds.begin(), milliseconds.end());
}

int main(int argc, char **argv) {
  cudaDeviceProp device{};
  must(cudaGetDeviceProperties(&device, 0));
  std::printf("%s\n", device.name);
  int status = 0;
  for (const Workload *workload : workloads()) {
    Run run;
    run.shrink = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 1;
    run.checksums = argc > 2 ? std::strtoul(argv[2], nullptr, 10) : 0;
    run.launches = argc > 3 ? static_cast<int>(std::strtol(argv[3], nullptr, 10)) : 1;
    workload->run(run);
    std::printf("%s %s %.4f %.4f %.4f %.2e\n", workload->name,
                workload->bound == Bound::Math ? "math" : "other", run.milliseconds[4],
                run.milliseconds.front(), run.milliseconds.back(), run.error);
    if (!(run.error <= workload->tolerance)) {
      std::fprintf(stderr, "%s: wrong result\n", workload->name);
      status = 1;
    }
  }
  return status;
}
