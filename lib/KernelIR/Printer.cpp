//===- Printer.cpp - The kernel IR as text --------------------------------===//

#include "KernelIR/IR.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <charconv>

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;
using llvm::formatv;

static std::string formatLiteral(Type type, uint32_t bits) {
  if (type == Type::Bool)
    return bits ? "true" : "false";
  if (type == Type::I32)
    return std::to_string(static_cast<int32_t>(bits));
  // Large unsigned numbers are mostly masks and bit patterns.
  if (type != Type::F32)
    return bits < 0xFFFF ? std::to_string(bits) : "0x" + llvm::utohexstr(bits);
  char digits[32];
  std::string text(
      digits,
      std::to_chars(digits, std::end(digits), std::bit_cast<float>(bits)).ptr);
  return llvm::isDigit(text.back()) &&
                 text.find_first_of(".e") == std::string::npos
             ? text + ".0"
             : text;
}

/// What the `detail` of an instruction means, or nothing where it has none.
static std::string formatDetail(const Instruction &inst) {
  using enum Opcode;
  std::string number = std::to_string(inst.detail);
  auto isAnyOf = [&](std::initializer_list<Opcode> opcodes) {
    return llvm::is_contained(opcodes, inst.opcode);
  };
  if (isAnyOf({Load, Store, StoreByte, StoreShort, AtomicAnd, AtomicOr,
               AtomicMax, AtomicAdd, CopyAsync, SemaphoreWait,
               SemaphoreRelease}))
    return "buffer" + number;
  if (isAnyOf({LoadShared, StoreShared, MatrixLoad, MatrixLoadTransposed,
               MatrixStore, MBarrierInit, MBarrierArrive, MBarrierExpect,
               MBarrierWait}))
    return "shared" + number;
  if (isAnyOf({DeclareTensorMap, TmaLoad, TmaStore}))
    return "map" + number;
  if (isAnyOf({WgmmaSet, WgmmaMulAdd, WgmmaRead}))
    return "accumulators" + number;
  if (isAnyOf({CopyWait, TmaStoreWait, WgmmaWait}))
    return "pending=" + number;
  if (isAnyOf({Min, Max}) && inst.detail)
    return "propagate_nan";
  if (isAnyOf({PackHalves, AddHalves, SubHalves, MulHalves}) && inst.detail)
    return "bf16";
  if (inst.detail || isAnyOf({Constant, UnpackHalf, MatrixPart, ShuffleXor}))
    return "#" + number;
  return "";
}

namespace {

class Printer {
public:
  Printer(llvm::raw_ostream &os, const Kernel &kernel)
      : os(os), kernel(kernel) {}

  void print(const Region &region, unsigned indent) {
    for (const Instruction &inst : region.instructions)
      if (inst.opcode == Opcode::Literal)
        names[inst.results[0]] =
            formatLiteral(kernel.types[inst.results[0]], inst.detail);
      else
        print(inst, indent);
    if (!region.yields.empty())
      os.indent(indent) << "yield " << list(region.yields) << "\n";
  }

private:
  void print(const Instruction &inst, unsigned indent) {
    ArrayRef<ValueId> operands = inst.operands, arguments = inst.body.arguments;
    os.indent(indent) << list(inst.results)
                      << (inst.results.empty() ? "" : " = ")
                      << nameOf(inst.opcode);
    if (inst.opcode == Opcode::For) {
      os << " " << list(arguments[0]) << " < " << list(operands[0]);
      for (auto [carried, initial] :
           llvm::drop_begin(llvm::zip_equal(arguments, operands)))
        os << ", " << list(carried) << " = " << list(initial);
      os << std::array{"", " unroll", " no_unroll"}[inst.detail];
    } else {
      std::string detail = formatDetail(inst);
      std::string inputs =
          list(inst.opcode == Opcode::If ? operands[0] : operands);
      llvm::ListSeparator comma(",");
      for (const std::string &part : {detail, inputs})
        if (!part.empty())
          os << comma << " " << part;
    }
    printTypes(inst.results);
    if (inst.opcode == Opcode::For || inst.opcode == Opcode::If) {
      os << " {\n";
      print(inst.body, indent + 2);
      os.indent(indent) << "}";
      if (inst.opcode == Opcode::If && !inst.results.empty())
        os << " else " << list(operands.drop_front());
    }
    os << "\n";
  }

  /// Prints one type for all `values` if they agree, and otherwise each one's.
  void printTypes(ArrayRef<ValueId> values) {
    auto types = llvm::map_range(
        values, [&](ValueId value) { return nameOf(kernel.types[value]); });
    if (!values.empty())
      os << " : "
         << (llvm::all_equal(types) ? std::string(*types.begin())
                                    : llvm::join(types, ", "));
  }

  /// Numbers each value where it first appears.
  std::string list(ArrayRef<ValueId> values) {
    std::string text;
    for (ValueId value : values) {
      std::string &name = names[value];
      if (name.empty())
        name = "%" + std::to_string(nextNumber++);
      text += (text.empty() ? "" : ", ") + name;
    }
    return text;
  }

  llvm::raw_ostream &os;
  const Kernel &kernel;
  llvm::DenseMap<ValueId, std::string> names;
  unsigned nextNumber = 0;
};

} // namespace

void ir::print(llvm::raw_ostream &os, const Kernel &kernel,
               llvm::StringRef key) {
  os << "kernel " << key << "\nworkgroup: " << kernel.localSize << " threads\n";
  if (kernel.cluster > 1)
    os << "cluster: " << kernel.cluster << " workgroups\n";
  if (kernel.registers)
    os << "registers: " << kernel.registers << "\n";
  for (uint32_t i = 0; i < kernel.buffers.total(); ++i)
    os << formatv("buffer{0}: {1}\n", i,
                  llvm::is_contained(kernel.exchanged, i) ? "read, write"
                  : i < kernel.buffers.reads              ? "read"
                                                          : "write");
  for (auto [i, array] : llvm::enumerate(kernel.sharedArrays))
    os << formatv("shared{0}: {1} x {2} bytes\n", i, array.lines,
                  4 * array.wordsPerLine);
  if (const std::optional<MatrixUnit> &unit = kernel.matrixUnit)
    os << formatv("matrix_unit: m{0}n{1}k{2} {3}\n", unit->m, unit->n, unit->k,
                  nameOf(unit->operand));
  for (auto [i, map] : llvm::enumerate(kernel.maps))
    os << formatv("map{0}: buffer{1}, {2}, box {3:$[x]}, {4}-byte elements\n",
                  i, map.buffer, map.gathers ? "im2col" : "tiled",
                  llvm::make_range(map.box.begin(), map.box.end()),
                  map.elementBytes);
  for (auto [i, shape] : llvm::enumerate(kernel.wgmmaShapes))
    os << formatv("accumulators{0}: m64n{1} {2} x {3}\n", i, shape.columns,
                  nameOf(shape.lhs), nameOf(shape.rhs));
  os << "\n";
  Printer(os, kernel).print(kernel.body, 0);
}
