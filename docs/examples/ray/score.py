"""Scores a data set across Ray actors, with one device for each.

The model is compiled once here, and travels to the actors as a pickle.
"""

import argparse
from typing import Any

import numpy as np
import ray
import tosagpu
from numpy.typing import NDArray
from ray.util import ActorPool


class Scorer:
    def __init__(self, model: tosagpu.Model, device: str) -> None:
        self.model = model.to(device)

    def score(self, batch: NDArray[Any]) -> tuple[str, NDArray[Any]]:
        """The device, and the model's first result."""
        results = self.model(batch)
        return self.model.device, results[0] if isinstance(results, tuple) else results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="any file that tosagpu.compile takes")
    parser.add_argument("data", help="a .npy file with a sample in each row")
    parser.add_argument("scores", help="the .npy file to write")
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument(
        "--device",
        action="append",
        help="one for each actor. For `cuda` without a number, Ray chooses the card",
    )
    parser.add_argument("--address", default="local", help="of a Ray cluster")
    options = parser.parse_args()
    devices = options.device or ["vulkan:0"]

    model = tosagpu.compile(options.model)
    data = np.load(options.data, mmap_mode="r")
    starts = range(0, len(data), options.batch)
    batches = (np.array(data[start : start + options.batch]) for start in starts)

    ray.init(options.address)
    shared = ray.put(model)
    actor = ray.remote(Scorer)
    pool = ActorPool(
        [
            actor.options(num_gpus=int(device == "cuda")).remote(shared, device)
            for device in devices
        ]
    )
    done = list(pool.map(lambda scorer, batch: scorer.score.remote(batch), batches))
    np.save(options.scores, np.concatenate([scores for _, scores in done]))
    used = ", ".join(sorted({device for device, _ in done}))
    print(f"{len(data)} samples in {len(done)} batches, on {used}")


if __name__ == "__main__":
    main()
