//===- Executable.h - A Program as recorded commands ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_EXECUTABLE_H
#define TOSAGPU_RUNTIME_VULKAN_EXECUTABLE_H

#include "Runtime/Device.h"
#include "Runtime/Vulkan/Pipelines.h"

namespace tosagpu::vulkan {

/// Allocates, uploads the constants, and records each submission.
llvm::Expected<std::unique_ptr<Executable>>
createExecutable(Context &context, const Program &program, const Target &target,
                 Pipelines pipelines, const DeviceOptions &options);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_EXECUTABLE_H
