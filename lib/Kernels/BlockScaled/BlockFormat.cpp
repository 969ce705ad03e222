//===- BlockFormat.cpp - Tensors whose blocks share a scale ---------------===//

#include "Kernels/BlockScaled/BlockFormat.h"

using namespace tosagpu;
using enum ElementType;

const char *BlockFormat::whyInvalid() const {
  if (!llvm::is_contained(kElements, element) || (packed && element != F4E2M1))
    return "blocks hold fp4, fp6, fp8 or mxint8, and only fp4 is packed";
  if (block != 16 && block != 32)
    return "a block has 16 or 32 elements";
  if (!isMicroscaled() && !(scale == F8E4M3 && packed))
    return "scales are e8m0, or e4m3 beside packed elements";
  return nullptr;
}

std::vector<BlockFormat> BlockFormat::microscaled() {
  std::vector<BlockFormat> formats;
  formats.reserve(kElements.size());
  for (ElementType element : kElements)
    formats.push_back({element, F8E8M0, 32, /*packed=*/false});
  return formats;
}

const char *BlockScaledGemm::whyInvalid() const {
  if (weights.isMicroscaled()
          ? !llvm::is_contained(BlockFormat::kElements, input)
          : input != F32)
    return "the input is microscaled if the weights are, and otherwise f32";
  return weights.whyInvalid();
}

std::vector<BlockScaledGemm> BlockScaledGemm::variants() {
  std::vector<BlockScaledGemm> gemms;
  for (Activation activation : everyValue<Activation>())
    gemms.push_back({.activation = activation});
  for (const BlockFormat &format : BlockFormat::microscaled())
    gemms.push_back({format.element, format});
  gemms.push_back({F8E4M3, {F4E2M1, F8E8M0, 32, /*packed=*/true}});
  return gemms;
}
