//===- Memory.cpp - Memory and synchronization in SPIR-V ------------------===//

#include "Spirv/Writer.h"

#include "llvm/Support/ErrorHandling.h"

using namespace tosagpu;
using namespace tosagpu::spirv;
using ir::Opcode;
using spv::Decoration;
using spv::StorageClass;
using enum spv::Op;

static constexpr uint32_t kAddressBytes = 8;

Id Writer::lineType(uint32_t bytes) {
  if (bytes >= 4)
    return wordsType(bytes / 4);
  assert(kernel.features.narrowStores);
  module.require(bytes == 1 ? spv::Capability::StorageBuffer8BitAccess
                            : spv::Capability::StorageBuffer16BitAccess);
  // Without these, even a cast of the address is refused by the validator.
  module.require(bytes == 1 ? spv::Capability::Int8 : spv::Capability::Int16);
  return integerType(bytes * 8);
}

/// The type of a buffer's address, seen as an array of lines.
Id Writer::arrayPointerType(uint32_t lineBytes, std::optional<Decoration> use) {
  Id &pointer = arrayPointerTypes[{lineBytes, use}];
  if (pointer)
    return pointer;
  Id array = module.distinctType(OpTypeRuntimeArray, lineType(lineBytes));
  module.decorate(array, Decoration::ArrayStride, lineBytes);
  Id block = module.distinctType(OpTypeStruct, array);
  module.decorate(block, Decoration::Block);
  module.append(Section::Annotations, OpMemberDecorate,
                {block, 0u, Decoration::Offset, 0u});
  if (use)
    module.append(Section::Annotations, OpMemberDecorate, {block, 0u, *use});
  return pointer = pointerType(StorageClass::PhysicalStorageBuffer, block);
}

void Writer::declareMemory() {
  // An address is two words, so that no 64-bit integers are needed.
  Id address = wordsType(2);
  Words members;
  members.words.assign(kernel.buffers.total(), address);
  Id block = module.distinctType(OpTypeStruct, members);
  module.decorate(block, Decoration::Block);
  Id pushed = variable(StorageClass::PushConstant, block);
  for (uint32_t i = 0; i < kernel.buffers.total(); ++i) {
    module.append(Section::Annotations, OpMemberDecorate,
                  {block, i, Decoration::Offset, i * kAddressBytes});
    Id member = compute(
        OpAccessChain,
        {pointerType(StorageClass::PushConstant, address), pushed, u32(i)});
    buffers.push_back(compute(OpLoad, {address, member}));
  }

  for (const ir::SharedArray &array : kernel.sharedArrays)
    sharedArrays.push_back(
        variable(StorageClass::Workgroup,
                 module.type(OpTypeArray, {wordsType(array.wordsPerLine),
                                           u32(array.lines)})));
}

Id Writer::globalPointer(const ir::Instruction &inst, uint32_t lineBytes) {
  std::optional<Decoration> use;
  if (inst.detail < kernel.buffers.reads)
    use = Decoration::NonWritable;
  else if (llvm::is_contained(kernel.exchanged, inst.detail) &&
           !usesVulkanModel())
    use = Decoration::Coherent;
  auto advance = [&](Id address, Id lines) {
    Id array = compute(OpBitcast, {arrayPointerType(lineBytes, use), address});
    return compute(
        OpAccessChain,
        {pointerType(StorageClass::PhysicalStorageBuffer, lineType(lineBytes)),
         array, u32(0), lines});
  };
  Id line = advance(buffers[inst.detail], operand(inst, 0));
  bool isDisplaced = inst.opcode == Opcode::Load && inst.operands.size() > 1;
  return isDisplaced ? advance(line, operand(inst, 1)) : line;
}

Id Writer::sharedPointer(const ir::Instruction &inst) {
  Id line = wordsType(kernel.sharedArrays[inst.detail].wordsPerLine);
  return compute(OpAccessChain, {pointerType(StorageClass::Workgroup, line),
                                 sharedArrays[inst.detail], operand(inst, 0)});
}

/// In Vulkan's model, barriers order only the accesses that are marked so.
Words Writer::sharedAccess() const {
  return usesVulkanModel() ? Words(spv::MemoryAccessMask::NonPrivatePointer)
                           : Words();
}

/// In Vulkan's model, each access says what `Coherent` says in the older one.
Words Writer::globalAccess(const ir::Instruction &inst, uint32_t lineBytes) {
  using enum spv::MemoryAccessMask;
  if (!usesVulkanModel() || !llvm::is_contained(kernel.exchanged, inst.detail))
    return {Aligned, lineBytes};
  return {Aligned | NonPrivatePointer |
              (inst.opcode == Opcode::Load ? MakePointerVisible
                                           : MakePointerAvailable),
          lineBytes, gridScope()};
}

