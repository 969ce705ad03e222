//===- Translator.h - From operations to an expression ----------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_TRANSLATOR_H
#define TOSAGPU_TRANSFORMS_TRANSLATOR_H

#include "Transforms/Selector.h"

namespace tosagpu {

/// The members of `group`. `source` is what the kernel itself computes, if
/// anything.
FusionBuilder translate(Selector &s, const Group &group,
                        mlir::Value source = {});

/// How a kernel that reads each element of `value` once should get them: by
/// doing the elementwise work that only it needs, or else by loading them.
Fusion translateOperand(Selector &s, mlir::Value value);
/// The second of those.
/// A load that `isRepeated` by each workgroup gathers only a few elements.
Fusion translateLoad(Selector &s, mlir::Value value, bool isRepeated = false);

uint32_t addNumber(FusionBuilder &builder, mlir::Attribute value,
                   ElementType type);
/// Appends the elementwise `op`. `stepFor` gives each operand as a type of its
/// own size.
uint32_t addOperator(
    FusionBuilder &builder, mlir::Operation *op,
    llvm::function_ref<uint32_t(mlir::OpOperand &, ElementType)> stepFor);

/// Translates through views, which a group stops at. It does so by following
/// each element of the result back to where it comes from.
class Tracer {
public:
  Tracer(Selector &s, FusionBuilder &builder) : s(s), builder(builder) {}
  virtual ~Tracer() = default;

  /// The step that gives `value`, where `path` leads from it to the result.
  uint32_t trace(mlir::Value value, const Path &path = {});
  /// Whether some layout could not be followed, which leaves garbage.
  bool failed = false;

protected:
  /// Whether the expression does the work of `op`.
  virtual bool includes(mlir::Operation *op) const = 0;
  /// The step for `value`, if the kernel itself supplies it.
  virtual std::optional<uint32_t> source(mlir::Value value,
                                         const Path &path) = 0;
  /// Reorders the layout of a load as the kernel addresses the result.
  virtual std::optional<Layout> reorder(const Layout &layout) const {
    return layout;
  }

  uint32_t fail(ElementType type);

  Selector &s;
  FusionBuilder &builder;

private:
  uint32_t load(mlir::Value value, const Path &path);

  /// A value has a step for each way in which the result reads it.
  llvm::DenseMap<mlir::Value, llvm::SmallVector<std::pair<Layout, uint32_t>, 1>>
      steps;
};

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_TRANSLATOR_H
