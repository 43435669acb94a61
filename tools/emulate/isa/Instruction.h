// A decoded instruction.
#pragma once

#include "tools/emulate/machine/Card.h"
#include "tools/emulate/machine/Wave.h"

#include <memory>
#include <string>

namespace xvcc::emulate {

struct Instruction {
  enum class Kind : uint8_t { Work, Wait, Scratch };

  virtual ~Instruction() = default;
  virtual void execute(Wave &wave) const = 0;

  Kind kind = Kind::Work;
  uint8_t size = 0;
  // How many registers the wave must have.
  uint16_t vectorCount = 0;
  uint16_t accumulatorCount = 0;
  std::string text;
};

using Decoded = std::unique_ptr<Instruction>;

template <typename Action>
Decoded makeInstruction(Action action, Instruction::Kind kind = Instruction::Kind::Work) {
  struct Closure final : Instruction {
    explicit Closure(Action action) : action(std::move(action)) {}
    void execute(Wave &wave) const override { action(wave); }
    Action action;
  };
  Decoded instruction(new Closure(std::move(action)));
  instruction->kind = kind;
  return instruction;
}

// Decodes the first instruction of `bytes`. Throws a Fault if it, or a modifier of it, is unknown.
Decoded decode(Card card, unsigned lanes, std::span<const std::byte> bytes);

} // namespace xvcc::emulate
