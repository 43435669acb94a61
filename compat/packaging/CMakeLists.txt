include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/xvcc)
configure_file(xvcc-config.cmake ${package}/xvcc-config.cmake COPYONLY)
write_basic_package_version_file(${package}/xvcc-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY ${package} DESTINATION lib/cmake)

install(FILES xvcc.1 DESTINATION share/man/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/examples
        DESTINATION share/doc/xvcc)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The xvcc project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Drop-in nvcc that compiles CUDA for NVIDIA, AMD and the CPU")
set(CPACK_PACKAGE_DESCRIPTION "xvcc takes nvcc's command line and keeps its floating-point meaning.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, clang-tools-22, libclang-rt-22-dev, lld-22, cmake, g++, libtbb12, python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libopenblas0)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/postinst
                                       ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
include(CPack)
