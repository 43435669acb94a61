#include <kissfft/kissfft.hh>

#include <functional>

std::function<void()> directTransform(size_t length, size_t batch, const void *input,
                                      void *output) {
  using Complex = std::complex<float>;
  return [=, plan = kissfft<float>(length, false)] {
    for (size_t first = 0; first < length * batch; first += length)
      plan.transform(static_cast<const Complex *>(input) + first,
                     static_cast<Complex *>(output) + first);
  };
}
