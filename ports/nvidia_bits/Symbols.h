#pragma once

/// In a port's device library, what NVIDIA does for an instruction, or in place of a function.
#define XVCC_NVIDIA_PREFIX "__xvcc_nvidia."
