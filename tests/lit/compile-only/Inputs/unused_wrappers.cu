// A library wraps features that the program never uses.
#include <cuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>

inline cudaError_t replay(cudaGraphExec_t graph) { return cudaGraphLaunch(graph, nullptr); }
inline cudaError_t share(cudaIpcMemHandle_t *handle, void *p) { return cudaIpcGetMemHandle(handle, p); }
inline __device__ float fetch(cudaTextureObject_t table) { return tex2D<float>(table, 0.5f, 0.5f); }
inline void name(cudaStream_t stream) { nvtxNameCudaStreamA(stream, "copies"); }
struct Loaded { CUmodule module; CUfunction kernel; };
