//===- NamedTargets.cpp - Targets that need no description ----------------===//
//
// The figures are what Mesa 26.1's drivers report, and for Intel what its
// source says. Vulkan does not report registers, so those are the
// architectures' own.
//
//===----------------------------------------------------------------------===//

#include "Target/Target.h"

#include <algorithm>

using namespace tosagpu;

/// What all of these families have.
static Target mesaTarget(const char *name, uint32_t subgroupSize,
                         bool halfSubnormals) {
  return {.name = name,
          .features = {.roundToEven = true,
                       .half = true,
                       .halfSubnormals = halfSubnormals,
                       .narrowStores = true,
                       .subgroupSize = subgroupSize,
                       .dotProducts = true},
          .maxWorkgroupSize = 1024,
          .maxSharedBytes = 32 << 10,
          .maxAllocationBytes = UINT32_MAX - 3};
}

/// A Radeon RX 6800.
static Target rdna2() {
  Target target = mesaTarget("rdna2", 32, /*halfSubnormals=*/true);
  target.maxSharedBytes = 64 << 10;
  target.computeUnits = 60;
  target.maxRegisters = 256;
  target.packedHalves = true;
  return target;
}

/// A Radeon RX 7900 XTX.
static Target rdna3() {
  Target target = rdna2();
  target.name = "rdna3";
  target.matrixUnits = {{ElementType::F16, 16, 16, 16},
                        {ElementType::I8, 16, 16, 16}};
  target.computeUnits = 96;
  return target;
}

/// Xe-LP with 96 execution units, in six subslices. A subgroup has 4 KiB of
/// registers whatever its size, so one of 32 would leave a thread 32.
static Target intelXe() {
  Target target = mesaTarget("intel-xe", 16, /*halfSubnormals=*/true);
  target.maxSharedBytes = 64 << 10;
  target.computeUnits = 6;
  target.maxRegisters = 64;
  target.memory = MemoryKind::Integrated;
  return target;
}

static Target adreno740() {
  Target target = mesaTarget("adreno-740", 64, /*halfSubnormals=*/false);
  target.computeUnits = 6;
  // Of 192. Its compiler fills the rest with loads that it starts early.
  target.maxRegisters = 128;
  target.memory = MemoryKind::Integrated;
  target.mixedDotsOnly = true;
  return target;
}

static Target maliG610() {
  Target target = mesaTarget("mali-g610", 16, /*halfSubnormals=*/false);
  target.computeUnits = 4;
  target.packedHalves = true;
  target.maxRegisters = 64;
  target.memory = MemoryKind::Integrated;
  return target;
}

const std::vector<Target> &tosagpu::namedTargets() {
  static const std::vector<Target> targets{
      Target(), cudaTarget(kAmpere), cudaTarget(kHopper), rdna2(),
      rdna3(),  intelXe(),           adreno740(),         maliG610()};
  return targets;
}

const Target *tosagpu::findNamedTarget(std::string_view name) {
  auto found = std::ranges::find(namedTargets(), name, &Target::name);
  return found == namedTargets().end() ? nullptr : &*found;
}
