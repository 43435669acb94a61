# NVIDIA's libraries can't serve another device, and projects look for them here by themselves.
foreach(folder include lib lib64 lib/stubs lib64/stubs)
  list(APPEND CMAKE_IGNORE_PATH /usr/local/cuda/${folder} /opt/cuda/${folder})
endforeach()
