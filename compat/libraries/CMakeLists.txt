# xvcc's cuBLAS, cuBLASLt, cuFFT and cuRAND: one library under four names.
set(folder ${XVCC_LIB_DIR}/runtime)
set(headers ${PROJECT_SOURCE_DIR}/compat/include/portable)
find_path(XVCC_KISSFFT kissfft/kissfft.hh REQUIRED)

# Its own kernels, for AMD and the CPU.
file(STRINGS ${PROJECT_SOURCE_DIR}/ports/Targets.def targets REGEX "^XVCC_TARGET.*(Amd|Cpu),")
list(TRANSFORM targets REPLACE ".*\\(([^,]+),.*" "\\1")
list(JOIN targets "," targets)
set(kernels ${CMAKE_CURRENT_BINARY_DIR}/kernels.fatbin)
add_custom_command(
  OUTPUT ${kernels}
  COMMAND ${CMAKE_COMMAND} -E env XVCC_CACHE= ${XVCC_BIN_DIR}/xvcc --offload-arch=${targets} -fatbin
          -std=c++20 -ccbin ${CMAKE_CXX_COMPILER} -I${PROJECT_SOURCE_DIR} -MMD -MF kernels.d
          ${CMAKE_CURRENT_SOURCE_DIR}/Kernels.cu -o ${kernels}
  DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/kernels.d
  VERBATIM)
add_custom_target(xvcc_library_kernels DEPENDS ${kernels})
add_dependencies(xvcc_library_kernels xvcc xvcc-device xvcc_frontend xvcc_amd_library xvcc_cpu_library)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(xvcc_libraries SHARED ${sources})
add_dependencies(xvcc_libraries xvcc_library_kernels)
set_source_files_properties(common/OwnKernels.cpp PROPERTIES OBJECT_DEPENDS ${kernels}
                            COMPILE_DEFINITIONS XVCC_KERNELS="${kernels}")
set_target_properties(xvcc_libraries PROPERTIES SKIP_BUILD_RPATH ON LIBRARY_OUTPUT_DIRECTORY ${folder})
target_compile_options(xvcc_libraries PRIVATE -O1 -fvisibility=hidden)
set_source_files_properties(fft/OnCpu.cpp blas/Widened.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fcx-limited-range")
target_include_directories(xvcc_libraries PRIVATE ${headers})
target_include_directories(xvcc_libraries SYSTEM PRIVATE ${XVCC_KISSFFT})
target_link_libraries(xvcc_libraries PRIVATE xvcc_cudart)
target_link_options(xvcc_libraries PRIVATE LINKER:-rpath,$ORIGIN LINKER:-z,defs LINKER:-z,nodelete
                    LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map ${XVCC_PRIVATE_LIBSTDCXX})
install(TARGETS xvcc_libraries DESTINATION lib/xvcc/runtime)

file(MAKE_DIRECTORY ${folder})
foreach(name cublas cublasLt cufft curand)
  # Linkers go by a file's content, so a build that asks for the static library gets this one too.
  foreach(link lib${name}.so lib${name}_static.a)
    file(CREATE_LINK libxvcc_libraries.so ${folder}/${link} SYMBOLIC)
    install(FILES ${folder}/${link} DESTINATION lib/xvcc/runtime)
  endforeach()
endforeach()