Id Writer::gridScope() {
  return scope(usesVulkanModel() ? spv::Scope::QueueFamily
                                 : spv::Scope::Device);
}

void Writer::writeBarrier(spv::Scope among, bool exchanges) {
  using enum spv::MemorySemanticsMask;
  spv::MemorySemanticsMask semantics = AcquireRelease | WorkgroupMemory;
  if (exchanges)
    semantics = semantics | UniformMemory;
  if (usesVulkanModel())
    semantics = semantics | MakeAvailable | MakeVisible;
  execute(OpControlBarrier,
          {scope(among), exchanges ? gridScope() : scope(among),
           u32(static_cast<uint32_t>(semantics))});
}

/// The words that a store has after its index, as one line.
Id Writer::gatherWords(const ir::Instruction &inst) {
  uint32_t count = inst.operands.size() - 1;
  if (count == 1)
    return operand(inst, 1);
  return compute(OpCompositeConstruct, {wordsType(count), operands(inst, 1)});
}

void Writer::scatterWords(const ir::Instruction &inst, Id line) {
  for (auto [i, result] : llvm::enumerate(inst.results))
    ids[result] = inst.results.size() == 1
                      ? line
                      : compute(OpCompositeExtract,
                                {wordsType(1), line, static_cast<uint32_t>(i)});
}

void Writer::writeEffect(const ir::Instruction &inst) {
  auto layout = [&] {
    using enum spv::CooperativeMatrixLayout;
    return u32(static_cast<uint32_t>(inst.opcode == Opcode::MatrixLoadTransposed
                                         ? ColumnMajorKHR
                                         : RowMajorKHR));
  };

  switch (inst.opcode) {
  case Opcode::Load: {
    uint32_t bytes = inst.results.size() * 4;
    return scatterWords(
        inst, compute(OpLoad, {lineType(bytes), globalPointer(inst, bytes),
                               globalAccess(inst, bytes)}));
  }
  case Opcode::Store: {
    uint32_t bytes = (inst.operands.size() - 1) * 4;
    return execute(OpStore, {globalPointer(inst, bytes), gatherWords(inst),
                             globalAccess(inst, bytes)});
  }
  case Opcode::StoreByte:
  case Opcode::StoreShort: {
    uint32_t bytes = inst.opcode == Opcode::StoreByte ? 1 : 2;
    Id narrow = compute(OpUConvert, {lineType(bytes), operand(inst, 1)});
    return execute(OpStore, {globalPointer(inst, bytes), narrow,
                             globalAccess(inst, bytes)});
  }
  case Opcode::AtomicAnd:
  case Opcode::AtomicOr:
  case Opcode::AtomicMax:
    compute(inst.opcode == Opcode::AtomicAnd  ? OpAtomicAnd
            : inst.opcode == Opcode::AtomicOr ? OpAtomicOr
                                              : OpAtomicUMax,
            {wordsType(1), globalPointer(inst, 4), gridScope(),
             /*relaxed*/ u32(0), operand(inst, 1)});
    return;
  case Opcode::AtomicAdd:
    ids[inst.results[0]] = compute(
        OpAtomicIAdd, {wordsType(1), globalPointer(inst, 4), gridScope(),
                       /*relaxed*/ u32(0), operand(inst, 1)});
    return;
  case Opcode::LoadShared:
    return scatterWords(inst,
                        compute(OpLoad, {wordsType(inst.results.size()),
                                         sharedPointer(inst), sharedAccess()}));
  case Opcode::StoreShared:
    return execute(OpStore,
                   {sharedPointer(inst), gatherWords(inst), sharedAccess()});
  case Opcode::ShuffleXor:
    module.require(spv::Capability::GroupNonUniformShuffle);
    ids[inst.results[0]] =
        compute(OpGroupNonUniformShuffleXor,
                {typeOf(inst.results[0]), scope(spv::Scope::Subgroup),
                 operand(inst, 0), u32(inst.detail)});
    return;
  case Opcode::MatrixLoad:
  case Opcode::MatrixLoadTransposed:
    ids[inst.results[0]] =
        compute(OpCooperativeMatrixLoadKHR,
                {typeOf(inst.results[0]), sharedPointer(inst), layout(),
                 operand(inst, 1), sharedAccess()});
    return;
  case Opcode::MatrixStore:
    return execute(OpCooperativeMatrixStoreKHR,
                   {sharedPointer(inst), operand(inst, 2), layout(),
                    operand(inst, 1), sharedAccess()});
  case Opcode::SubgroupBarrier:
    return writeBarrier(spv::Scope::Subgroup);
  case Opcode::ExchangeBarrier:
    return writeBarrier(spv::Scope::Workgroup, /*exchanges=*/true);
  case Opcode::Barrier:
    return writeBarrier(spv::Scope::Workgroup);
  default:
    llvm_unreachable("not a memory instruction");
  }
}
