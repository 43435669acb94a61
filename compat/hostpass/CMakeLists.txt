file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xvcc_host_pass MODULE ${sources})
xvcc_use_llvm(xvcc_host_pass)
target_link_libraries(xvcc_host_pass PRIVATE xvcc_math_linker xvcc_port_common xvcc_undefined)
set_target_properties(xvcc_host_pass PROPERTIES PREFIX "" OUTPUT_NAME host-pass
                      LIBRARY_OUTPUT_DIRECTORY ${XVCC_LIB_DIR} INSTALL_RPATH ${XVCC_LLVM_RPATH})
install(TARGETS xvcc_host_pass DESTINATION lib/xvcc)

file(GLOB sources CONFIGURE_DEPENDS openmp/*.c)
add_library(xvcc_openmp OBJECT ${sources})
target_compile_options(xvcc_openmp PRIVATE -O2 -emit-llvm)
add_custom_command(
  OUTPUT ${XVCC_LIB_DIR}/openmp/on-libgomp.bc
  COMMAND ${XVCC_LLVM_ROOT}/bin/llvm-link $<TARGET_OBJECTS:xvcc_openmp>
          -o ${XVCC_LIB_DIR}/openmp/on-libgomp.bc
  DEPENDS xvcc_openmp $<TARGET_OBJECTS:xvcc_openmp>
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(xvcc_openmp_library ALL DEPENDS ${XVCC_LIB_DIR}/openmp/on-libgomp.bc)
configure_file(openmp/omp.h ${XVCC_LIB_DIR}/openmp/omp.h COPYONLY)
install(DIRECTORY ${XVCC_LIB_DIR}/openmp DESTINATION lib/xvcc)
