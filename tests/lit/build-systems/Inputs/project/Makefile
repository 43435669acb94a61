NVCC ?= nvcc
TOP := $(dir $(firstword $(MAKEFILE_LIST)))
COMPILE = $(NVCC) -I$(TOP)include -arch=sm_80 -MMD -MF $*.d -c $< -o $@

app: whole.o main.o
	nvcc $^ -o $@

%.o: %.cu
	$(COMPILE)

%.o: %.cpp
	$(COMPILE)

-include *.d
