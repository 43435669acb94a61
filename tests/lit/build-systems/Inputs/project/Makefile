NVCC ?= nvcc
COMPILE = $(NVCC) -Iinclude -arch=sm_80 -MD -MF $*.d -c $< -o $@

app: whole.o main.o
	nvcc $^ -o $@

%.o: %.cu
	$(COMPILE)

%.o: %.cpp
	$(COMPILE)

-include *.d
