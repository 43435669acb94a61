file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xvcc_host_pass MODULE ${sources})
xvcc_use_llvm(xvcc_host_pass)
target_link_libraries(xvcc_host_pass PRIVATE xvcc_math_linker)
set_target_properties(xvcc_host_pass PROPERTIES PREFIX "" OUTPUT_NAME host-pass
                      LIBRARY_OUTPUT_DIRECTORY ${XVCC_LIB_DIR} INSTALL_RPATH ${XVCC_LLVM_ROOT}/lib)
install(TARGETS xvcc_host_pass DESTINATION lib/xvcc)
