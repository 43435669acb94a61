file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${XVCC_LIB_DIR}/include SYMBOLIC)

# In this folder functions.def is a link, so an installation gets the file itself.
install(DIRECTORY common portable toolkit DESTINATION lib/xvcc/include
        PATTERN functions.def EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/mathlib/functions.def
        DESTINATION lib/xvcc/include/common/xvcc/cuda)
install(FILES common.flags portable.flags toolkit.flags DESTINATION lib/xvcc/include)
