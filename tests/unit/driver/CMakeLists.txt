xvcc_add_unit_test(driver LLVM SOURCES DriverTest.cpp LIBRARIES xvcc_driver)

# cmake -DXVCC_FUZZ=ON, then: ninja options_fuzzer && tests/unit/driver/options_fuzzer
if(XVCC_FUZZ)
  set(driver ${PROJECT_SOURCE_DIR}/compat/driver)
  file(GLOB parser ${driver}/options/*.cpp)
  add_executable(options_fuzzer OptionsFuzzer.cpp ${parser} ${driver}/Words.cpp
                 ${driver}/targets/Architecture.cpp ${PROJECT_SOURCE_DIR}/flags/PolicyFlags.cpp)
  target_link_libraries(options_fuzzer PRIVATE xvcc_driver)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(options_fuzzer PRIVATE ${sanitizers} -gline-tables-only)
  target_link_options(options_fuzzer PRIVATE ${sanitizers})
endif()
