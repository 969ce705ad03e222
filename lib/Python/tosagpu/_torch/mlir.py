"""Writes a program in MLIR's torch dialect, and has torch-mlir convert that to TOSA.

Only the conversion itself runs. torch-mlir's whole pipeline would also fold, which
loses NaNs and turns named weights into nameless ones.
"""

import contextlib
import functools
import struct
from typing import Any

from torch_mlir import ir
from torch_mlir.dialects.torch import register_dialect
from torch_mlir.passmanager import PassManager

from .._errors import UnsupportedError
from .decompositions.primitives import CARRIERS, ELEMENTS, Shape, extents, tensor_type
from .graph import Depends, Node, Place, Program
from .lowering import Lowering, is_final


@functools.lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    return '"{}"'.format(
        "".join(
            chr(byte)
            if 32 <= byte < 127 and chr(byte) not in '"\\'
            else f"\\{byte:02X}"
            for byte in text.encode(errors="backslashreplace")
        )
    )


def stored_type(node: Node) -> str:
    """That of an argument, a weight or a result."""
    if node.type.dtype not in ELEMENTS or node.type.is_complex():
        name = getattr(node.op, "name", "")
        what = f"the weight {name}" if node.depends == Depends.WEIGHT and name else ""
        raise UnsupportedError(
            f"cannot compile {what or 'an argument or a result'} of {node.type.dtype}"
        )
    return tensor_type(node.type.shape, node.type.dtype)


def carried_type(node: Node) -> str:
    dtype = node.type.dtype
    return tensor_type(node.type.shape, CARRIERS.get(dtype, dtype))


def torch_type(node: Node) -> str:
    element = ELEMENTS[CARRIERS.get(node.type.dtype, node.type.dtype)]
    sign = "s" if element[0] == "i" and element != "i1" else ""
    return f"!torch.vtensor<{list(node.type.shape)},{sign}{element}>"


def resource(node: Node) -> str:
    return f"dense_resource<{quoted(node.op.name)}> : {stored_type(node)}"


class Function:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.values: dict[Node, str] = {}
        self.location = "loc(unknown)"

    def locate(self, place: Place) -> None:
        self.location = "loc(unknown)"
        if place.line:
            self.location = f"loc({quoted(place.file)}:{place.line}:{place.column})"

    def add(self, text: str) -> str:
        self.lines.append(f"%{len(self.lines)} = {text} {self.location}")
        return f"%{len(self.lines) - 1}"

    def generic(
        self,
        name: str,
        operands: list[tuple[str, str]],
        type: str,
        properties: str = "",
    ) -> str:
        values, types = (", ".join(x[i] for x in operands) for i in (0, 1))
        properties = properties and f"<{{{properties}}}>"
        return self.add(f'"{name}"({values}) {properties} : ({types}) -> {type}')

    def cast(self, value: str, old: str, new: str) -> str:
        return value if old == new else self.generic("tosa.cast", [(value, old)], new)

    def torch_operand(self, value: Any) -> tuple[str, str]:
        if isinstance(value, Node):
            type = torch_type(value)
            operand = self.values[value], carried_type(value)
            return self.generic("torch_c.from_builtin_tensor", [operand], type), type
        if isinstance(value, list | tuple):
            element = "vtensor" if value and isinstance(value[0], Node) else "int"
            type = f"!torch.list<{element}>"
            items = [*map(self.torch_operand, value)]
            return self.generic("torch.prim.ListConstruct", items, type), type
        if value is None:
            return self.add("torch.constant.none"), "!torch.none"
        kind, text = value.__class__.__name__, str(value).lower()
        if kind == "float":
            text = "0x" + struct.pack(">d", value).hex()
        return self.add(f"torch.constant.{kind} {text}"), f"!torch.{kind}"

    def tosa_operand(self, value: Node | Shape) -> tuple[str, str]:
        if isinstance(value, Node):
            return self.values[value], carried_type(value)
        type = f"!tosa.shape<{len(value.extents)}>"
        values = f"values = {extents(value.extents)}"
        return self.generic("tosa.const_shape", [], type, values), type

    def operation(self, node: Node) -> str:
        type = carried_type(node)
        if not node.op.startswith("torch."):
            operands = [*map(self.tosa_operand, node.args)]
            properties = ", ".join(f"{key} = {x}" for key, x in node.kwargs.items())
            return self.generic(node.op, operands, type, properties)
        operands = [*map(self.torch_operand, node.args)]
        result = self.generic(node.op, operands, torch_type(node)), torch_type(node)
        return self.generic("torch_c.to_builtin_tensor", [result], type)

    def stored(self, node: Node) -> tuple[str, str]:
        type = stored_type(node)
        return self.cast(self.values[node], carried_type(node), type), type


