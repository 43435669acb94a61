xvcc_add_unit_test(ptx LLVM SOURCES PtxTest.cpp LIBRARIES xvcc_ptx)

# cmake -DXVCC_FUZZ=ON, then: ninja ptx_fuzzer && tests/unit/ptx/ptx_fuzzer
if(XVCC_FUZZ)
  file(GLOB translator ${PROJECT_SOURCE_DIR}/compat/ptx/*.cpp)
  add_executable(ptx_fuzzer PtxFuzzer.cpp ${translator})
  target_link_libraries(ptx_fuzzer PRIVATE xvcc_port_common)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(ptx_fuzzer PRIVATE ${sanitizers} -gline-tables-only)
  target_link_options(ptx_fuzzer PRIVATE ${sanitizers})
endif()
