//===- Printer.cpp - PTX as text ------------------------------------------===//

#include "Ptx/Ptx.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using llvm::formatv;

static std::string spell(Register reg) {
  return formatv("%{0}_{1}", nameOf(reg.type), reg.number);
}

static std::string spell(Immediate number) {
  if (number.type == Type::F32)
    return "0f" + llvm::utohexstr(number.bits, /*LowerCase=*/false, 8);
  return std::to_string(number.bits);
}

static std::string spell(Special special) {
  return std::string(nameOf(special));
}

static std::string spell(Symbol symbol) {
  if (symbol.space == Space::Shared)
    return "memory";
  return formatv("param_{0}", symbol.number);
}

static std::string spell(Label label) { return formatv("$L{0}", label.number); }

static std::string braced(const Registers &vector) {
  auto names = llvm::map_range(vector, [](Register reg) { return spell(reg); });
  return "{" + llvm::join(names, ", ") + "}";
}

static std::string spell(const Registers &vector) {
  return vector.size() == 1 ? spell(vector[0]) : braced(vector);
}

static std::string spell(const Operand &operand) {
  return std::visit([](const auto &held) { return spell(held); }, operand);
}

static std::string spell(llvm::ArrayRef<Operand> operands) {
  return llvm::join(
      llvm::map_range(operands,
                      [](const Operand &operand) { return spell(operand); }),
      ", ");
}

static std::string spell(const Address &address) {
  if (!address.offset)
    return "[" + spell(address.base) + "]";
  return formatv("[{0}+{1}]", spell(address.base), address.offset);
}

/// An operation's text need not use every argument.
static std::string format(const auto &op, const auto &...arguments) {
  return formatv(/*Validate=*/false, op.text.str().c_str(), arguments...);
}

static std::string line(const Arithmetic &inst) {
  bool real =
      llvm::is_contained({Type::F32, Type::F16x2, Type::BF16x2}, inst.type);
  return formatv("{0}.{1} {2}, {3};", real ? inst.op.onFloats : inst.op.text,
                 nameOf(inst.type), spell(inst.result),
                 spell(llvm::ArrayRef(inst.operands)));
}

static std::string line(const Memory &inst) {
  size_t count = std::max(inst.results.size(), inst.values.size());
  std::string type = (count > 1 ? formatv("v{0}.", count).str() : "") +
                     std::string(nameOf(inst.type));
  return format(inst.op, nameOf(inst.address.space), type, spell(inst.results),
                spell(inst.address), spell(inst.values));
}

static std::string line(const LineCopy &inst) {
  return formatv("cp.async.cg.shared.global {0}, {1}, 16, {2};", spell(inst.to),
                 spell(inst.from), spell(inst.ignored));
}

static std::string line(const TmaCopy &inst) {
  if (inst.op == TmaOp::PrefetchMap)
    return formatv("prefetch.tensormap [{0}];", spell(inst.map));
  std::string copy =
                  formatv("cp.async.bulk.tensor.{0}d", inst.coordinates.size()),
              tensor = formatv("[{0}, {1}]", spell(inst.map),
                               braced(inst.coordinates));
  if (inst.op == TmaOp::Store)
    return formatv("{0}.global.shared::cta.bulk_group {1}, {2};", copy, tensor,
                   spell(inst.tile));
  bool gathers = !inst.offsets.empty();
  return formatv("{0}.shared::cluster.global{1}.mbarrier::complete_tx::bytes{2}"
                 " {3}, {4}, {5}{6}{7};",
                 copy, gathers ? ".im2col" : "",
                 inst.receivers ? ".multicast::cluster" : "", spell(inst.tile),
                 tensor, spell(inst.mbarrier),
                 gathers ? ", " + braced(inst.offsets) : "",
                 inst.receivers ? ", " + spell(*inst.receivers) : "");
}

static std::string line(const MBarrier &inst) {
  return "mbarrier." +
         format(inst.op, nameOf(inst.address.space), spell(inst.address),
                spell(inst.value), spell(inst.ended)) +
         ";";
}

static std::string line(const Control &inst) {
  return format(inst.op, spell(inst.target), inst.count);
}

static std::string line(const TensorCore &inst) {
  if (inst.op != TensorCoreOp::MulAdd)
    return formatv("ldmatrix.sync.aligned.m8n8.x4{0}.shared.b16 {1}, {2};",
                   inst.op == TensorCoreOp::LoadMatrices ? "" : ".trans",
                   spell(inst.results), spell(inst.address));
  bool bytes = inst.factor == Type::S8;
  return formatv(
      "mma.sync.aligned.m16n8k{0}.row.col.{1}.{2}.{2}.{1} {3}, {4}, {5}, {6};",
      bytes ? 32 : 16, nameOf(bytes ? Type::S32 : Type::F32),
      nameOf(inst.factor), spell(inst.results), spell(inst.lhs),
      spell(inst.rhs), spell(inst.addend));
}

