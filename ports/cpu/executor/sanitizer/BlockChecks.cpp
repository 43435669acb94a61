#include "ports/cpu/executor/sanitizer/BlockChecks.h"

#include "ports/cpu/executor/Worker.h"

namespace xvcc::cpu::sanitizer {

void check(const Check *check, const Place *place, const std::byte *address, size_t size,
           const std::byte *variable) {
  Worker &worker = Worker::running();
  auto &[addresses, types] = worker.checks;
  switch (check->event) {
  case Event::Read:
  case Event::Write:
    if (check->flags & ChecksAddress)
      addresses.verify(*check, place, address, size, variable);
    if (check->flags & ChecksType)
      types.verify(*check, place, address, size);
    return;
  case Event::Order:
    return types.order();
  case Event::StartThread:
    if (worker.block().thread[3] == 0) {
      addresses.startBlock(worker.grid(), worker.block());
      types.startBlock(worker.block(), worker.grid().threadsPerBlock());
    }
    return addresses.startThread();
  case Event::AddLocal:
    types.forget(address, size);
    // One of no bytes only marks where a function's variables begin.
    return addresses.addLocal({address, size, size != 0 ? "local variable" : "", check->name});
  case Event::AddShared:
    return addresses.addShared({address, size, "shared variable", check->name});
  case Event::EndLocals:
    return addresses.endLocals(address);
  }
}

} // namespace xvcc::cpu::sanitizer
