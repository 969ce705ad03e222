"""Converts a TensorFlow Lite model to TOSA, and runs Arm's reference model on it.

Needs the packages in requirements-tflite.txt, and installs Arm's tosa-tools into .deps
on first use. Prints the command that checks tosa-run against the reference model.
"""

import argparse
import json
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tosa_converter_for_tflite as converter
from ai_edge_litert.interpreter import Interpreter
from tensor_files import save

sys.path.append(str(Path(__file__).resolve().parents[1] / "conformance"))
sys.path.append(str(Path(__file__).resolve().parents[3] / "lib/Python"))
import oracle
from tosagpu import Error, Port
from tosagpu._tflite import TfliteImporter


def random_inputs(ports: Sequence[Port]) -> list[np.ndarray]:
    """Integers of 8 or 16 bits span their range. Others may be indices, so are 0."""
    rng = np.random.default_rng(0)
    inputs = []
    for port in ports:
        dtype = np.dtype(port.dtype)
        shape = [1 if extent is None else extent for extent in port.shape or ()]
        values = np.zeros(shape)
        if dtype.kind == "f":
            values = rng.uniform(-1, 1, shape)
        elif dtype.kind in "iu" and dtype.itemsize <= 2:
            limits = np.iinfo(dtype)
            values = np.floor(rng.uniform(limits.min, limits.max + 1, shape))
        inputs.append(values.astype(dtype))
    return inputs


def read_inputs(ports: Sequence[Port], paths: Sequence[Path]) -> list[np.ndarray]:
    if len(paths) != len(ports):
        raise ValueError(f"the model needs {len(ports)} --input, not {len(paths)}")
    inputs = []
    for path, port in zip(paths, ports, strict=True):
        with path.open("rb") as file:
            try:
                array = np.lib.format.read_array(file)
            except ValueError as error:
                raise ValueError(f"{path} is not a .npy file: {error}") from error
        given, wanted = Port("", array.shape, array.dtype.name), port.shape or ()
        if (given.dtype, array.ndim) != (port.dtype, len(wanted)) or any(
            a not in (None, b) for a, b in zip(wanted, array.shape, strict=True)
        ):
            raise ValueError(f"{path} holds {given}, but the model takes {port}")
        inputs.append(array)
    return inputs


def litert_outputs(model: Path, inputs: Sequence[np.ndarray]) -> list[np.ndarray]:
    lite = Interpreter(str(model))
    numbers = [port["index"] for port in lite.get_input_details()]
    for number, tensor in zip(numbers, inputs, strict=True):
        lite.resize_tensor_input(number, np.array(tensor.shape, np.int32))
    lite.allocate_tensors()
    for number, tensor in zip(numbers, inputs, strict=True):
        lite.set_tensor(number, tensor)
    lite.invoke()
    return [lite.get_tensor(port["index"]) for port in lite.get_output_details()]


def reference_outputs(
    model: bytes, inputs: Sequence[np.ndarray], results: int
) -> list[np.ndarray]:
    input_files = [f"input{n}.npy" for n in range(len(inputs))]
    output_files = [f"output{n}.npy" for n in range(results)]
    description = {
        "tosa_file": "model.tosa",
        "ifm_name": [f"TosaInput_{n}" for n in range(len(inputs))],
        "ifm_file": input_files,
        "ofm_name": [f"TosaOutput_{n}" for n in range(results)],
        "ofm_file": output_files,
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Arm's translator follows a later LLVM, and cannot parse the converter's text.
        source, bytecode = folder / "model.tflite", folder / "model.mlirbc"
        source.write_bytes(model)
        converter.tflite_flatbuffer_to_tosa_mlir(str(source), str(bytecode))
        translate = oracle.binary("tosa-translate")
        oracle.call(translate, "--serialize", bytecode, "-o=model.tosa", folder=folder)
        for file, tensor in zip(input_files, inputs, strict=True):
            np.save(folder / file, np.asarray(tensor, order="C"))
        (folder / "desc.json").write_text(json.dumps(description))
        oracle.compute_reference(folder, precise=False)
        return [np.load(folder / file) for file in output_files]


def export(
    model: Path, folder: Path, paths: Sequence[Path], outputs: bool
) -> list[str]:
    """Returns tosa-run's arguments."""
    importer = TfliteImporter(model)
    ports = importer.signature.arguments
    inputs = read_inputs(ports, paths) if paths else random_inputs(ports)
    shapes = [tensor.shape for tensor in inputs]
    graph = importer.lower(shapes, inline_weights=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.mlir").write_bytes(graph)
    arguments = [str(folder / "model.mlir"), *save("--input", folder / "input", inputs)]
    if outputs:
        if beyond := re.search(rb'(?<== ")(arith|math)\.\w+|@lstm_state', graph):
            note = f"the reference model lacks {beyond[0].decode()}"
            print(f"note: {note}, so the results are LiteRT's", file=sys.stderr)
            expected = litert_outputs(model, inputs)
        else:
            results = len(importer.signature.results)
            expected = reference_outputs(importer.prepared(shapes), inputs, results)
        arguments += save("--expected_output", folder / "output", expected)
    return arguments


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a .tflite file")
    parser.add_argument("folder", type=Path, help="receives the graph and the tensors")
    parser.add_argument(
        "--input",
        type=Path,
        action="append",
        default=[],
        metavar="FILE.npy",
        help="one for each of the model's, which binds its open extents; "
        "default: seeded random ones, with those extents 1",
    )
    parser.add_argument(
        "--no-outputs", action="store_true", help="do not run the reference model"
    )
    args = parser.parse_args()
    try:
        arguments = export(args.model, args.folder, args.input, not args.no_outputs)
    except Error as error:
        sys.exit(f"error: {error}")
    except (OSError, ValueError, RuntimeError, oracle.OracleError) as error:
        sys.exit(f"error: {args.model}: {error}")
    print(shlex.join(["tools/dev", "run", *arguments]))


if __name__ == "__main__":
    main()
