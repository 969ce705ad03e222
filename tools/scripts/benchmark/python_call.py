"""Times what a call from Python with CUDA tensors costs over the device's own time.

Needs the tosagpu package, PyTorch and an NVIDIA card, but no importer.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
import tosagpu

TARGET_MICROSECONDS = 30
SUM = """\
func.func @main(%a: tensor<1024xf32>, %b: tensor<1024xf32>) -> tensor<1024xf32> {
  %y = tosa.add %a, %b : (tensor<1024xf32>, tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}
"""


def microseconds(call: Callable[[], object], calls: int) -> tuple[float, float]:
    """For each of `calls` in a row: until it returns, and until all have finished."""
    returned, finished = [], []
    for _ in range(max(2000 // calls, 10)):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            call()
        returned.append(time.perf_counter() - start)
        torch.cuda.synchronize()
        finished.append(time.perf_counter() - start)
    scale = 1e6 / calls
    return statistics.median(returned) * scale, statistics.median(finished) * scale


def measure(path: Path, weights: list[Path]) -> None:
    model = tosagpu.compile(path, device="cuda", weights=weights or None)
    if not model.signatures:
        raise SystemExit(f"{path} must have one static shape")
    inputs = [
        (torch.rand(port.shape, device="cuda") * 2).to(getattr(torch, port.dtype))
        for port in model.signatures[0].arguments
    ]
    # The path through the host shares nothing with the one that is timed.
    expected = model(*[each.cpu() for each in inputs])
    with torch.cuda.stream(torch.cuda.Stream()):
        on_side_stream = model(*inputs)
    torch.cuda.synchronize()
    for results in model(*inputs), on_side_stream:
        torch.testing.assert_close(
            results, expected, rtol=0, atol=0, equal_nan=True, check_device=False
        )

    device = model.profile(*inputs).microseconds
    host, alone = microseconds(lambda: model(*inputs), 1)
    _, in_a_row = microseconds(lambda: model(*inputs), 200)
    cells = device, host, alone, alone - device, in_a_row, in_a_row - device
    verdict = "met" if alone - device <= TARGET_MICROSECONDS else "missed"
    print(f"| {path.name} |", *(f"{cell:.1f} |" for cell in cells), f"{verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help=".mlir or .tgp; default: one small sum"
    )
    parser.add_argument("--weights", action="append", type=Path, default=[])
    options = parser.parse_args()

    print(f"Microseconds on {torch.cuda.get_device_name()}.\n")
    print(
        "| Model | Device | Host | Call and wait | Over the device | In a row "
        f"| Over the device | At most {TARGET_MICROSECONDS} |"
    )
    print("|---|" + "--:|" * 6 + "---|")
    with tempfile.TemporaryDirectory() as folder:
        default = Path(folder, "sum.mlir")
        default.write_text(SUM)
        for path in options.files or [default]:
            measure(path, options.weights)


if __name__ == "__main__":
    main()
