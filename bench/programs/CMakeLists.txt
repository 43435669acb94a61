# run.py builds the timer on the GPU's machine. Here it gets the project's warnings and linter.
find_path(XVCC_CUPTI_HEADERS cupti.h PATHS /usr/local/cuda/include)
if(XVCC_CUPTI_HEADERS)
  add_library(xvcc_kernel_times OBJECT KernelTimes.cpp)
  target_include_directories(xvcc_kernel_times SYSTEM PRIVATE ${XVCC_CUPTI_HEADERS})
endif()
