//===- Target.cpp - What architectures offer ------------------------------===//

#include "Target/Target.h"

#include <algorithm>

using namespace tosagpu;

Capabilities Features::capabilities() const {
  return {.asyncCopies = sm >= kAmpere,
          .tensorMaps = sm >= kHopper,
          .warpgroupMma = sm == kHopper,
          .earlyStart = sm >= kHopper,
          .bf16 = sm >= kAmpere,
          .bf16Arithmetic = sm >= kHopper,
          .floatIntrinsics = sm >= kAmpere,
          .ieeeFunctions = isPtx() || ieeeFunctions};
}

bool Features::knowsFragmentsOf(const MatrixUnit &unit) const {
  return (isPtx() || knownFragments) && isFloat(unit.operand) &&
         std::ranges::count(kPtxMatrixUnits, unit);
}

const char *Features::whyInvalid() const {
  if (sm && ((sm != kAmpere && sm != kHopper) ||
             (subgroupSize && subgroupSize != 32)))
    return "sm must be 80 or 90, with subgroups of 32";
  if (sm && (dotProducts || ieeeFunctions || flushingFma))
    return "only SPIR-V has dot_products, ieee_functions and flushing_fma";
  if (knownFragments && (sm || subgroupSize != 32))
    return "known_fragments takes SPIR-V, and subgroups of 32";
  return halfSubnormals && !half ? "half_subnormals needs half" : nullptr;
}

Target tosagpu::cudaTarget(uint32_t sm) {
  bool isHopper = sm == kHopper;
  return {.name = isHopper ? "sm_90a" : "sm_80",
          .features = {true, true, true, true, 32, sm},
          .matrixUnits = {kPtxMatrixUnits.begin(), kPtxMatrixUnits.end()},
          .maxWorkgroupSize = 1024,
          // The A100 has more than the cards of its family that came later.
          .maxSharedBytes = (isHopper ? 227u : 99u) << 10,
          .maxGrid = {INT32_MAX, 65535, 65535},
          // Only the card's memory limits an allocation.
          .maxAllocationBytes = uint64_t{1} << 40,
          .computeUnits = isHopper ? 132u : 108u};
}