static std::string line(const Wgmma &inst) {
  bool integers = inst.lhsType == Type::S8,
       wide = inst.lhsType == Type::F16 || inst.lhsType == Type::BF16;
  // Floats can be negated, and tiles of wide ones transposed.
  std::string options = integers ? "" : ", 1, 1";
  if (wide)
    options += formatv("{0}, {1:d}", inst.lhs.size() == 1 ? ", 0" : "",
                       int{inst.rhsRunsAcross});
  return formatv("wgmma.mma_async.sync.aligned.m64n{0}k{1}.{2}.{3}.{4} {5}, "
                 "{6}, {7}, {8}{9};",
                 inst.acc.size() * 2, wide ? 16 : 32,
                 nameOf(integers ? Type::S32 : Type::F32), nameOf(inst.lhsType),
                 nameOf(inst.rhsType), spell(inst.acc), spell(inst.lhs),
                 spell(inst.rhs), spell(inst.adds), options);
}

static std::string line(const Move &inst) {
  return format(inst.op, nameOf(inst.type), spell(inst.to), spell(inst.from),
                spell(inst.number));
}

static std::string line(const Convert &inst) {
  return formatv("cvt{0}.{1}.{2} {3}, {4};", nameOf(inst.rounding),
                 nameOf(inst.to), nameOf(inst.from), spell(inst.result),
                 spell(llvm::ArrayRef(inst.operands)));
}

static std::string line(Label label) { return spell(label) + ":"; }

/// Escaped, so that no text can end the comment.
static std::string line(const Comment &comment) {
  std::string text = "// ";
  llvm::raw_string_ostream(text).write_escaped(comment.text);
  return text;
}

static void printFunction(llvm::raw_ostream &os, const Function &function) {
  os << "\n.visible .entry " << function.name << "(";
  llvm::ListSeparator comma;
  for (uint32_t i = 0; i < function.parameters; ++i)
    os << comma << ".param .u64 " << spell(Symbol{Space::Param, i});
  for (uint32_t i = 0; i < function.maps.size(); ++i)
    os << comma << ".param .align 64 .b8 "
       << spell(Symbol{Space::Param, function.parameters + i}) << "[128]";
  os << ")\n.reqntid " << function.threads << "\n";
  if (function.registersPerThread)
    os << ".maxnreg " << function.registersPerThread << "\n";
  if (function.cluster > 1)
    os << ".explicitcluster\n.reqnctapercluster " << function.cluster << "\n";
  os << "{\n";
  for (auto [type, count] :
       llvm::zip_equal(everyValue<Type>(), function.registers))
    if (count)
      os << formatv("  .reg .{0} %{0}_<{1}>;\n", nameOf(type), count);
  for (const Instruction &inst : function.body) {
    os.indent(std::holds_alternative<Label>(inst.what) ? 0 : 2);
    if (inst.unless)
      os << "@!" << spell(*inst.unless) << " ";
    os << std::visit([](const auto &what) { return line(what); }, inst.what)
       << "\n";
  }
  os << "}\n";
}

Level Instruction::level() const {
  auto levelOf = llvm::makeVisitor(
      [](const LineCopy &) { return Level{80, 75}; },
      [](const TmaCopy &copy) { return copy.receivers ? kSm90a : kSm90; },
      [](const TensorCore &inst) {
        return inst.op == TensorCoreOp::MulAdd ? kSm80 : Level{75, 65};
      },
      [](const Wgmma &) { return kSm90a; },
      [](const Convert &inst) {
        return inst.to == Type::F16x2 || inst.to == Type::BF16x2 ? kSm80 : kAny;
      },
      [](const Arithmetic &inst) {
        return inst.type == Type::BF16x2 ? kSm90 : inst.op.level;
      },
      [](const Label &) { return kAny; }, [](const Comment &) { return kAny; },
      [](const auto &inst) { return inst.op.level; });
  return std::visit(levelOf, what);
}

std::string ptx::print(llvm::ArrayRef<Function> functions) {
  Level level;
  for (const Function &function : functions)
    for (const Instruction &inst : function.body)
      level.raiseTo(inst.level());

  std::string text;
  llvm::raw_string_ostream os(text);
  os << formatv(".version {0}.{1}\n.target sm_{2}{3}\n.address_size 64\n",
                level.version / 10, level.version % 10, level.architecture,
                level.specific ? "a" : "");
  os << "\n.extern .shared .align 1024 .b8 " << spell(Symbol{Space::Shared, 0})
     << "[];\n";
  for (const Function &function : functions)
    printFunction(os, function);
  return text;
}
