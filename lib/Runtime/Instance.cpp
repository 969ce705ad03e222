//===- Instance.cpp - A module's variables, and runs on them --------------===//

#include "Runtime/Instance.h"

#include "Base/Fault.h"

using namespace tosagpu;

Instance::Instance(Module &module) : module(module) { catchUp(); }

/// Follows what the module has gained since the last call.
void Instance::catchUp() {
  const ModulePlan &plan = module.plan();
  while (blocks.size() < plan.state.blockBytes.size())
    blocks.push_back(
        module.device.allocateBlock(plan.state.blockBytes[blocks.size()]));
  if (initialized < plan.variables.size()) {
    for (const auto &[port, place, initial] :
         std::span(plan.variables).subspan(initialized))
      module.device.writeRepeated(memoryAt(place, port.spec.bytes()), *initial);
    module.device.backend->flush();
    initialized = plan.variables.size();
  }
  if (arenaBytes != plan.arenaBytes)
    runners.clear();
  arenaBytes = plan.arenaBytes;
  runners.resize(module.functions().size());
}

Runner &Instance::runner(const Function &function) {
  catchUp();
  std::unique_ptr<Runner> &runner = runners[function.index];
  if (!runner)
    runner = std::make_unique<Runner>(*this, function);
  return *runner;
}

DeviceBuffer Instance::variable(const std::string &name) {
  const ModulePlan &plan = module.plan();
  auto found = plan.variableNames.find(name);
  if (found == plan.variableNames.end())
    throw badInput("there is no variable '{}'", name);
  catchUp();
  const Variable &variable = plan.variables[found->second];
  return memoryAt(variable.place, variable.port.spec.bytes());
}

void Instance::reset() {
  initialized = 0;
  catchUp();
}

DeviceBuffer Instance::memoryOf(const Function &function,
                                uint32_t buffer) const {
  const Home &home = function.homes[buffer];
  if (home.kind == Home::Kind::Instance)
    return memoryAt(home.place, function.program.buffers[buffer].bytes);
  return module.memoryOf(function, buffer);
}
