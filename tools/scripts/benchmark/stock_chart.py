"""Draws the file that stock_models.py --json writes as an SVG. Needs matplotlib."""

import argparse
import json
from pathlib import Path

import matplotlib.pyplot as plt
from stock_cases import CASES, Group
from stock_models import Results, multiple_of

DEVICES = {"cuda": ("CUDA", "#009e73"), "vulkan": ("Vulkan", "#0072b2")}


def draw(results: Results, path: Path) -> None:
    # The same figures give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, axes = plt.subplots(
        figsize=(8, 1 + 0.34 * len(results)), layout="constrained"
    )
    for index, (device, (label, colour)) in enumerate(DEVICES.items()):
        multiples = [
            multiple_of(x, device) if device in x else None for x in results.values()
        ]
        places = [row + 0.4 * index - 0.2 for row in range(len(results))]
        bars = axes.barh(
            places, [x or 0 for x in multiples], 0.4, color=colour, label=label
        )
        axes.bar_label(
            bars,
            [f"{x:.2f}" if x else "no figure" for x in multiples],
            padding=3,
            fontsize=7,
        )
    names = [
        row + " (set aside)" * (CASES[row].group == Group.SET_ASIDE) for row in results
    ]
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.axvline(1, color="#999999", zorder=0)
    axes.set_xlabel(
        "Our time over the faster of eager and torch.compile. Less is better"
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="from stock_models.py --json")
    parser.add_argument("chart", type=Path, help="the .svg file to write")
    args = parser.parse_args()
    try:
        draw(json.loads(args.figures.read_text()), args.chart)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{args.figures} is not what stock_models.py writes: {error!r}")


if __name__ == "__main__":
    main()
