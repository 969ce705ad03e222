"""Turns measurements into rows of a Markdown table."""

from dataclasses import dataclass

from harness import Measurement
from outcome import cell, markdown_row, time_cell

HEADER = (
    "| Work | Size | Device | Time, us | PyTorch, us | Rate | Of the copy rate "
    "| x PyTorch | In a burst | Target | Verdict |"
    "\n|---|---|---|--:|--:|--:|--:|--:|--:|--:|---|"
)


@dataclass
class Row:
    measurement: Measurement
    copy_rate: float
    # The time of the case's rival.
    rival_us: float | None = None

    @property
    def target(self) -> float | None:
        return self.measurement.case.target_on(self.measurement.device)

    @property
    def compute_bound(self) -> bool:
        return self.measurement.case.flops is not None

    @property
    def rate(self) -> float | None:
        """TFLOP/s where arithmetic is the limit, else GB/s read and written."""
        case, time_us = self.measurement.case, self.measurement.ours.time_us
        if time_us is None:
            return None
        return (case.flops / 1e6 if case.flops else case.bytes / 1e3) / time_us

    @property
    def copy_share(self) -> float | None:
        if self.rate is None or self.compute_bound:
            return None
        return self.rate / self.copy_rate

    @property
    def peer_multiple(self) -> float | None:
        ours, peer = self.measurement.ours, self.measurement.peer
        if ours.time_us is None or peer.time_us is None or peer.problem:
            return None
        return peer.time_us / ours.time_us

    @property
    def burst_multiple(self) -> float | None:
        ours, peer = self.measurement.ours.report, self.measurement.peer.report
        if self.peer_multiple is None or not (ours and peer):
            return None
        return float(peer["burst_us"] / ours["burst_us"])

    @property
    def rival_multiple(self) -> float | None:
        time_us = self.measurement.ours.time_us
        return self.rival_us / time_us if self.rival_us and time_us else None

    @property
    def verdict(self) -> str:
        if self.measurement.ours.problem:
            return "failed"
        target = self.target
        score = self.peer_multiple if self.compute_bound else self.copy_share
        if self.measurement.case.rival:
            score = self.rival_multiple
        if target is None or score is None:
            return ""
        return "met" if score >= target else "missed"

    def markdown(self) -> str:
        case = self.measurement.case
        multiple = "{:.2f} x our f16" if case.rival else "{:.2f} x"
        cells = [
            case.work,
            "x".join(map(str, case.size)),
            self.measurement.device,
            time_cell(self.measurement.ours),
            time_cell(self.measurement.peer),
            cell(self.rate, "{:.1f} TFLOP/s" if self.compute_bound else "{:,.0f} GB/s"),
            cell(self.copy_share, "{:.1%}"),
            cell(self.peer_multiple, "{:.3f}"),
            cell(self.burst_multiple, "{:.3f}"),
            cell(self.target, multiple if self.compute_bound else "{:.0%}"),
            ", ".join(
                filter(None, [self.verdict, cell(self.rival_multiple, "at {:.2f} x")])
            ),
        ]
        return markdown_row(cells)

    def json(self) -> dict[str, object]:
        return {
            "name": self.measurement.case.name,
            "device": self.measurement.device,
            "tosa_run": vars(self.measurement.ours),
            "pytorch": vars(self.measurement.peer),
            "rate": self.rate,
            "unit": "TFLOP/s" if self.compute_bound else "GB/s",
            "copy_share": self.copy_share,
            "pytorch_multiple": self.peer_multiple,
            "burst_multiple": self.burst_multiple,
            "target": self.target,
            "verdict": self.verdict,
        }
