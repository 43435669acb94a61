# The clang plugin. compat/dialect adds its sources to it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xvcc_frontend MODULE ${sources})
xvcc_use_llvm(xvcc_frontend)
target_link_libraries(xvcc_frontend PRIVATE xvcc_policy ${XVCC_CLANG_LIBRARY})
set_target_properties(xvcc_frontend PROPERTIES PREFIX "" OUTPUT_NAME frontend
                                               LIBRARY_OUTPUT_DIRECTORY ${XVCC_LIB_DIR})
install(TARGETS xvcc_frontend LIBRARY DESTINATION lib/xvcc)