def torch_module(program: Program) -> str:
    lowering = Lowering()
    function = Function()
    arguments = {node: f"%arg{i}" for i, (_, node) in enumerate(program.arguments)}
    variables = dict.fromkeys(program.variables)
    for node in lowering.order(program.roots()):
        function.locate(node.place)
        if not is_final(node):
            function.values[node] = function.values[lowering.expansions[node]]
            continue
        if isinstance(node.op, str):
            function.values[node] = function.operation(node)
            continue
        type = stored_type(node)
        if node in arguments:
            value = arguments[node]
        elif node.depends == Depends.WEIGHT:
            value = function.generic(
                "tosa.const", [], type, f"values = {resource(node)}"
            )
        else:
            variables[node] = None
            value = function.add(f"tosa.variable_read @{quoted(node.op.name)} : {type}")
        function.values[node] = function.cast(value, type, carried_type(node))

    for variable, node in program.variables.items():
        function.locate(node.place)
        value, type = function.stored(node)
        function.lines.append(
            f"tosa.variable_write @{quoted(variable.op.name)}, {value} : {type} "
            + function.location
        )
    results = [function.stored(node) for _, node in program.results]

    def named(name: str, node: Node) -> str:
        return f"{stored_type(node)} {{tosagpu.name = {quoted(name)}}}"

    inputs = ", ".join(
        f"{arguments[node]}: {named(name, node)} loc(unknown)"
        for name, node in program.arguments
    )
    outputs = ", ".join(named(*result) for result in program.results)
    values, types = (", ".join(x[i] for x in results) for i in (0, 1))
    return "\n".join(
        [
            "module {",
            *(
                f"tosa.variable @{quoted(x.op.name)} = {resource(x)} loc(unknown)"
                for x in variables
            ),
            f"func.func @main({inputs}) -> ({outputs}) {{",
            *function.lines,
            f'"func.return"({values}) : ({types}) -> () loc(unknown)',
            "} loc(unknown)",
            "} loc(unknown)",
        ]
    )


def bypass_torch_types(module: ir.Module) -> None:
    """torch-mlir's own pass for this also folds."""
    # By their results. Iterating over a block would try to import each operation's
    # dialect, which takes longer than the conversion.
    originals = {}

    def visit(operation: ir.Operation) -> ir.WalkResult:
        if operation.name == "torch_c.from_builtin_tensor":
            originals[operation.result] = operation.operands[0]
        elif operation.name == "torch_c.to_builtin_tensor":
            operation.result.replace_all_uses_with(originals[operation.operands[0]])
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit)


def to_tosa(program: Program) -> str:
    text = torch_module(program)
    with ir.Context() as context:
        context.enable_multithreading(False)
        register_dialect(context)
        conversion = PassManager.parse("any(func.func(convert-torch-to-tosa))")
        # Only running a pass loads the dialects that it needs.
        conversion.run(ir.Module.parse("").operation)
        try:
            module = ir.Module.parse(text)
            conversion.run(module.operation)
        except ir.MLIRError as error:
            first = error.error_diagnostics[0]
            where = ""
            with contextlib.suppress(ValueError):
                place = ir.FileLineColLoc(first.location)
                where = f"{place.filename}:{place.start_line}: "
            raise UnsupportedError(
                f"{where}torch-mlir cannot lower this: {first.message}"
            ) from None
        bypass_torch_types(module)
        # Each drops one layer of what is left unused, such as a list, then its numbers.
        PassManager.parse("any(cse, cse, cse)").run(module.operation)
        # torch-mlir follows a newer LLVM, whose custom syntax MLIR 22 cannot parse.
        return str(
            module.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
        )
