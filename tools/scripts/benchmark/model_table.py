"""The model benchmark's targets, and its tables in Markdown."""

from dataclasses import dataclass, field, replace

import iree_peer
from outcome import Outcome, cell, markdown_row, time_cell

# The most time that a model may take, as a multiple of PyTorch's.
PYTORCH_TARGETS = {
    "vulkan": {
        ("resnet50", 1): 1.0,
        ("resnet50", 32): 1.3,
        ("mobilenet_v2", 1): 0.6,
        ("mobilenet_v2", 32): 0.7,
        ("vit_b_16", 1): 1.5,
        ("vit_b_16", 32): 2.5,
    },
    "cuda": {
        ("resnet50", 1): 1.0,
        ("resnet50", 32): 1.0,
        ("mobilenet_v2", 1): 1.0,
        ("mobilenet_v2", 32): 1.0,
        ("vit_b_16", 1): 1.2,
        ("vit_b_16", 32): 1.2,
    },
}
# The least time that IREE must take, as a multiple of ours.
IREE_TARGET = 2
FIRST_RESULT_TARGET_S = 2

PYTORCH_HEADER = (
    "| Model | Batch | Device | Dispatches | Time, us | PyTorch, us "
    "| Of PyTorch's time | Target | Verdict |\n|---|--:|---|--:|--:|--:|--:|--:|---|"
)
IREE_HEADER = (
    "| Model | Batch | Wall time, us | IREE, us | IREE's recipe | As fast as IREE "
    "| Target | Verdict |\n|---|--:|--:|--:|---|--:|--:|---|"
)
START_HEADER = "| From a new process | Measured | Target | Verdict |\n|---|--:|--:|---|"


def ratio(a: Outcome, b: Outcome) -> float | None:
    if a.right_time_us and b.right_time_us:
        return a.right_time_us / b.right_time_us
    return None


def verdict(met: bool) -> str:
    return "met" if met else "missed"


@dataclass
class Row:
    model: str
    batch: int
    ours: Outcome
    pytorch: Outcome = field(default_factory=Outcome)
    # IREE's outcomes, by recipe.
    iree: dict[str, Outcome] = field(default_factory=dict)
    device: str = "vulkan"

    @property
    def wall(self) -> Outcome:
        """IREE is timed by the host, so it is compared with the same of ours."""
        return replace(self.ours, time_us=self.ours.report.get("wall_us"))

    def beside_pytorch(self) -> str:
        target = PYTORCH_TARGETS.get(self.device, {}).get((self.model, self.batch))
        multiple = ratio(self.ours, self.pytorch)
        judged = verdict(multiple <= target) if multiple and target else ""
        report = self.ours.report
        return markdown_row(
            [
                self.model,
                str(self.batch),
                self.device,
                str(len(report["dispatches"])) if report else "",
                time_cell(self.ours),
                time_cell(self.pytorch),
                cell(multiple, "{:.2f} x"),
                cell(target, "at most {:.1f} x"),
                "failed" if self.ours.problem else judged,
            ]
        )

    def beside_iree(self) -> str:
        recipe = iree_peer.best(self.iree) if self.iree else ""
        peer = self.iree.get(recipe, Outcome())
        multiple = ratio(peer, self.wall)
        judged = verdict(multiple >= IREE_TARGET) if multiple else ""
        return markdown_row(
            [
                self.model,
                str(self.batch),
                time_cell(self.wall),
                time_cell(peer),
                f"{recipe}: {peer.problem}" if peer.problem else recipe,
                cell(multiple, "{:.1f} x"),
                f"at least {IREE_TARGET} x",
                "failed" if self.ours.problem else judged,
            ]
        )


@dataclass
class Start:
    """What a process costs that gives one result and ends."""

    name: str
    seconds: float
    peak_bytes: int
    weight_bytes: int

    def markdown(self) -> str:
        peak, allowed = self.peak_bytes / 1e6, 1.5 * self.weight_bytes / 1e6 + 500
        time = [
            f"{self.name}: first result",
            f"{self.seconds:.2f} s",
            f"at most {FIRST_RESULT_TARGET_S} s",
            verdict(self.seconds <= FIRST_RESULT_TARGET_S),
        ]
        memory = [
            f"{self.name}: peak host memory",
            f"{peak:,.0f} MB",
            f"under {allowed:,.0f} MB",
            verdict(peak < allowed),
        ]
        return "\n".join([START_HEADER, markdown_row(time), markdown_row(memory)])
