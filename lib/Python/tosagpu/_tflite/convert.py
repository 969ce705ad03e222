"""From a TFLite file to TOSA. Runs in a process of its own."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import chdir
from pathlib import Path

import numpy as np
from ai_edge_litert.tools.flatbuffer_utils import convert_object_to_bytearray

from .._errors import UnsupportedError
from .._model_file import (
    ELEMENT_TYPES,
    Shape,
    Slot,
    main_function,
    quoted,
    tensor_type,
)
from .._signature import Port, Signature
from . import flatbuffer
from .rewrites import rewrite
from .shapes import make_static

_CONVERTED = "converted_main"


def _run_converter(model: bytes) -> str:
    """Gives text, since bytecode does not carry across MLIR's versions."""
    # Importing it loads an MLIR, which the user's process is spared.
    import tosa_converter_for_tflite as converter

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        # The source's path is written into the graph, so it must not vary.
        Path("model.tflite").write_bytes(model)
        try:
            converter.tflite_flatbuffer_to_tosa_mlir(
                "model.tflite",
                "model.mlir",
                converter.TosaConverterOutputFormat.Text,
                converter.TosaConverterDebugInfo.Enable,
            )
        except RuntimeError as error:
            raise SystemExit(str(error)) from None
        # An operator's name says more than the start of a file that is gone.
        return Path("model.mlir").read_text().replace('"model.tflite":0:0', "unknown")


def _refuse_left_over(graph: str) -> None:
    """The converter keeps what it cannot convert, and reports success."""
    found = re.search(
        r'^\s*(?:%[\w:%, ]+ = )?"?(?:tfl?|stablehlo|vhlo)\.(?!pseudo_|no_value|yield)'
        r"(\w+).*?(?:loc\((#loc\d*)\))?$",
        graph,
        re.MULTILINE,
    )
    if found:
        places = dict(
            re.findall(r'^(#loc\d*) = loc\((".*?"|fused\[#loc\d*)', graph, re.MULTILINE)
        )
        place = places.get(found[2], "")
        name = places.get(place.removeprefix("fused["), place).strip('"')
        raise UnsupportedError(
            f"{found[1].upper()} '{name}': the operator is not supported in this form"
        )


def _unwrap_operations(graph: str) -> str:
    """Those that `Editor` passed through the converter as custom operators."""
    custom = (
        r'tosa\.custom ([^{]*) \{domain_name = "TFL", .*operator_name = ("[\w.]+")\}'
    )
    return re.sub(custom, r"\2(\1)", graph)


def _name_weights(graph: str, weights: Mapping[str, np.ndarray]) -> str:
    """Names each constant that has a weight's bytes, in whatever shape."""
    names = {(w.tobytes(), ELEMENT_TYPES[w.dtype.name]): n for n, w in weights.items()}

    def replace(match: re.Match[str]) -> str:
        name = names.get((bytes.fromhex(match["data"]), match["element"]))
        if name is None:
            return match[0]
        result, element = match["result"], match["element"]
        stored = tensor_type(weights[name].shape, element)
        extents = match["shape"].split("x")[:-1]
        rank = len(extents)
        shape = f"!tosa.shape<{rank}>"
        resource = f"dense_resource<{quoted(name)}> : {stored}"
        values = f"dense<[{', '.join(extents)}]> : tensor<{rank}xindex>"
        return (
            f'%w{result} = "tosa.const"() <{{values = {resource}}}> : () -> {stored}\n'
            f"%s{result} = tosa.const_shape {{values = {values}}} : () -> {shape}\n"
            f"%{result} = tosa.reshape %w{result}, %s{result} : "
            f"({stored}, {shape}) -> tensor<{match['shape']}{element}>"
        )

    return re.sub(
        r'%(?P<result>\w+) = "tosa\.const"\(\) '
        r'<\{values = dense<"0x(?P<data>[0-9A-F]*)">'
        r" : tensor<(?P<shape>(?:\d+x)+)(?P<element>\w+)>\}> : \(\) -> "
        r"tensor<(?P=shape)(?P=element)>",
        replace,
        graph,
    )


def _with_main(graph: str, signature: Signature) -> str:
    """The converter drops scales and zero points from the signature."""
    header = re.search(
        r"^\s*func\.func @main\((.*?)\) -> (.*?) attributes ", graph, re.MULTILINE
    )
    assert header

    def slots(ports: Sequence[Port], declared: str) -> list[Slot]:
        types = re.findall(r"tensor<((?:[\d?*]+x)*)((?:[^<>]|<[^>]*>)+)>", declared)
        result = []
        for n, (shape, element) in enumerate(types):
            converted = f"tensor<{shape}{element}>"
            if n < len(ports):
                own = f"tensor<{shape}{flatbuffer.element_type(ports[n])}>"
                result.append(Slot(ports[n].name, own, converted))
            else:
                name = f"lstm_state_{n - len(ports)}_{shape}{element}"
                result.append(Slot(name, converted, converted, "variable"))
        return result

    arguments = slots(signature.arguments, header[1])
    main = main_function(_CONVERTED, arguments, slots(signature.results, header[2]))
    renamed = header[0].replace("@main", f"private @{_CONVERTED}", 1)
    return graph[: header.start()] + main + renamed + graph[header.end() :]


def _unconverted(port: Port, static: Port) -> Slot:
    shape = [extent or 0 for extent in static.shape or ()]
    return Slot(port.name, tensor_type(shape, flatbuffer.element_type(port)), None)


def prepare(data: bytes, path: Path, shapes: Sequence[Shape]) -> bytes:
    """The model that the converter gets."""
    model = flatbuffer.parse(data, path)
    make_static(model, shapes)
    rewrite(model)
    # The converter names its functions after these, and copies the metadata.
    for number, subgraph in enumerate(model.subgraphs):
        subgraph.name = f"subgraph{number}" if number else "main"
    model.signatureDefs = model.metadata = None
    return bytes(convert_object_to_bytearray(model))


def to_tosa(
    data: bytes, path: Path, shapes: Sequence[Shape], inline_weights: bool
) -> str:
    model, prepared = flatbuffer.parse(data, path), prepare(data, path, shapes)
    static = flatbuffer.signature(flatbuffer.parse(prepared, path))
    signature = flatbuffer.signature(model)
    if all(0 in (port.shape or ()) for port in static.results):
        # An empty batch. TOSA has no empty tensors, and there is nothing to compute.
        arguments = list(map(_unconverted, signature.arguments, static.arguments))
        results = list(map(_unconverted, signature.results, static.results))
        return main_function(_CONVERTED, arguments, results)
    graph = _run_converter(prepared)
    _refuse_left_over(graph)
    graph = _with_main(_unwrap_operations(graph), signature)
    return graph if inline_weights else _name_weights(graph, flatbuffer.weights(model))
