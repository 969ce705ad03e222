//===- TosaGpu.td - The tosagpu dialect --------------------*- tablegen -*-===//

#ifndef TOSAGPU_DIALECT_TOSAGPU_TD
#define TOSAGPU_DIALECT_TOSAGPU_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TosaGpu_Dialect : Dialect {
  let name = "tosagpu";
  let cppNamespace = "::tosagpu";
  let summary = "Programs of GPU kernel dispatches";
  let description = [{
    A program is a list of dispatches over buffers, with branches and loops
    around some of them. Selection writes it, memory planning adds offsets and
    barriers, and assembly adds the kernels' code. After all three it runs as it
    is.
  }];
  let extraClassDeclaration = [{
    mlir::Attribute parseAttribute(mlir::DialectAsmParser &parser,
                                   mlir::Type type) const override;
    void printAttribute(mlir::Attribute attribute,
                        mlir::DialectAsmPrinter &printer) const override;
  }];
}

def KeyAttr : AttrDef<TosaGpu_Dialect, "Key"> {
  let attrName = "tosagpu.key";
  let summary = "The name of a kernel variant";
  let description = [{
    A family with its fields, as in
    `#tosagpu.cast<from = f32, to = f16, line = 8, workgroup = 128>`.

    The attribute holds text, which is interpreted only until the kernel is
    assembled. A lowered module therefore outlives changes to the families.
  }];
  let parameters = (ins StringRefParameter<>:$text);
}

def Buffer : Type<CPred<"::tosagpu::isBuffer($_self)">,
    "static, dense memref of a stored element type, under 2 GiB",
    "::mlir::MemRefType">;

def Condition : Type<And<[Buffer.predicate, CPred<
    "::tosagpu::specOf($_self).type == ::tosagpu::ElementType::Bool && "
    "::tosagpu::specOf($_self).elements() == 1">]>,
    "buffer of one i1", "::mlir::MemRefType">;

def Count : ConfinedAttr<I64Attr, [IntNonNegative]>;
def SmallCount : ConfinedAttr<I64Attr, [IntNonNegative, IntMaxValue<1048576>]>;

class TosaGpu_Op<string mnemonic, list<Trait> traits = []>
    : Op<TosaGpu_Dialect, mnemonic, traits>;

