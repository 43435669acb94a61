#pragma once

#include "ports/nvidia_bits/Symbols.h"

#define XVCC_JOIN(a, b) a##b
#define XVCC_NUMBERED(name, number) XVCC_JOIN(name, number)
#define XVCC_NAMED_INSTRUCTION(function, symbol, Result, parameters, ...)                          \
  Result function parameters __asm__(XVCC_NVIDIA_PREFIX symbol);                                   \
  Result function parameters { return __VA_ARGS__; }

/// Defines what NVIDIA gives for `symbol`: a name from ports/nvidia_bits/Instructions.h, or that of
/// a function of the device library.
#define XVCC_INSTRUCTION(symbol, ...)                                                              \
  XVCC_NAMED_INSTRUCTION(XVCC_NUMBERED(instruction, __COUNTER__), symbol, __VA_ARGS__)
