file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xvcc-copies ${sources})
xvcc_use_llvm(xvcc-copies)
target_link_libraries(xvcc-copies PRIVATE xvcc_policy)
set_target_properties(xvcc-copies PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${XVCC_LIB_DIR}
                                             INSTALL_RPATH ${XVCC_LLVM_RPATH})
install(TARGETS xvcc-copies DESTINATION lib/xvcc)
