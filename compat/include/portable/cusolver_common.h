#error "xvcc lacks cuSOLVER: it is only for builds for NVIDIA alone"
