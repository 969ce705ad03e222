"""Writes a graph as MLIR text, in the generic syntax that every operator shares."""

import re
import struct

import numpy as np

from .dtypes import BOOL, FLOATS, MLIR_NAMES, bits


class Verbatim(str):
    """An attribute that is already MLIR text."""


def to_mlir(results):
    """Returns a module whose `main` gives `results`, and the arrays that it takes."""
    printer = _Printer()
    names = ", ".join(printer.name(result) for result in results)
    types = ", ".join(map(_type, results))
    signature = ", ".join(
        f"{printer.name(argument)}: {_type(argument)}" for argument in printer.arguments
    )
    lines = [f"func.func @main({signature}) -> ({types}) {{"]
    lines += [f"  {line}" for line in printer.body]
    lines += [f"  return {names} : {types}", "}"]
    if printer.resources:
        lines += ["{-#", "dialect_resources: { builtin: {"]
        lines += [",\n".join(printer.resources), "} }", "#-}"]
    return "\n".join(lines) + "\n", [argument.data for argument in printer.arguments]


class _Printer:
    def __init__(self):
        self.arguments = []
        self.body = []
        self.resources = []
        self._names = {}

    def name(self, value):
        """The SSA name of a tensor or a shape, which is defined on first use."""
        if not isinstance(value, tuple) and value.op == "part":
            return f"{self.name(value.operands[0])}#{value.attributes['index']}"
        # An array is one argument, however many cases use it.
        is_argument = not isinstance(value, tuple) and value.op == "argument"
        key = id(value.data) if is_argument else value
        if key not in self._names:
            if is_argument:
                self._names[key] = f"%arg{len(self.arguments)}"
                self.arguments.append(value)
            else:
                operation = self._operation(value)
                self._names[key] = f"%{len(self.body)}"
                results = [value, *getattr(value, "further_results", ())]
                types = ", ".join(map(_type, results))
                self.body.append(
                    f"%{len(self.body)}:{len(results)} = {operation} -> ({types})"
                )
        return self._names[key]

    def _operation(self, value):
        if isinstance(value, tuple):
            values = f"dense<{list(value) or ''}> : tensor<{len(value)}xindex>"
            return f'"tosa.const_shape"() {{values = {values}}} : ()'
        if value.op == "const":
            values = f"{self._elements(value)} : {_type(value)}"
            return f'"tosa.const"() {{values = {values}}} : ()'
        operands = value.operands + value.parameters
        names = ", ".join([self.name(operand) for operand in operands])
        types = ", ".join(map(_type, operands))
        attributes = ", ".join(
            f"{name} = {_attribute(name, attribute)}"
            for name, attribute in value.attributes.items()
        )
        op = value.op if "." in value.op else f"tosa.{value.op}"
        return f'"{op}"({names}) {{{attributes}}} : ({types})'

    def _elements(self, constant):
        data, form = constant.data, constant.attributes["form"]
        if form == "splat":
            return f"dense<{_literal(data.flat[0])}>"
        if form == "resource":
            name = f"blob{len(self.resources)}"
            alignment = struct.pack("<I", data.itemsize)
            self.resources.append(f'  {name}: "0x{(alignment + data.tobytes()).hex()}"')
            return f"dense_resource<{name}>"
        if data.dtype == BOOL:
            # MLIR packs hexadecimal booleans into bits; a list is plainer.
            return f"dense<{str(data.tolist()).lower()}>"
        return f'dense<"0x{data.tobytes().hex()}">'


def _type(value):
    if isinstance(value, tuple):
        return f"!tosa.shape<{len(value)}>"
    # TOSA has no extent of 0, so exporters can only write it as a dynamic one.
    return f"tensor<{re.sub(r'(?<![0-9])0x', '?x', value.type)}>"


def _literal(scalar):
    if scalar.dtype in FLOATS:
        return f"0x{int(bits(np.asarray(scalar))):X}"
    return str(scalar).lower()


def _attribute(name, value):
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, bytes):
        return f'"{value.decode()}"'
    if isinstance(value, str):
        return f"#tosa.{'resize_mode' if name == 'mode' else name}<{value}>"
    if isinstance(value, tuple):
        element = "i32" if name == "perms" else "i64"
        return f"array<{element}: {', '.join(map(str, value))}>"
    if isinstance(value, np.dtype):
        return MLIR_NAMES[value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{value} : i32"
    return f"{_literal(value)} : {MLIR_NAMES[value.dtype]}"
