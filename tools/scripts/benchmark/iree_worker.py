"""Runs one IREE module on Vulkan: iree_worker.py MODULE WEIGHTS INPUT OUTPUT.

Writes the result and prints "ready". Then waits for a line on standard input, and
prints the median time of a run in microseconds. With a process each, modules load at
once and are timed one by one, and one that crashes takes no other with it.
"""

import statistics
import sys
import time

import iree.runtime as runtime
import numpy as np

# As in tosa-run --benchmark.
WARM_UP_S = 0.1
MEASURE_S = 0.2
MIN_RUNS = 3


def download(device: runtime.HalDevice, array: runtime.DeviceArray) -> np.ndarray:
    """`to_host` imports an array's memory, and Vulkan refuses its alignment."""
    source = array._buffer_view.get_buffer()
    staging = device.allocator.allocate_buffer(
        runtime.MemoryType.HOST_LOCAL | runtime.MemoryType.DEVICE_VISIBLE,
        runtime.BufferUsage.TRANSFER_TARGET | runtime.BufferUsage.MAPPING_SCOPED,
        source.byte_length(),
    )
    semaphore = device.create_semaphore(0)
    before, after = (runtime.HalFence.create_at(semaphore, n) for n in (0, 1))
    device.queue_copy(source, staging, before, after)
    after.wait()
    return np.array(staging.map().asarray(array.shape, array.dtype))


def main(module_path: str, weights: str, input_path: str, output_path: str) -> None:
    device = runtime.get_device("vulkan")
    instance = runtime.VmInstance()
    parameters = runtime.ParameterIndex()
    parameters.load(weights)
    provider = parameters.create_provider(scope="model")
    module = runtime.VmModule.mmap(instance, module_path)
    context = runtime.VmContext(
        instance,
        [
            runtime.create_io_parameters_module(instance, provider),
            runtime.create_hal_module(instance, device),
            module,
        ],
    )
    function = module.lookup_function("main")
    images = runtime.asdevicearray(device, np.load(input_path))
    result = runtime.FunctionInvoker(context, device, function)(images)
    np.save(output_path, download(device, result))
    print("ready", flush=True)
    if not sys.stdin.readline():
        return

    def times(seconds: float, runs: int) -> list[float]:
        """A call returns when the device is done. Its tensors stay on the device."""
        spans: list[float] = []
        end = time.perf_counter() + seconds
        while len(spans) < runs or time.perf_counter() < end:
            arguments, results = runtime.VmVariantList(1), runtime.VmVariantList(1)
            arguments.push_ref(images._buffer_view)
            start = time.perf_counter()
            context.invoke(function, arguments, results)
            spans.append(time.perf_counter() - start)
        return spans

    times(WARM_UP_S, 1)
    print(statistics.median(times(MEASURE_S, MIN_RUNS)) * 1e6, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
