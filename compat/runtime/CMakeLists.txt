# xvcc's libcudart. The back ends of ports/*/runtime are part of it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp sharing/*.cpp ${PROJECT_SOURCE_DIR}/ports/*/runtime/*.cpp)
set(folder ${XVCC_LIB_DIR}/runtime)
file(MAKE_DIRECTORY ${folder})

add_library(xvcc_runtime OBJECT ${sources})
target_compile_options(xvcc_runtime PRIVATE -O1 -fvisibility=hidden)
target_include_directories(xvcc_runtime PUBLIC ${PROJECT_SOURCE_DIR}/compat/include/portable)
set(executor ${PROJECT_BINARY_DIR}/ports/cpu/libxvcc_cpu_executor.so)
set_source_files_properties(${PROJECT_SOURCE_DIR}/ports/cpu/runtime/ExecutorLibrary.cpp
  PROPERTIES OBJECT_DEPENDS ${executor} COMPILE_DEFINITIONS XVCC_CPU_EXECUTOR="${executor}")
add_dependencies(xvcc_runtime xvcc_cpu_executor)

set(object ${CMAKE_CURRENT_BINARY_DIR}/cudart.o)
add_custom_command(
  OUTPUT ${object}
  COMMAND ${CMAKE_COMMAND} -DTOOLS=${XVCC_LLVM_ROOT}/bin -DVERSION=${PROJECT_VERSION}
          "-DOBJECTS=$<TARGET_OBJECTS:xvcc_runtime>" -P ${CMAKE_CURRENT_SOURCE_DIR}/sharing/Link.cmake
  DEPENDS xvcc_runtime $<TARGET_OBJECTS:xvcc_runtime> sharing/EntryPoints.S sharing/Link.cmake
  VERBATIM)

add_library(xvcc_cudart SHARED ${object})
set_target_properties(xvcc_cudart PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME cudart
                      LIBRARY_OUTPUT_DIRECTORY ${folder})
# Its threads outlive a dlclose.
target_link_options(xvcc_cudart PRIVATE LINKER:-z,nodelete)

# The archive has one member, so that a program and its shared libraries use all of one copy of
# the runtime. Build tools also link libcudadevrt.a, for which xvcc has nothing.
add_custom_command(
  OUTPUT ${folder}/libcudart_static.a ${folder}/libcudadevrt.a
  COMMAND ${CMAKE_AR} rcs ${folder}/libcudart_static.a cudart.o
  COMMAND ${CMAKE_AR} rcs ${folder}/libcudadevrt.a
  DEPENDS xvcc_cudart ${object}
  VERBATIM)
add_custom_target(xvcc_cudart_static ALL DEPENDS ${folder}/libcudart_static.a)

install(TARGETS xvcc_cudart DESTINATION lib/xvcc/runtime)
install(FILES ${folder}/libcudart_static.a ${folder}/libcudadevrt.a DESTINATION lib/xvcc/runtime)
