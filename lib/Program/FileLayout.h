//===- FileLayout.h - What the .tgp reader and writer share -----*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_FILELAYOUT_H
#define TOSAGPU_PROGRAM_FILELAYOUT_H

#include "Program/Program.h"

namespace tosagpu::tgp {

/// Any transfer that takes the file for text changes these bytes.
constexpr std::string_view kMagic = "\x89TGP\r\n\x1A\n";
/// The newest format version that this release reads.
constexpr uint32_t kVersion = 5;
/// The first with several programs, and with weights that are stored once for
/// several buffers, or in other files.
constexpr uint32_t kModuleVersion = 4;
/// The first with programs for several targets.
constexpr uint32_t kAlternativesVersion = 5;
/// The oldest format version that can hold `program` alone, so that more
/// releases read it.
inline uint32_t versionFor(const Program &program) {
  if (program.alternative)
    return kAlternativesVersion;
  auto hasOffsets = [](const Dispatch &dispatch) {
    return !dispatch.offsets.empty();
  };
  auto isBeyondTosa = [](const Port &port) {
    return port.spec.shape.size() > kMaxRank || port.spec.bytes() == 0 ||
           port.spec.bytes() > kMaxTensorBytes;
  };
  if (std::ranges::any_of(program.dispatches, hasOffsets) ||
      std::ranges::any_of(program.arguments, isBeyondTosa) ||
      std::ranges::any_of(program.results, isBeyondTosa))
    return 3;
  return program.hasPtx() ? 2 : 1;
}
/// The alignment of the data section, and of each span in it.
constexpr uint64_t kAlignment = 256;
constexpr std::string_view kSpirv = "spirv", kPtx = "ptx";

/// Follows the magic number.
struct Header {
  uint32_t version, descriptionBytes;
  uint64_t fileBytes, descriptionChecksum;
};
constexpr uint64_t kDescriptionStart = kMagic.size() + sizeof(Header);

/// The kinds of buffer, indexed by their numbers in the file.
inline constexpr std::array kBufferKinds{
    Buffer::Kind::Argument, Buffer::Kind::Constant, Buffer::Kind::Arena,
    Buffer::Kind::Variable, Buffer::Kind::Derived,  Buffer::Kind::Joined};

/// Calls `visit` with the name of each feature and a reference to it.
template <typename Visit> void forEachFeature(Features &features, Visit visit) {
  // This stops compiling when a feature is added, since files must name it.
  auto &[roundToEven, half, halfSubnormals, narrowStores, subgroupSize, sm,
         dotProducts, knownFragments, ieeeFunctions, flushingFma] = features;
  visit("round_to_even", roundToEven);
  visit("half", half);
  visit("half_subnormals", halfSubnormals);
  visit("narrow_stores", narrowStores);
  visit("subgroup_size", subgroupSize);
  visit("sm", sm);
  visit("dot_products", dotProducts);
  visit("known_fragments", knownFragments);
  visit("ieee_functions", ieeeFunctions);
  visit("flushing_fma", flushingFma);
}

} // namespace tosagpu::tgp

#endif // TOSAGPU_PROGRAM_FILELAYOUT_H
