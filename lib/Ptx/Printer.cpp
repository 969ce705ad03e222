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

static std::string spell(Special special) { return nameOf(special).str(); }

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

static const char *mnemonic(ArithmeticOp op, Type type) {
  bool real = type == Type::F32 || type == Type::F16x2;
  using enum ArithmeticOp;
  switch (op) {
  case Add:
    return real ? "add.rn" : "add";
  case Sub:
    return real ? "sub.rn" : "sub";
  case Mul:
    return real ? "mul.rn" : "mul.lo";
  case MulHigh:
    return "mul.hi";
  case MulAdd:
    return real ? "fma.rn" : "mad.lo";
  case MulAddWide:
    return "mad.wide";
  case Div:
    // As on Vulkan, neither this nor Rsqrt pays for subnormals.
    return real ? "div.approx.ftz" : "div";
  case Rem:
    return "rem";
  case Min:
    return "min";
  case Max:
    return "max";
  case MinOrNan:
    return "min.NaN";
  case MaxOrNan:
    return "max.NaN";
  case Exp2:
    return "ex2.approx.ftz";
  case And:
    return "and";
  case Or:
    return "or";
  case Xor:
    return "xor";
  case Not:
    return "not";
  case ShiftLeft:
    return "shl";
  case ShiftRight:
    return "shr";
  case Rsqrt:
    return "rsqrt.approx.ftz";
  case Equal:
    return "setp.eq";
  case NotEqual:
    return real ? "setp.neu" : "setp.ne";
  case Less:
    return "setp.lt";
  case LessEqual:
    return "setp.le";
  case Select:
    return "selp";
  }
  llvm_unreachable("unknown arithmetic");
}

static std::string line(const Arithmetic &inst) {
  return formatv("{0}.{1} {2}, {3};", mnemonic(inst.op, inst.type),
                 nameOf(inst.type), spell(inst.result),
                 spell(llvm::ArrayRef(inst.operands)));
}

static std::string line(const Memory &inst) {
  size_t count = std::max(inst.results.size(), inst.values.size());
  std::string type = (count > 1 ? formatv("v{0}.", count).str() : "") +
                     nameOf(inst.type).str();
  std::string address = spell(inst.address), results = spell(inst.results),
              values = spell(inst.values);
  llvm::StringRef space = nameOf(inst.address.space);
  switch (inst.op) {
  case MemoryOp::Load:
    return formatv("ld.{0}.{1} {2}, {3};", space, type, results, address);
  case MemoryOp::LoadConstant:
    return formatv("ld.{0}.nc.{1} {2}, {3};", space, type, results, address);
  case MemoryOp::Store:
    return formatv("st.{0}.{1} {2}, {3};", space, type, address, values);
  case MemoryOp::AtomicAnd:
    return formatv("red.{0}.and.{1} {2}, {3};", space, type, address, values);
  case MemoryOp::AtomicOr:
    return formatv("red.{0}.or.{1} {2}, {3};", space, type, address, values);
  case MemoryOp::AtomicAdd:
    return formatv("atom.{0}.add.{1} {2}, {3}, {4};", space, type, results,
                   address, values);
  case MemoryOp::LoadAcquire:
    return formatv("ld.acquire.gpu.{0}.{1} {2}, {3};", space, type, results,
                   address);
  case MemoryOp::StoreRelease:
    return formatv("st.release.gpu.{0}.{1} {2}, {3};", space, type, address,
                   values);
  }
  llvm_unreachable("unknown access");
}

static std::string line(const LineCopy &inst) {
  return formatv("cp.async.cg.shared.global {0}, {1}, 16, {2};", spell(inst.to),
                 spell(inst.from), spell(inst.ignored));
}

static std::string line(const BoxCopy &inst) {
  if (inst.op == BoxOp::PrefetchMap)
    return formatv("prefetch.tensormap [{0}];", spell(inst.map));
  std::string copy =
                  formatv("cp.async.bulk.tensor.{0}d", inst.coordinates.size()),
              box = formatv("[{0}, {1}]", spell(inst.map),
                            braced(inst.coordinates));
  if (inst.op == BoxOp::Store)
    return formatv("{0}.global.shared::cta.bulk_group {1}, {2};", copy, box,
                   spell(inst.tile));
  bool gathers = !inst.offsets.empty();
  return formatv("{0}.shared::cluster.global{1}.mbarrier::complete_tx::bytes{2}"
                 " {3}, {4}, {5}{6}{7};",
                 copy, gathers ? ".im2col" : "",
                 inst.receivers ? ".multicast::cluster" : "", spell(inst.tile),
                 box, spell(inst.signal),
                 gathers ? ", " + braced(inst.offsets) : "",
                 inst.receivers ? ", " + spell(*inst.receivers) : "");
}

