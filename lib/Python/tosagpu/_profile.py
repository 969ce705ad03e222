"""Where a run's time goes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dispatch:
    # The key of its kernel, which starts with the family.
    kernel: str
    # The place in the model's source.
    location: str
    # Over all its executions in a run, with no other dispatch beside it.
    microseconds: float
    executions: int
    # The least work that one execution must do.
    bytes: int
    flops: int


@dataclass(frozen=True, repr=False)
class Profile:
    # The median for a whole run on the device's clock, without transfers.
    microseconds: float
    dispatches: tuple[Dispatch, ...]

    def __repr__(self) -> str:
        lines = [
            f"{self.microseconds:.1f} us in {len(self.dispatches)} dispatches",
            f"{'us':>10} {'GB/s':>8} {'TFLOP/s':>8}  {'kernel':16} location",
        ]
        for each in sorted(self.dispatches, key=lambda each: -each.microseconds):
            rate = each.executions / each.microseconds if each.microseconds else 0
            family = each.kernel.partition("<")[0].partition(" ")[0]
            lines.append(
                f"{each.microseconds:10.1f} {each.bytes * rate / 1e3:8.1f} "
                f"{each.flops * rate / 1e6:8.2f}  {family:16} {each.location}"
            )
        return "\n".join(lines)
