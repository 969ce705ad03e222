"""Converts a TensorFlow Lite model to TOSA, and runs Arm's reference model on it.

Needs the packages in requirements-tflite.txt, and installs Arm's tosa-tools into .deps
on first use. Prints the command that checks tosa-run against the reference model.
"""

import argparse
import json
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
import oracle


def random_inputs(model: Interpreter) -> list[np.ndarray]:
    """Integers of 8 or 16 bits span their range. Others may be indices, so are 0."""
    rng = np.random.default_rng(0)
    inputs = []
    for details in model.get_input_details():
        dtype, shape = np.dtype(details["dtype"]), tuple(details["shape"])
        values = np.zeros(shape)
        if dtype.kind == "f":
            values = rng.uniform(-1, 1, shape)
        elif dtype.kind in "iu" and dtype.itemsize <= 2:
            limits = np.iinfo(dtype)
            values = np.floor(rng.uniform(limits.min, limits.max + 1, shape))
        inputs.append(values.astype(dtype))
    return inputs


def read_inputs(model: Interpreter, paths: Sequence[Path]) -> list[np.ndarray]:
    arguments = model.get_input_details()
    if len(paths) != len(arguments):
        raise ValueError(f"the model needs {len(arguments)} --input, not {len(paths)}")
    inputs = []
    for path, details in zip(paths, arguments, strict=True):
        with path.open("rb") as file:
            try:
                inputs.append(np.lib.format.read_array(file))
            except ValueError as error:
                raise ValueError(f"{path} is not a .npy file: {error}") from error
        found = f"{inputs[-1].dtype} {list(inputs[-1].shape)}"
        wanted = f"{np.dtype(details['dtype'])} {details['shape'].tolist()}"
        if found != wanted:
            raise ValueError(f"{path} holds {found}, but the model takes {wanted}")
    return inputs


def convert(model: Path, graph: Path) -> None:
    """Into text: bytecode does not carry across MLIR's versions."""
    text = converter.TosaConverterOutputFormat.Text
    converter.tflite_flatbuffer_to_tosa_mlir(str(model), str(graph), text)


def reference_outputs(
    model: Path, inputs: Sequence[np.ndarray], results: int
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
        bytecode = folder / "model.mlirbc"
        converter.tflite_flatbuffer_to_tosa_mlir(str(model), str(bytecode))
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
    interpreter = Interpreter(str(model))
    inputs = read_inputs(interpreter, paths) if paths else random_inputs(interpreter)
    folder.mkdir(parents=True, exist_ok=True)
    convert(model, folder / "model.mlir")
    arguments = [str(folder / "model.mlir"), *save("--input", folder / "input", inputs)]
    if outputs:
        results = len(interpreter.get_output_details())
        expected = reference_outputs(model, inputs, results)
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
        help="one for each of the model's; default: seeded random ones",
    )
    parser.add_argument(
        "--no-outputs", action="store_true", help="do not run the reference model"
    )
    args = parser.parse_args()
    try:
        arguments = export(args.model, args.folder, args.input, not args.no_outputs)
    except (OSError, ValueError, RuntimeError, oracle.OracleError) as error:
        sys.exit(f"error: {args.model}: {error}")
    print(shlex.join(["tools/dev", "run", *arguments]))


if __name__ == "__main__":
    main()
