# xvcc-env has GNU Make read this before any makefile, so that a change of target rebuilds.
# An object's dependency file lists the nvcc that built it. Here every other target's nvcc becomes
# phony, and so always newer. A folder of CMake's keeps the compiler that it was configured with.
ifeq ($(wildcard CMakeFiles),)
.PHONY: $(filter-out $(_XVCC_FOLDER)/bin/nvcc,$(wildcard $(dir $(_XVCC_FOLDER))*/bin/nvcc))
endif

# Makefiles look for themselves at the start of this list.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
