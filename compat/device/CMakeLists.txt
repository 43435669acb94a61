xvcc_add_subdirectories()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xvcc-device ${sources})
xvcc_use_llvm(xvcc-device)
target_link_libraries(xvcc-device PRIVATE xvcc_builtins xvcc_trace xvcc_ptx xvcc_math_linker
  xvcc_ranges xvcc_regions xvcc_dialect_passes xvcc_cpu_port xvcc_nvidia_port
  xvcc_amd_port xvcc_nvidia_bits xvcc_undefined)
set_target_properties(xvcc-device PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${XVCC_LIB_DIR}
                                             INSTALL_RPATH ${XVCC_LLVM_RPATH})
install(TARGETS xvcc-device DESTINATION lib/xvcc)
