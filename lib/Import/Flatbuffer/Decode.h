//===- Decode.h - Types, constants and attributes of a file -----*- C++ -*-===//
//
// The flatbuffer has been verified, so following it is safe. But any field may
// be absent, and any number may be wrong.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_IMPORT_FLATBUFFER_DECODE_H
#define TOSAGPU_IMPORT_FLATBUFFER_DECODE_H

#include "Import/Flatbuffer/Tosa_generated.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OperationSupport.h"
#include "llvm/Support/Error.h"

namespace tosagpu::fb {

/// An absent string is empty.
inline llvm::StringRef textOf(const flatbuffers::String *string) {
  return string ? llvm::StringRef(string->c_str(), string->size()) : "";
}

/// An absent vector is empty.
template <typename T> auto itemsOf(const flatbuffers::Vector<T> *vector) {
  llvm::SmallVector<typename flatbuffers::Vector<T>::return_type> items;
  for (flatbuffers::uoffset_t i = 0; vector && i < vector->size(); ++i)
    items.push_back(vector->Get(i));
  return items;
}

/// Version 1.0 declares a shape as a Tensor, and 1.1 as a ShapeValue.
llvm::Expected<mlir::Type> decodeType(const Tensor &tensor,
                                      mlir::MLIRContext &context);
llvm::Expected<mlir::Type> decodeType(const ShapeValue &shape,
                                      mlir::MLIRContext &context);

bool hasData(const Tensor &tensor);

/// `file` holds the data that lies outside the flatbuffer.
llvm::Expected<mlir::Attribute> decodeData(const Tensor &tensor,
                                           llvm::StringRef file,
                                           mlir::MLIRContext &context,
                                           bool isZeroPoint = false);
llvm::Expected<mlir::Attribute> decodeData(const ShapeValue &shape,
                                           mlir::MLIRContext &context);

/// Adds the attributes of `op` to `state`, which has its operands already.
llvm::Error decodeAttributes(const Operator &op, mlir::OperationState &state);

} // namespace tosagpu::fb

#endif // TOSAGPU_IMPORT_FLATBUFFER_DECODE_H