def AttentionOp : TosaGpu_Op<"attention", [AttrSizedOperandSegments,
    IsolatedFromAbove, Pure]> {
  let summary = "softmax(mask(modify(scale Q K^T))) V, on tensors";
  let description = [{
    It stands among TOSA operations until selection, so that the scores are
    never a tensor. Q is [..., m, k], K [..., n, k], V [..., n, width], and each
    term [..., m, n]. All have one rank, and broadcast as TOSA's operands do,
    which is how heads share their keys. k and the width are at most 256, and
    multiples of 16 bytes.

    Either region may be empty. It takes one score in f32 and one element of
    each of its terms, as tensors of one element, and yields the new score from
    TOSA's elementwise operators. Where `mask` leaves a score of zero as it is,
    it must leave any score so. Where it makes that -65504 or less, it hides the
    key. A row without any weight gives NaN, or zeros with `zero_if_hidden`.
  }];
  let arguments = (ins
    AnyStaticShapeTensor:$query,
    AnyStaticShapeTensor:$keys,
    AnyStaticShapeTensor:$values,
    Variadic<AnyStaticShapeTensor>:$modify_terms,
    Variadic<AnyStaticShapeTensor>:$mask_terms,
    F32Attr:$scale,
    UnitAttr:$zero_if_hidden);
  let results = (outs AnyStaticShapeTensor:$result);
  let regions = (region MaxSizedRegion<1>:$modify, MaxSizedRegion<1>:$mask);
  let assemblyFormat = [{
    $query `,` $keys `,` $values
    (`modify` $modify^ `of` `(` $modify_terms `)`)?
    (`mask` $mask^ `of` `(` $mask_terms `)`)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasRegionVerifier = 1;
}

def ProgramOp : TosaGpu_Op<"program", [
    FunctionOpInterface, IsolatedFromAbove, SingleBlock]> {
  let summary = "A function, lowered to dispatches";
  let description = [{
    `format` is the oldest version of this dialect that gives the program its
    meaning. It is 2 if a dispatch has `offsets`, or an argument or a result is
    empty or has one of the first two marks below, and else 1. `arena_bytes` is
    present once memory has been planned.

    | Mark | On an argument or a result, says |
    |---|---|
    | `tosagpu.f64` | That the graph had f64 there |
    | `tosagpu.continues` | That it is a further piece of the argument before, along that axis |
    | `tosagpu.name` | Its name. On the program itself, which function it is a shape of |
    | `tosagpu.scales`, `tosagpu.zero_points`, `tosagpu.quantized_axis` | How it was quantised |
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    TypeAttrOf<FunctionType>:$function_type,
    Count:$format,
    OptionalAttr<Count>:$arena_bytes,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region SizedRegion<1>:$body);
  let extraClassDeclaration = [{
    /// The newest format that this release reads.
    static constexpr uint64_t kFormat = 2;

    /// The oldest format that can hold it, so that more releases read it.
    uint64_t getNeededFormat();

    llvm::ArrayRef<mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    llvm::ArrayRef<mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
    mlir::Region *getCallableRegion() { return &getBody(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def ReturnOp : TosaGpu_Op<"return", [HasParent<"ProgramOp">, Terminator]> {
  let summary = "Names the buffers that hold a program's results";
  let arguments = (ins Variadic<Buffer>:$buffers);
  let assemblyFormat = "attr-dict ($buffers^ `:` type($buffers))?";
  let hasVerifier = 1;
}

def AllocOp : TosaGpu_Op<"alloc"> {
  let summary = "A buffer in the arena";
  let description = [{
    Its contents are undefined until dispatches have written them. Memory
    planning gives it an offset, in bytes. One inside a loop is undefined again
    in each iteration.
  }];
  let arguments = (ins OptionalAttr<Count>:$offset);
  let results = (outs Res<Buffer, "", [MemAlloc]>:$result);
  let assemblyFormat = "(`at` $offset^)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ConstantOp : TosaGpu_Op<"constant", [Pure,
    TypesMatchWith<"the buffer matches the value", "value", "result",
                   "::tosagpu::bufferTypeOf($_self)">]> {
  let summary = "A read-only buffer with known contents";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs Buffer:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

def VariableOp : TosaGpu_Op<"variable", [HasParent<"ProgramOp">,
    TypesMatchWith<"the buffer matches the value", "value", "result",
                   "::tosagpu::bufferTypeOf($_self)">]> {
  let summary = "A buffer that keeps its contents from run to run";
  let description = [{
    It holds `value` when the program is loaded, and lies outside the arena.
    `name` is that of the TOSA variable. The programs of a module share the
    variables that have the same name.
  }];
  let arguments = (ins StrAttr:$name, ElementsAttr:$value);
  let results = (outs Res<Buffer, "", [MemAlloc]>:$result);
  let assemblyFormat = "$name attr-dict `=` $value";
  let hasVerifier = 1;
}

def DerivedOp : TosaGpu_Op<"derived", [HasParent<"ProgramOp">]> {
  let summary = "A buffer that `tosagpu.setup` fills, and runs only read";
  let results = (outs Res<Buffer, "", [MemAlloc]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def SetupOp : TosaGpu_Op<"setup", [
    HasParent<"ProgramOp">, NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "Dispatches that run once, when the program is loaded";
  let description = [{
    They depend on constants alone, and come before the program's other steps.
  }];
  let regions = (region SizedRegion<1>:$steps);
  let assemblyFormat = "$steps attr-dict";
  let hasVerifier = 1;
}

def ViewOp : TosaGpu_Op<"view", [Pure]> {
  let summary = "The same bytes under another type";
  let arguments = (ins Buffer:$source);
  let results = (outs Buffer:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
}

def JoinOp : TosaGpu_Op<"join", [Pure]> {
  let summary = "Arguments and constants that lie end to end, as one buffer";
  let description = [{
    Nothing is copied. The parts need not be aligned, so they have no other use.
  }];
  let arguments = (ins Variadic<Buffer>:$parts);
  let results = (outs Buffer:$result);
  let assemblyFormat = "$parts attr-dict `:` type($parts) `to` type($result)";
  let hasVerifier = 1;
}

def DispatchOp : TosaGpu_Op<"dispatch", [AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs a kernel on a grid of workgroups";
  let description = [{
    `kernel` is a key, or after assembly the symbol of a `tosagpu.kernel` or a
    `tosagpu.ptx_kernel`. Dispatches may overlap in time unless a
    `tosagpu.barrier` parts them.

    A `partial` dispatch writes a part of its output that no other partial one
    writes. `bytes` and `flops` are the least work that it does, for profiles.
    `loop_iterations` bounds those of one thread, for drivers that cap them.

    `offsets`, as in `{offsets = array<i64: 0, 256>}`, has for each operand the
    bytes that are added to its address. It is absent if all are zero.
  }];
  let arguments = (ins
    AnyAttrOf<[KeyAttr, FlatSymbolRefAttr]>:$kernel,
    Arg<Variadic<Buffer>, "", [MemRead]>:$inputs,
    Arg<Variadic<Buffer>, "", [MemWrite]>:$outputs,
    DenseI32ArrayAttr:$constants,
    ConfinedAttr<DenseI32ArrayAttr, [
      DenseArrayCount<3>, DenseArrayStrictlyPositive<DenseI32ArrayAttr>]>:$grid,
    UnitAttr:$partial,
    DefaultValuedOptionalAttr<Count, "0">:$bytes,
    DefaultValuedOptionalAttr<Count, "0">:$flops,
    DefaultValuedOptionalAttr<Count, "0">:$loop_iterations);
  let assemblyFormat = [{
    $kernel (`ins` `(` $inputs^ `:` type($inputs) `)`)?
    `outs` `(` $outputs `:` type($outputs) `)` (`partial` $partial^)?
    `constants` $constants `grid` $grid attr-dict
  }];
  let extraClassDeclaration = [{
    /// Not among the arguments, since bytecode with a dispatch could no longer
    /// be read if those changed.
    static constexpr llvm::StringLiteral kOffsets = "offsets";

    /// Empty if all are zero.
    llvm::ArrayRef<int64_t> getOffsets();
    void setOffsets(llvm::ArrayRef<int64_t> offsets);
  }];
  let hasVerifier = 1;
}

def BarrierOp : TosaGpu_Op<"barrier"> {
  let summary = "Finishes earlier dispatches before later ones start";
  let assemblyFormat = "attr-dict";
}

class TosaGpu_ControlOp<string mnemonic> : TosaGpu_Op<mnemonic, [
    NoRegionArguments, NoTerminator, SingleBlock]>;

def IfOp : TosaGpu_ControlOp<"if"> {
  let summary = "Runs one of two lists of steps";
  let description = [{
    The host reads the condition once earlier dispatches have finished. Entering
    and leaving a region act as barriers. Regions take and yield nothing: they
    read and write the buffers around them.

    ```mlir
    %result = tosagpu.alloc : memref<4xf32>
    tosagpu.if %condition : memref<i1> {
      tosagpu.dispatch @exp ins(%x : ...) outs(%result : ...) ...
    } else {
      tosagpu.dispatch @log ins(%x : ...) outs(%result : ...) ...
    }
    ```
  }];
  let arguments = (ins Condition:$condition);
  let regions = (region SizedRegion<1>:$then_steps, SizedRegion<1>:$else_steps);
  let assemblyFormat = [{
    $condition `:` type($condition) $then_steps `else` $else_steps attr-dict
  }];
}

def WhileOp : TosaGpu_ControlOp<"while"> {
  let summary = "Repeats a list of steps while a condition holds";
  let description = [{
    Runs `test`, and then `body` and `test` again for as long as the condition
    that ends `test` is true. Values pass between iterations in buffers from
    outside the loop. Entering and leaving a region act as barriers.

    ```mlir
    tosagpu.while {
      %more = tosagpu.alloc : memref<i1>
      tosagpu.dispatch @greater ins(%limit, %count : ...) outs(%more : ...) ...
      tosagpu.condition %more : memref<i1>
    } do {
      ...
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$test, SizedRegion<1>:$body);
  let assemblyFormat = "$test `do` $body attr-dict";
  let hasRegionVerifier = 1;
}

def ConditionOp : TosaGpu_Op<"condition", [HasParent<"WhileOp">, Terminator]> {
  let summary = "Names the buffer that says whether a loop goes on";
  let arguments = (ins Condition:$condition);
  let assemblyFormat = "$condition attr-dict `:` type($condition)";
  let hasVerifier = 1;
}

def KernelOp : TosaGpu_Op<"kernel", [Symbol]> {
  let summary = "An assembled kernel, with what it requires of a device";
  let description = [{
    `checksum` keeps damaged code away from the driver. `matrix_unit` is
    m, n and k, for operands of type `matrix_operand`. The unit attributes
    `dot_products`, `known_fragments`, `ieee_functions` and `flushing_fma` say
    that it needs those features of a target.
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    KeyAttr:$key,
    SmallCount:$reads,
    SmallCount:$writes,
    SmallCount:$constants,
    SmallCount:$local_size,
    DefaultValuedOptionalAttr<SmallCount, "0">:$shared_bytes,
    UnitAttr:$rte,
    UnitAttr:$half,
    UnitAttr:$half_subnormals,
    UnitAttr:$narrow_stores,
    DefaultValuedOptionalAttr<SmallCount, "0">:$subgroup,
    OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<3>]>>:$matrix_unit,
    OptionalAttr<TypeAttr>:$matrix_operand,
    I32ElementsAttr:$spirv,
    I64Attr:$checksum);
  let builders = [OpBuilder<(ins "llvm::StringRef":$name,
                                 "const KernelBinary &":$binary,
                                 "uint32_t":$reads)>];
  let extraClassDeclaration = [{
    KernelBinary getBinary();
  }];
  let assemblyFormat = "$sym_name qualified($key) attr-dict";
  let hasVerifier = 1;
}

// An operation of its own, since bytecode with a `tosagpu.kernel` could no
// longer be read if that gained attributes.
def PtxKernelOp : TosaGpu_Op<"ptx_kernel", [Symbol]> {
  let summary = "A kernel assembled for CUDA, with its constants in its code";
  let description = [{
    The architecture `sm` implies all features and matrix units. The workgroups
    of a `resident` kernel must all run at once, and one that `starts_early`
    waits for earlier dispatches itself. With the unit attribute `elastic`, its
    grid may shrink to fit the card. `tensor_maps` has a dictionary for each
    map, with the fields that lib/Program/ProgramFile.fbs describes.
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    KeyAttr:$key,
    SmallCount:$reads,
    SmallCount:$writes,
    SmallCount:$local_size,
    DefaultValuedOptionalAttr<SmallCount, "0">:$shared_bytes,
    ConfinedAttr<SmallCount, [IntPositive]>:$sm,
    UnitAttr:$resident,
    UnitAttr:$starts_early,
    OptionalAttr<DictArrayAttr>:$tensor_maps,
    StrAttr:$ptx,
    I64Attr:$checksum);
  let builders = [OpBuilder<(ins "llvm::StringRef":$name,
                                 "const KernelBinary &":$binary,
                                 "uint32_t":$reads)>];
  let extraClassDeclaration = [{
    KernelBinary getBinary();
    /// Nothing if an entry of `tensor_maps` is malformed.
    std::optional<std::vector<TensorMap>> getMaps();
  }];
  let assemblyFormat = "$sym_name qualified($key) attr-dict";
  let hasVerifier = 1;
}

#endif // TOSAGPU_DIALECT_TOSAGPU_TD