static std::string line(const Signal &inst) {
  llvm::StringRef space = nameOf(inst.address.space);
  std::string address = spell(inst.address), value = spell(inst.value);
  switch (inst.op) {
  case SignalOp::Initialize:
    return formatv("mbarrier.init.{0}.b64 {1}, {2};", space, address, value);
  case SignalOp::Arrive:
    return formatv("mbarrier.arrive.{0}.b64 _, {1};", space, address);
  case SignalOp::ArriveExpecting:
    return formatv("mbarrier.arrive.expect_tx.{0}.b64 _, {1}, {2};", space,
                   address, value);
  case SignalOp::TryWait:
    return formatv("mbarrier.try_wait.parity.{0}.b64 {1}, {2}, {3};", space,
                   spell(inst.ended), address, value);
  }
  llvm_unreachable("unknown signal");
}

static std::string line(const Control &inst) {
  switch (inst.op) {
  case ControlOp::Branch:
    return "bra " + spell(inst.target) + ";";
  case ControlOp::Return:
    return "ret;";
  case ControlOp::Barrier:
    return "bar.sync 0;";
  case ControlOp::WarpBarrier:
    return "bar.warp.sync -1;";
  case ControlOp::Fence:
    return "fence.acq_rel.gpu;";
  case ControlOp::NoUnroll:
    return ".pragma \"nounroll\";";
  case ControlOp::CopyCommit:
    return "cp.async.commit_group;";
  case ControlOp::CopyWait:
    return formatv("cp.async.wait_group {0};", inst.count);
  case ControlOp::BoxCommit:
    return "cp.async.bulk.commit_group;";
  case ControlOp::BoxWait:
    return formatv("cp.async.bulk.wait_group.read {0};", inst.count);
  case ControlOp::AsyncFence:
    return "fence.proxy.async.shared::cta;";
  case ControlOp::SignalFence:
    return "fence.mbarrier_init.release.cluster;";
  case ControlOp::ClusterArrive:
    return "barrier.cluster.arrive;";
  case ControlOp::ClusterWait:
    return "barrier.cluster.wait;";
  case ControlOp::AwaitGrids:
    return "griddepcontrol.wait;";
  case ControlOp::StartGrids:
    return "griddepcontrol.launch_dependents;";
  case ControlOp::GroupFence:
    return "wgmma.fence.sync.aligned;";
  case ControlOp::GroupCommit:
    return "wgmma.commit_group.sync.aligned;";
  case ControlOp::GroupWait:
    return formatv("wgmma.wait_group.sync.aligned {0};", inst.count);
  case ControlOp::RaiseRegisters:
    return formatv("setmaxnreg.inc.sync.aligned.u32 {0};", inst.count);
  case ControlOp::LowerRegisters:
    return formatv("setmaxnreg.dec.sync.aligned.u32 {0};", inst.count);
  }
  llvm_unreachable("unknown control");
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

static std::string line(const GroupTensorCore &inst) {
  bool integers = inst.lhsType == Type::S8,
       wide = inst.lhsType == Type::F16 || inst.lhsType == Type::BF16;
  // Floats can be negated, and tiles of wide ones transposed.
  std::string options = integers ? "" : ", 1, 1";
  if (wide)
    options += formatv("{0}, {1:d}", inst.lhs.size() == 1 ? ", 0" : "",
                       int{inst.rhsRunsAcross});
  return formatv("wgmma.mma_async.sync.aligned.m64n{0}k{1}.{2}.{3}.{4} {5}, "
                 "{6}, {7}, {8}{9};",
                 inst.sums.size() * 2, wide ? 16 : 32,
                 nameOf(integers ? Type::S32 : Type::F32), nameOf(inst.lhsType),
                 nameOf(inst.rhsType), spell(inst.sums), spell(inst.lhs),
                 spell(inst.rhs), spell(inst.adds), options);
}

static std::string line(const Move &inst) {
  std::string rest = formatv("{0} {1}, {2}", nameOf(inst.type), spell(inst.to),
                             spell(inst.from));
  switch (inst.op) {
  case MoveOp::Copy:
    return "mov." + rest + ";";
  case MoveOp::ToGlobal:
    return "cvta.to.global." + rest + ";";
  case MoveOp::ShuffleXor:
    return formatv("shfl.sync.bfly.{0}, {1}, 31, -1;", rest,
                   spell(inst.number));
  case MoveOp::Broadcast:
    return "shfl.sync.idx." + rest + ", 0, 31, -1;";
  case MoveOp::FromParam:
    return "cvta.param." + rest + ";";
  case MoveOp::ToPeer:
    return formatv("mapa.shared::cluster.{0}, {1};", rest, spell(inst.number));
  case MoveOp::Elect:
    return formatv("elect.sync _|{0}, -1;", spell(inst.to));
  }
  llvm_unreachable("unknown move");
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
       llvm::zip_equal(enumNames(Type()), function.registers))
    if (count)
      os << formatv("  .reg .{0} %{0}_<{1}>;\n", type, count);
  for (const Instruction &inst : function.body) {
    os.indent(std::holds_alternative<Label>(inst.what) ? 0 : 2);
    if (inst.unless)
      os << "@!" << spell(*inst.unless) << " ";
    os << std::visit([](const auto &what) { return line(what); }, inst.what)
       << "\n";
  }
  os << "}\n";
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
