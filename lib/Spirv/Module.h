//===- Module.h - The words of a SPIR-V module ------------------*- C++ -*-===//
//
// Knows the binary form and the order of sections, and nothing about kernels.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_SPIRV_MODULE_H
#define TOSAGPU_SPIRV_MODULE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <map>
#include <set>
#include <vector>

namespace tosagpu::spirv {

using Id = uint32_t;

/// The operands of an instruction: ids, numbers, enumerants and strings.
class Words {
public:
  template <typename... Ts> Words(const Ts &...operands) {
    (add(operands), ...);
  }

  void add(uint32_t word) { words.push_back(word); }
  void add(const Words &more) { llvm::append_range(words, more.words); }
  void add(const char *text) { add(llvm::StringRef(text)); }
  void add(llvm::StringRef text);
  template <typename E>
    requires std::is_enum_v<E>
  void add(E enumerant) {
    add(static_cast<uint32_t>(enumerant));
  }

  llvm::SmallVector<uint32_t, 8> words;
};

/// In the order of the specification's logical layout.
enum class Section : uint8_t {
  Imports,
  Header,
  Annotations,
  Globals,
  Code,
};

class Module {
public:
  Id freshId() { return bound++; }
  void require(spv::Capability capability) { capabilities.insert(capability); }
  void require(llvm::StringRef extension) { extensions.insert(extension); }

  void append(Section section, spv::Op op, const Words &operands);
  /// Appends an instruction that has a type and a result.
  Id define(Section section, spv::Op op, Id type, const Words &operands);
  void decorate(Id target, spv::Decoration decoration, const Words &extra = {});

  /// Types and constants are declared once each.
  Id type(spv::Op op, const Words &operands = {});
  Id constant(spv::Op op, Id type, const Words &operands = {});
  /// A type apart from any equal one, so that it can carry decorations.
  Id distinctType(spv::Op op, const Words &operands);

  std::vector<uint32_t> serialize() const;

private:
  Id bound = 1;
  std::set<spv::Capability> capabilities;
  std::set<llvm::StringRef> extensions;
  std::array<std::vector<uint32_t>, 5> sections;
  std::map<llvm::SmallVector<uint32_t, 8>, Id> interned;
};

} // namespace tosagpu::spirv

#endif // TOSAGPU_SPIRV_MODULE_H
