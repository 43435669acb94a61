# These are compiled into the plugin of flags/frontend, with its precompiled headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xvcc_dialect INTERFACE)
target_sources(xvcc_dialect INTERFACE ${sources})

add_subdirectory(device)
