"""Quantises microsoft/resnet-50 into an int8 TensorFlow Lite model.

Needs the packages in requirements-tflite.txt. Weights get a scale for each channel,
and activations the range that they take on the calibration images.
"""

import argparse
from itertools import count, takewhile
from pathlib import Path

import numpy as np
import tflite_writer
from ai_edge_litert import schema_py_generated as schema
from ai_edge_quantizer import quantizer, recipe

MODEL = "microsoft/resnet-50"
BATCH_NORM_EPSILON = 1e-5
RELU = schema.ActivationFunctionType.RELU
LINEAR = schema.ActivationFunctionType.NONE

Weights = dict[str, np.ndarray]


class ResNet:
    """Spells transformers' bottleneck ResNet. Its weights' names give its depth."""

    def __init__(self, weights: Weights, image_shape: tuple[int, ...]) -> None:
        self.weights = weights
        self.writer = tflite_writer.Writer([1, *image_shape])

    def has(self, prefix: str) -> bool:
        return any(name.startswith(f"{prefix}.") for name in self.weights)

    def numbered(self, prefix: str) -> list[str]:
        return list(takewhile(self.has, (f"{prefix}.{n}" for n in count())))

    def window(self, x: int, size: int, stride: int) -> tuple[int, list[int]]:
        """Pads as PyTorch does, which SAME does not. Also gives the result's extent."""
        batch, height, width, channels = self.writer.shape(x)
        if pad := size // 2:
            amounts = np.array([[0, 0], [pad, pad], [pad, pad], [0, 0]], np.int32)
            shape = [batch, height + 2 * pad, width + 2 * pad, channels]
            inputs = [x, self.writer.constant(amounts)]
            x = self.writer.operator("PAD", inputs, shape, "PadOptions")
        return x, [batch, (height - 1) // stride + 1, (width - 1) // stride + 1]

    def convolve(self, x: int, name: str, stride: int, activation: int) -> int:
        """With the batch normalisation folded in."""
        gain, offset, mean, variance = (
            self.weights[f"{name}.normalization.{part}"]
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        scale = gain / np.sqrt(variance + BATCH_NORM_EPSILON)
        kernel = self.weights[f"{name}.convolution.weight"].transpose(0, 2, 3, 1)
        x, extent = self.window(x, kernel.shape[1], stride)
        constants = kernel * scale[:, None, None, None], offset - mean * scale
        return self.writer.operator(
            "CONV_2D",
            [x, *map(self.writer.constant, constants)],
            [*extent, len(kernel)],
            "Conv2DOptions",
            padding=schema.Padding.VALID,
            strideH=stride,
            strideW=stride,
            fusedActivationFunction=activation,
        )

    def pool(self, x: int) -> int:
        """Follows a ReLU, so padding with zeros changes no maximum."""
        padded, extent = self.window(x, 3, 2)
        return self.writer.operator(
            "MAX_POOL_2D",
            [padded],
            [*extent, self.writer.shape(x)[3]],
            "Pool2DOptions",
            padding=schema.Padding.VALID,
            strideH=2,
            strideW=2,
            filterHeight=3,
            filterWidth=3,
        )

    def bottleneck(self, x: int, name: str, stride: int) -> int:
        y = self.convolve(x, f"{name}.layer.0", 1, RELU)
        y = self.convolve(y, f"{name}.layer.1", stride, RELU)
        y = self.convolve(y, f"{name}.layer.2", 1, LINEAR)
        if self.has(f"{name}.shortcut"):
            x = self.convolve(x, f"{name}.shortcut", stride, LINEAR)
        shape = self.writer.shape(y)
        return self.writer.operator(
            "ADD", [x, y], shape, "AddOptions", fusedActivationFunction=RELU
        )

    def classify(self, x: int) -> int:
        writer = self.writer
        axes = writer.constant(np.array([1, 2], np.int32))
        x = writer.operator(
            "MEAN", [x, axes], [1, writer.shape(x)[3]], "ReducerOptions"
        )
        matrix, bias = (self.weights[f"classifier.1.{p}"] for p in ("weight", "bias"))
        inputs = [x, writer.constant(matrix), writer.constant(bias)]
        return writer.operator(
            "FULLY_CONNECTED", inputs, [1, len(bias)], "FullyConnectedOptions"
        )

    def write(self) -> bytes:
        x = self.pool(self.convolve(0, "resnet.embedder.embedder", 2, RELU))
        for depth, stage in enumerate(self.numbered("resnet.encoder.stages")):
            for index, layer in enumerate(self.numbered(f"{stage}.layers")):
                x = self.bottleneck(x, layer, stride=2 if depth and not index else 1)
        return self.writer.finish(self.classify(x))


def int8_resnet(weights: Weights, images: np.ndarray) -> bytes:
    """Calibrates on `images`, which are channels last. The model takes one of them."""
    model = ResNet(weights, images.shape[1:]).write()
    tool = quantizer.Quantizer(bytearray(model), recipe.static_wi8_ai8())
    samples = [{tflite_writer.INPUT: image[None]} for image in images]
    ranges = tool.calibrate({tflite_writer.SIGNATURE: samples}, num_threads=1)
    return bytes(tool.quantize(ranges).quantized_model)


def synthetic_images(number: int, size: int) -> np.ndarray:
    """Noise over coarse patches."""
    rng = np.random.default_rng(0)
    patches = rng.normal(size=(number, 4, 4, 3))
    coarse = patches.repeat(size // 4, axis=1).repeat(size // 4, axis=2)
    return (coarse + rng.normal(size=coarse.shape) / 2).astype(np.float32)


def main() -> None:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .tflite file to write")
    parser.add_argument(
        "--images",
        type=Path,
        metavar="FILE.npy",
        help="normalised, NxHxWx3, to calibrate on; default: eight synthetic ones",
    )
    args = parser.parse_args()
    try:
        images = np.load(args.images) if args.images else synthetic_images(8, 224)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {args.images}: {error}")
    if images.ndim != 4 or images.shape[3] != 3 or not images.size:
        parser.error(f"{args.images} has the shape {images.shape}, not NxHxWx3")
    weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
    args.output.write_bytes(int8_resnet(weights, images.astype(np.float32)))


if __name__ == "__main__":
    main()
