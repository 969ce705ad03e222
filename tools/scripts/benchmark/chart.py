"""Draws the file that models.py --json writes as an SVG chart. Needs matplotlib."""

import argparse
import json
from pathlib import Path

import iree_peer
import matplotlib.pyplot as plt
from model_table import Row
from outcome import Outcome

COLOURS = {
    "tosa-gpu (CUDA)": "#009e73",
    "tosa-gpu (Vulkan)": "#0072b2",
    "PyTorch (CUDA graphs)": "#999999",
    "IREE (Vulkan, wall time)": "#e69f00",
}


def read_rows(path: Path) -> list[Row]:
    return [
        Row(
            row["model"],
            row["batch"],
            Outcome(**row["ours"]),
            Outcome(**row["pytorch"]),
            {name: Outcome(**outcome) for name, outcome in row["iree"].items()},
            row.get("device", "vulkan"),
        )
        for row in json.loads(path.read_text())["models"]
        if row.get("device") != "sm_80"
    ]


def draw_panel(axes: plt.Axes, rows: list[Row]) -> None:
    """`rows` are those of one model and batch."""
    row = rows[0]
    bars: dict[str, Outcome] = {}
    for each in rows:
        name = {"vulkan": "tosa-gpu (Vulkan)", "cuda": "tosa-gpu (CUDA)"}[each.device]
        bars |= {name: each.ours, "PyTorch (CUDA graphs)": each.pytorch}
        if each.iree:
            bars["IREE (Vulkan, wall time)"] = each.iree[iree_peer.best(each.iree)]
    names = [name for name in COLOURS if name in bars]
    outcomes = [bars[name] for name in names]
    times = [(outcome.right_time_us or 0) / 1000 for outcome in outcomes]
    labels = [
        f"{time:.3g} ms" if time else "failed" if outcome.problem else "not timed"
        for time, outcome in zip(times, outcomes, strict=True)
    ]
    drawn = axes.barh(names, times, color=[COLOURS[n] for n in names], label=names)
    axes.bar_label(drawn, labels, padding=3)
    axes.set_title(f"{row.model}, batch {row.batch}", loc="left", fontsize=10)
    axes.set_xlim(0, 1.22 * max(times) or 1)
    axes.invert_yaxis()
    axes.axis("off")


def draw(rows: list[Row], path: Path) -> None:
    models = list(dict.fromkeys(row.model for row in rows))
    batches = sorted({row.batch for row in rows})
    # The same figures give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure = plt.figure(figsize=(8, 0.8 + 1.3 * len(models)), layout="constrained")
    grid = figure.add_gridspec(len(models), len(batches))
    for model, batch in dict.fromkeys((row.model, row.batch) for row in rows):
        place = grid[models.index(model), batches.index(batch)]
        panel = [row for row in rows if (row.model, row.batch) == (model, batch)]
        draw_panel(figure.add_subplot(place), panel)
    figure.suptitle("Time of one run in f16. Each panel has its own scale")
    legend = figure.axes[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="from models.py --json")
    parser.add_argument("chart", type=Path, help="the .svg file to write")
    args = parser.parse_args()
    try:
        rows = read_rows(args.figures)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{args.figures} is not from models.py --json: {error!r}")
    draw(rows, args.chart)


if __name__ == "__main__":
    main()
