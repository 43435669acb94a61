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
set_target_properties(xvcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${XVCC_BIN_DIR}
                                      INSTALL_RPATH ${XVCC_LLVM_ROOT}/lib)

# The host side is compiled around this stand-in while its device code is still being made.
file(CONFIGURE OUTPUT ${XVCC_LIB_DIR}/pending-image CONTENT "pending\n")
file(CONFIGURE OUTPUT ${XVCC_LIB_DIR}/empty.cu CONTENT "")
configure_file(DeviceLinkStub.c ${XVCC_LIB_DIR} COPYONLY)

configure_file(xvcc-env ${XVCC_BIN_DIR} COPYONLY)

install(TARGETS xvcc DESTINATION bin)
install(PROGRAMS xvcc-env DESTINATION bin)
install(FILES ${XVCC_LIB_DIR}/pending-image ${XVCC_LIB_DIR}/empty.cu DeviceLinkStub.c
        DESTINATION lib/xvcc)
