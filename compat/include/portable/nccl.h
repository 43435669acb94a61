#error "xvcc lacks NCCL: it is only for builds for NVIDIA alone"
