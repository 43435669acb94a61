// Arrhenius rates with Troe's pressure falloff, in double.
#include "Workload.cuh"

struct Reaction {
  double logFactor, exponent, activation, broadening;
};

constexpr int reactionCount = 48;
__constant__ Reaction mechanism[reactionCount];

inline __host__ __device__ double totalRate(const Reaction *reactions, double kelvin,
                                            double pressure) {
  double logKelvin = log(kelvin);
  double sum = 0;
  for (int r = 0; r < reactionCount; ++r) {
    const Reaction &reaction = reactions[r];
    double rate = exp(reaction.logFactor + reaction.exponent * logKelvin -
                      8000 * reaction.activation / kelvin);
    if (r % 4 == 0) {
      double reduced = pressure / rate;
      double shifted = log10(reduced) - 0.4;
      rate *= reduced / (1 + reduced) * pow(reaction.broadening, 1 / (1 + shifted * shifted));
    }
    sum += rate;
  }
  return sum;
}

__global__ void reactionRates(const double *kelvin, const double *pressure, double *rate) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x;
  rate[cell] = totalRate(mechanism, kelvin[cell], pressure[cell]);
}

WORKLOAD(chemical_rates, Math, 1e-13) {
  int cells = (1 << 21) / run.shrink;
  std::vector<Reaction> reactions = uniform<Reaction, double>(reactionCount, 0.1, 1);
  must(cudaMemcpyToSymbol(mechanism, reactions.data(), sizeof mechanism));
  Array<double> kelvin(uniform<double, double>(cells, 600, 2500));
  Array<double> pressure(uniform<double, double>(cells, 1, 50)), rate(cells);
  run.time(
      [&] { reactionRates<<<cells / 128, 128>>>(kelvin.device, pressure.device, rate.device); });
  rate.read();
  run.check(
      cells, [&](size_t i) { return rate[i]; },
      [&](size_t i) { return totalRate(reactions.data(), kelvin[i], pressure[i]); });
}
