set(table ${CMAKE_CURRENT_BINARY_DIR}/Options.inc)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${XVCC_LLVM_ROOT}/bin/llvm-tblgen -gen-opt-parser-defs -I ${XVCC_LLVM_ROOT}/include
          ${CMAKE_CURRENT_SOURCE_DIR}/options/Options.td -o ${table}
  DEPENDS options/Options.td
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp options/*.cpp plan/*.cpp steps/*.cpp targets/*.cpp)
add_library(xvcc_driver STATIC ${sources} ${table})
xvcc_use_llvm(xvcc_driver)
target_include_directories(xvcc_driver SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(xvcc_driver PUBLIC xvcc_bundle xvcc_policy ${XVCC_CLANG_LIBRARY})

file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(xvcc ${sources})
xvcc_use_llvm(xvcc)
target_link_libraries(xvcc PRIVATE xvcc_driver)
set_target_properties(xvcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${XVCC_BIN_DIR} SKIP_BUILD_RPATH ON)

# The driver needs little of LLVM, and loading the shared libraries would take 60 MB and most of
# its time. The archives come first, so those are left out.
execute_process(COMMAND ${XVCC_LLVM_ROOT}/bin/llvm-config --link-static --libs object option
                OUTPUT_VARIABLE archives COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives UNIX_COMMAND "${archives}")
target_link_options(xvcc PRIVATE LINKER:--gc-sections,--as-needed -L${XVCC_LLVM_ROOT}/lib
                    -lclangOptions -lclangBasic ${archives} -l:libz.so.1 -l:libzstd.so.1)
# ccache watches xvcc's parts as it would headers, and trusts no file that names __DATE__, as two
# messages in those archives do. So it watches the driver's hash.
add_custom_command(TARGET xvcc POST_BUILD WORKING_DIRECTORY ${XVCC_BIN_DIR} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E sha256sum xvcc > ${XVCC_LIB_DIR}/driver.sha256)
install(FILES ${XVCC_LIB_DIR}/driver.sha256 DESTINATION lib/xvcc)

# The host side is compiled around this stand-in while its device code is still being made.
file(CONFIGURE OUTPUT ${XVCC_LIB_DIR}/pending-image CONTENT "pending\n")
file(CONFIGURE OUTPUT ${XVCC_LIB_DIR}/empty.cu CONTENT "")
configure_file(DeviceLinkStub.c ${XVCC_LIB_DIR} COPYONLY)

# What FindCUDAToolkit finds where xvcc itself is CMake's CUDA compiler, for AMD or the CPU.
set(toolkit ${XVCC_LIB_DIR}/toolkit)
file(MAKE_DIRECTORY ${toolkit}/bin ${toolkit}/nvvm/libdevice)
file(CREATE_LINK ../../../../bin/xvcc ${toolkit}/bin/nvcc SYMBOLIC)
file(CREATE_LINK ../include/portable ${toolkit}/include SYMBOLIC)
file(CREATE_LINK ../runtime ${toolkit}/lib64 SYMBOLIC)
configure_file(target.mk ${toolkit} COPYONLY)
configure_file(toolchain.cmake ${toolkit} COPYONLY)
install(DIRECTORY ${toolkit} DESTINATION lib/xvcc)

configure_file(xvcc-env ${XVCC_BIN_DIR} COPYONLY)

install(TARGETS xvcc DESTINATION bin)
install(PROGRAMS xvcc-env DESTINATION bin)
if(NOT XVCC_SELF_CONTAINED)
  install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/install-cccl DESTINATION bin RENAME xvcc-install-cccl)
endif()
install(FILES ${XVCC_LIB_DIR}/pending-image ${XVCC_LIB_DIR}/empty.cu DeviceLinkStub.c
        DESTINATION lib/xvcc)
