# xvcc's libcudart. The back ends of ports/*/runtime are part of it.
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp core/graph/*.cpp cuda/*.cpp cudart/*.cpp sharing/*.cpp
     ${PROJECT_SOURCE_DIR}/ports/*/runtime/*.cpp)
set(folder ${XVCC_LIB_DIR}/runtime)
file(MAKE_DIRECTORY ${folder})

add_library(xvcc_runtime OBJECT ${sources})
target_compile_options(xvcc_runtime PRIVATE -O1 -fvisibility=hidden)
# The runtime is linked into users' programs, which may have their own msgpack.
target_compile_definitions(xvcc_runtime PRIVATE MSGPACK_NO_BOOST msgpack=xvcc_msgpack)
target_include_directories(xvcc_runtime PUBLIC ${PROJECT_SOURCE_DIR}/compat/include/portable)
set(executor ${PROJECT_BINARY_DIR}/ports/cpu/libxvcc_cpu_executor.so)
set_source_files_properties(${PROJECT_SOURCE_DIR}/ports/cpu/runtime/ExecutorLibrary.cpp
  PROPERTIES OBJECT_DEPENDS ${executor} COMPILE_DEFINITIONS XVCC_CPU_EXECUTOR="${executor}")
add_dependencies(xvcc_runtime xvcc_cpu_executor)

set(private_symbols --wildcard --localize-symbol=*.own)
if(XVCC_SELF_CONTAINED)
  find_library(XVCC_THREAD_LIBRARY tbb REQUIRED)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/ports/cpu/runtime/ExecutorLibrary.cpp APPEND
               PROPERTY COMPILE_DEFINITIONS XVCC_THREAD_LIBRARY="${XVCC_THREAD_LIBRARY}")
  # The user's libstdc++ may be older than C++20, so the runtime has a private copy.
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -print-file-name=libstdc++.a
                  OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(private_library ${archive} --force-group-allocation)
  list(APPEND private_symbols --localize-symbol=_Z* --localize-symbol=__cxa_*
       --localize-symbol=__gxx_* --localize-symbol=__gcclibcxx* --localize-symbol=__dynamic_cast
       --localize-symbol=__once_proxy --localize-symbol=DW.ref.*)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api.def driver.def)
file(READ api.def table)
file(READ driver.def driver_table)
string(SHA1 identity "${PROJECT_VERSION} ${table} ${driver_table}")
string(SUBSTRING ${identity} 0 11 identity)

set(object ${CMAKE_CURRENT_BINARY_DIR}/cudart.o)
add_custom_command(
  OUTPUT ${object}
  COMMAND ${CMAKE_C_COMPILER} -c -I${PROJECT_SOURCE_DIR} "-DIDENTITY=\"${identity}\""
          ${CMAKE_CURRENT_SOURCE_DIR}/sharing/EntryPoints.S -o entry_points.o
  COMMAND ${XVCC_LLVM_ROOT}/bin/ld.lld -r $<TARGET_OBJECTS:xvcc_runtime> entry_points.o
          ${private_library} -o cudart.o
  COMMAND ${XVCC_LLVM_ROOT}/bin/llvm-objcopy ${private_symbols} cudart.o
  DEPENDS xvcc_runtime $<TARGET_OBJECTS:xvcc_runtime> sharing/EntryPoints.S api.def driver.def
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(xvcc_cudart SHARED ${object})
set_target_properties(xvcc_cudart PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME cudart
                      LIBRARY_OUTPUT_DIRECTORY ${folder})
# Its threads outlive a dlclose. A row of api.def that has no definition fails this link.
target_link_options(xvcc_cudart PRIVATE LINKER:-z,nodelete LINKER:-z,defs)

# The archive has one member, so that a program and its shared libraries use all of one copy of
# the runtime. libcuda.a is the same, for programs that use only the driver API.
# Build tools also link libcudadevrt.a and libnvToolsExt.a, for which xvcc needs no code.
add_custom_command(
  OUTPUT ${folder}/libcudart_static.a ${folder}/libcuda.a ${folder}/libcudadevrt.a
         ${folder}/libnvToolsExt.a
  COMMAND ${CMAKE_AR} rcs ${folder}/libcudart_static.a cudart.o
  COMMAND ${CMAKE_AR} rcs ${folder}/libcuda.a cudart.o
  COMMAND ${CMAKE_AR} rcs ${folder}/libcudadevrt.a
  COMMAND ${CMAKE_AR} rcs ${folder}/libnvToolsExt.a
  DEPENDS xvcc_cudart ${object}
  VERBATIM)
add_custom_target(xvcc_cudart_static ALL DEPENDS ${folder}/libcudart_static.a)

install(TARGETS xvcc_cudart DESTINATION lib/xvcc/runtime)
install(FILES ${folder}/libcudart_static.a ${folder}/libcuda.a ${folder}/libcudadevrt.a
              ${folder}/libnvToolsExt.a DESTINATION lib/xvcc/runtime)
