//===- Versions.cpp - What other versions of TOSA have --------------------===//

#include "Import/Versions.h"

using namespace mlir;
using namespace tosagpu;

static constexpr StringLiteral kOlderOperators[] = {
    "tosa.div", "tosa.fully_connected", "tosa.int_div", "tosa.reduce_prod"};

static constexpr StringLiteral kNewerOperators[] = {
    "tosa.argmin",
    "tosa.assert_equal_shape",
    "tosa.avg_pool2d_adaptive",
    "tosa.conv2d_block_scaled",
    "tosa.matmul_t",
    "tosa.max_pool2d_adaptive",
    "tosa.reshape_block_scaled",
    "tosa.row_gather",
    "tosa.row_gather_block_scaled"};

static constexpr StringLiteral kOlderAttributes[] = {
    "border",     "double_round",
    "input_zp",   "max_fp",
    "max_int",    "min_fp",
    "min_int",    "multiples",
    "multiplier", "new_shape",
    "offset",     "out_shape",
    "output_zp",  "quantization_info",
    "scale",      "shift",
    "size",       "start",
    "value",      "weight_zp"};

void tosagpu::reportOperatorOfOtherVersion(StringRef name, Location loc,
                                           Findings &findings) {
  bool isOlder = llvm::is_contained(kOlderOperators, name);
  if (isOlder || llvm::is_contained(kNewerOperators, name))
    findings.unsupported(loc) << "'" << name << "' belongs to "
                              << (isOlder ? kOlderTosa : kNewerTosa);
}

/// PAD's zero point only stood in for a missing pad_const, which 1.0 requires.
/// Files that were upgraded by script still carry it.
static bool isObsolete(OperationName op, StringRef name) {
  return name == "quantization_info" && op.stripDialect() == "pad";
}

bool tosagpu::isOlderAttribute(OperationName op, StringRef name) {
  return llvm::is_contained(kOlderAttributes, name) && !isObsolete(op, name);
}

bool tosagpu::checkAttributesAreKnown(Operation *op, Findings &findings) {
  unsigned before = findings.size();
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef name = attribute.getName();
    bool isForeign = name.contains('.') && !name.starts_with("tosa.");
    // The rule for CAST reads this one.
    bool isHandled =
        name == "input_unsigned" && op->getName().stripDialect() == "cast";
    if (!isForeign && !isHandled && !isObsolete(op->getName(), name))
      findings.unsupported(op)
          << "has the unknown attribute '" << name << "', which may belong to "
          << (isOlderAttribute(op->getName(), name) ? kOlderTosa : kNewerTosa);
  }
  return findings.size() == before;
}
