#error "xvcc lacks cuSPARSE: it is only for builds for NVIDIA alone"
