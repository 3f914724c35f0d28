"""Turns the measured rows into nbs/benchmarks.md and its plot."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import psutil
from harness import HERE, PACKAGES, Row

PAGE = HERE.parent / "nbs" / "benchmarks.md"
SECONDS = ("cflit", "theirs", "fit", "time")


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s" if seconds < 999 else f"{seconds:.0f} s"
    )


def cell(column: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return ""
    if column in SECONDS or column.endswith((" ratings", " users")):
        return duration(value)
    if column == "times faster" or column.endswith("grows"):
        return f"{value:,.0f}×" if value >= 100 else f"{value:.3g}×"
    return f"{value:,}" if isinstance(value, int) else f"{value:.2f}" if "GB" in column else f"{value:.4f}"


def table(rows: list[Row]) -> str:
    frame = pd.DataFrame(rows).drop_duplicates()
    lines = [list(frame), *([cell(column, value) for column, value in row.items()] for row in frame.to_dict("records"))]
    # Pandoc sizes each column by its dashes.
    dashes = ["-" * min(40, 3 + max(map(len, column))) for column in zip(*lines)]
    lines.insert(1, [f"{rule}:" if frame[name].dtype.kind in "if" else f":{rule}" for name, rule in zip(frame, dashes)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def plot(rows: list[Row]) -> None:
    """A row for each setting, so that no label can cover a point or another label."""
    frame = pd.DataFrame(rows).dropna().query("RMSE < 0.87 and not model.str.contains('alpha')").sort_values("RMSE")
    labels, colours = frame.library + ": " + frame.model, frame.library.map({"cflit": "#c2372b"}).fillna("#4b6278")
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.6), dpi=130, sharey=True, layout="constrained")
    for ax, column in ((left, "RMSE"), (right, "fit")):
        ax.scatter(frame[column], labels, color=colours, s=30, zorder=2)
        ax.grid(axis="y", color="0.92")
        ax.tick_params(axis="y", length=0, labelsize=9)
        ax.spines[["top", "right", "left"]].set_visible(False)
    for label, colour in zip(left.get_yticklabels(), colours):
        label.set_color(colour)
    left.set(xlabel="held-out RMSE", ylim=(len(frame) - 0.4, -0.6))
    right.set(xscale="log", xlabel="seconds to fit (logarithmic)")
    right.xaxis.set_major_formatter("{x:g}")
    figure.suptitle("MovieLens 1M: further left is better in both")
    figure.savefig(PAGE.with_suffix(".png"))


def hardware() -> str:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    names = [line.split(": ")[1] for line in described.splitlines() if line.startswith("model name")]
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "pandas", "dask"))
    processor = (names or [platform.processor()])[0] + " with AVX-512" * ("avx512f" in described)
    machine = f"{os.cpu_count()} cores ({processor}) and {psutil.virtual_memory().total / 1e9:.0f} GB"
    return f"{machine}, with Python {platform.python_version()}, {libraries}"


def write(results: dict[str, list[Row]]) -> None:
    if "ratings.accuracy" in results:
        plot(results["ratings.accuracy"] + results.get("ratings.others", []))
    text = (HERE / "page.md").read_text(encoding="utf-8")
    text = text.replace("{hardware}", hardware()).replace("{peers}", ", ".join(PACKAGES.values()).replace("==", " "))
    for name, rows in results.items():
        text = text.replace(f"{{{name}}}", table(rows))
    text = re.sub(
        r"^\{([a-z_.]+)\}$", r"Not measured on this code yet: `python benchmarks/run.py \1`.", text, flags=re.M
    )
    PAGE.write_text(text, encoding="utf-8")
