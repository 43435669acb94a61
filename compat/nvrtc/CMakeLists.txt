# xvcc's libnvrtc. It runs the xvcc beside which it is installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xvcc_nvrtc SHARED ${sources})
set_target_properties(xvcc_nvrtc PROPERTIES OUTPUT_NAME nvrtc SKIP_BUILD_RPATH ON
                      LIBRARY_OUTPUT_DIRECTORY ${XVCC_LIB_DIR}/runtime)
target_compile_options(xvcc_nvrtc PRIVATE -O1 -fvisibility=hidden)
target_include_directories(xvcc_nvrtc PRIVATE ${PROJECT_SOURCE_DIR}/compat/include/portable)
target_link_libraries(xvcc_nvrtc PRIVATE xvcc_cudart)
target_link_options(xvcc_nvrtc PRIVATE LINKER:-rpath,$ORIGIN LINKER:-z,defs
                    LINKER:--exclude-libs,ALL ${XVCC_PRIVATE_LIBSTDCXX})
install(TARGETS xvcc_nvrtc DESTINATION lib/xvcc/runtime)
