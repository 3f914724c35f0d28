"""Turns the measured rows into nbs/benchmarks.md and its plot."""

import os
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import psutil
from harness import HERE, PACKAGES, Row

from cflit.evaluation.plots import label_points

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
    frame = pd.DataFrame(rows).dropna().query("RMSE < 0.87 and not model.str.contains('alpha')").sort_values("fit")
    figure, ax = plt.subplots(figsize=(8.5, 4.8), dpi=130, layout="constrained")
    for ours, colour in ((True, "#c2372b"), (False, "#4b6278")):
        part = frame[(frame.library == "cflit") == ours]
        best = part[part.RMSE.cummin() == part.RMSE]
        ax.step(best.fit, best.RMSE, where="post", color=colour, alpha=0.3)
        ax.scatter(
            part.fit, part.RMSE, color=colour, marker="o" if ours else "s", s=28, label="cflit" if ours else "peers"
        )
    ax.set(
        xscale="log", xlabel="time to fit (seconds, logarithmic)", ylabel="held-out RMSE (lower is better)", xmargin=0.1
    )
    ax.set_title("MovieLens 1M: better is down and to the left", loc="left")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False)
    names = [
        row.model.split("(")[0] if row.library == "cflit" else row.library + " KNN" * ("KNN" in row.model)
        for row in frame.itertuples()
    ]
    label_points(ax, frame[["fit", "RMSE"]].to_numpy(), names, len(names), spare_points=True)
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
        plot(results["ratings.accuracy"])
    text = (HERE / "page.md").read_text(encoding="utf-8")
    text = text.replace("{hardware}", hardware()).replace("{peers}", ", ".join(PACKAGES.values()).replace("==", " "))
    for name, rows in results.items():
        text = text.replace(f"{{{name}}}", table(rows))
    PAGE.write_text(text, encoding="utf-8")
