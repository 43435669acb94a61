// flags: -lcuda -lnvrtc
#include "nvrtc.cuh"

#include <algorithm>

template <class T> static T resultOf(const Program &program, const char *name) {
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  Buffer<T> result(1);
  void *arguments[] = {static_cast<void *>(&result.ptr)};
  OK(cuModuleLoadData(&module, program.ptx().data()));
  OK(cuModuleGetFunction(&kernel, module, name));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  return result.read()[0];
}

static bool has(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

static void findHeadersAndMacros() {
#if __has_include(<xvcc_api.def>)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#else // NVIDIA's NVRTC refuses it.
#define BYTE_ORDER_MARK ""
#endif
  Program program(BYTE_ORDER_MARK
                  "#include \"parts/first.h\"\r\n"
                  "#include <stdint.h>\r\n"
                  "#include \"/absolute/third.h\"\r\n"
                  "typedef unsigned long long uint64_t;\r\n"
                  "int plain(int a, int b) { return a + b; }\r\n"
                  "extern \"C\" __global__ void sum(uint64_t *out) {\r\n"
                  "#ifdef __CUDACC_RTC__\r\n"
                  "  *out = FIRST + SECOND + THIRD + plain(PAIR) + sizeof(TEXT);\r\n"
                  "#endif\r\n"
                  "}",
                  {"#include \"../second.h\"\n#define FIRST 10000", "#define SECOND 2000",
                   "#define THIRD 300", ""},
                  {"parts/first.h", "../second.h", "/absolute/third.h", "stdint.h"});
  OK(program.compile(
      {"-DPAIR=10,30", "--define-macro=TEXT=\"a b\\n\"", "-default-device", "--std=c++17"}));
  EXPECT_SAME(resultOf<uint64_t>(program, "sum"), 12345);
}

static void keepTheHostOut() {
  Program program(R"(
    #include "outer/first.h"
    #include <math.h>
    namespace std { template <class T, T v> struct integral_constant { static constexpr T value = v; }; }
    __constant__ int index = 100;
    constexpr int M_E = 1000;
    struct div_t { int quotient() const { return 10000; } };
    int plain = 100000;
    extern "C" __global__ void sum(int *out) {
      *out = std::integral_constant<int, NEAR>::value + OWN_MATH + index + M_E + div_t().quotient() + plain + early();
    })",
                  {"#include \"second.h\"", "#define NEAR 1", "#define NEAR 2",
                   "#define OWN_MATH 10",
                   "#ifdef __CUDACC_RTC__\nint early() { return 1000000; }\n#endif"},
                  {"outer/first.h", "second.h", "outer/second.h", "math.h", "early.h"});
  OK(program.compile({"-default-device", "--pre-include=early.h"}));
  EXPECT_SAME(resultOf<int>(program, "sum"), 1111111);
}

static void lowerNames() {
  Program program(R"(
    namespace outer {
    template <class T, int n> __global__ void store(T *out) { *out = n; }
    __constant__ int table[4];
    })");
  std::string type;
  OK(nvrtcGetTypeName<unsigned>(&type));
  std::string expression = "outer::store<" + type + ", 3 + 4>";
  const char *name = nullptr;
  OK(nvrtcAddNameExpression(program.handle, expression.c_str()));
  OK(nvrtcAddNameExpression(program.handle, "&outer::table"));
  EXPECT_SAME(nvrtcGetLoweredName(program.handle, "&outer::table", &name),
              NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  OK(program.compile());
  EXPECT_SAME(program.log().size(), 1);
  EXPECT_SAME(nvrtcAddNameExpression(program.handle, "late"),
              NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  EXPECT_SAME(nvrtcGetLoweredName(program.handle, "other", &name),
              NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  OK(nvrtcGetLoweredName(program.handle, "&outer::table", &name));
  EXPECT_SAME(std::strcmp(name, "_ZN5outer5tableE"), 0);
  OK(nvrtcGetLoweredName(program.handle, expression.c_str(), &name));
  EXPECT_SAME(resultOf<unsigned>(program, name), 7);
}

static void findWhatIsStatic() {
  Program program(R"(
    static __constant__ int table[2] = {3, 4};
    static __global__ void first(int *out) { *out = table[0]; }
    namespace Lower { template <int n> static __global__ void nth(int *out) { *out = table[n]; } })");
  const char *name = nullptr;
  OK(nvrtcAddNameExpression(program.handle, "Lower::nth<1>"));
  OK(program.compile());
  OK(nvrtcGetLoweredName(program.handle, "Lower::nth<1>", &name));
  EXPECT_SAME(resultOf<int>(program, name), 4);
  EXPECT_SAME(resultOf<int>(program, "_Z5firstPi"), 3);
  CUmodule module = nullptr;
  size_t size = 0;
  OK(cuModuleLoadData(&module, program.cubin().data()));
  OK(cuModuleGetGlobal(nullptr, &size, module, "table"));
  EXPECT_SAME(size, 8);
}

static void obeyFloatingPointFlags() {
  const char *source = R"(
    __device__ float tiny = 1e-38f;
    extern "C" __global__ void halve(float *out) { *out = tiny * 0.5f; })";
  Program keeping(source), flushing(source);
  OK(keeping.compile());
  OK(flushing.compile({"--ftz=true"}));
  EXPECT_SAME(resultOf<unsigned>(keeping, "halve") != 0, true);
  EXPECT_SAME(resultOf<unsigned>(flushing, "halve"), 0);
  size_t size = 1;
  OK(nvrtcGetLTOIRSize(keeping.handle, &size));
  EXPECT_SAME(size, 0);
}

static void reportMistakes() {
  Program broken("\n__global__ void kernel() { undeclared(); }");
  EXPECT_SAME(broken.compile(), NVRTC_ERROR_COMPILATION);
  EXPECT_SAME(has(broken.log(), "kernels") && has(broken.log(), "undeclared"), true);
  for (const char *option : {"--no-such-option", "--ftz=perhaps"}) {
    Program program("");
    EXPECT_SAME(program.compile({option}), NVRTC_ERROR_INVALID_OPTION);
    EXPECT_SAME(has(program.log(), "error"), true);
  }
  Program unnamed("__device__ int helper() { return 0; }");
  OK(nvrtcAddNameExpression(unnamed.handle, "&helper"));
  EXPECT_SAME(unnamed.compile(), NVRTC_ERROR_COMPILATION);
  EXPECT_SAME(nvrtcCompileProgram(nullptr, 0, nullptr), NVRTC_ERROR_INVALID_PROGRAM);
  EXPECT_SAME(std::strcmp(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION), "NVRTC_ERROR_COMPILATION"),
              0);
}

int main() {
  int major = 0, minor = 0, count = 0;
  OK(nvrtcVersion(&major, &minor));
  OK(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> architectures(count);
  OK(nvrtcGetSupportedArchs(architectures.data()));
  EXPECT_SAME(major == 13 && architectures[0] == 75 &&
                  std::is_sorted(architectures.begin(), architectures.end()),
              true);
  start();
  findHeadersAndMacros();
  keepTheHostOut();
  lowerNames();
  findWhatIsStatic();
  obeyFloatingPointFlags();
  reportMistakes();
  return finish();
}
