"""Time and memory on generated long-tailed ratings, up to the size of the Netflix Prize."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from harness import Row
from sizes import FIXED, SHAPES

import cflit

# Linux keeps the peak per process, and lets us reset it.
PEAK = """
def gigabytes(field="VmHWM"):
    return int(next(line for line in open("/proc/self/status") if line.startswith(field)).split()[1]) * 1024 / 1e9
"""
FIT = """
import json, sys, time, cflit
ratings, items = cflit.read_ratings(sys.argv[1]), cflit.read_items(sys.argv[2])
model = getattr(cflit, sys.argv[3])(**json.loads(sys.argv[4]))
model.fit(ratings[:40_000], items=items)
open("/proc/self/clear_refs", "w").write("5")
before, times = gigabytes("VmRSS"), []
while sum(times) < 1:
    started = time.perf_counter()
    model.fit(ratings, items=items)
    times.append(time.perf_counter() - started)
    peak = peak if len(times) > 1 else gigabytes() - before + ratings.memory_usage().sum() / 1e9
print(json.dumps([min(times), peak]))
"""
COMMAND = """
import sys
from cflit.tools.cli import main
main(sys.argv[1:], standalone_mode=False)
print(gigabytes())
"""
scratch = TemporaryDirectory()


def python(code: str, *arguments: Any) -> Any:
    command = [sys.executable, "-c", PEAK + code, *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)


@cache
def files(shape: str) -> tuple[Path, Path]:
    data, paths = (
        cflit.generate(*SHAPES[shape]),
        (Path(scratch.name, f"{shape}.parquet"), Path(scratch.name, f"{shape}-items.parquet")),
    )
    ratings, items = data.ratings, data.items
    if shape == "wide":
        ratings = ratings.assign(user="u" + ratings.user.astype(str), item="i" + ratings.item.astype(str))
        items = items.set_axis("i" + items.index.astype(str))
    ratings.to_parquet(paths[0])
    items.to_parquet(paths[1])
    return paths


def growth() -> Iterator[Row]:
    for name, settings in FIXED.items():
        small, large = (python(FIT, *files(shape), name, json.dumps(settings)) for shape in ("1M", "10M"))
        times = {"1M ratings": small[0], "10M ratings": large[0], "time grows": large[0] / small[0]}
        yield {"model": name, **times, "GB at 10M": large[1], "memory grows": large[1] / small[1]}


def command(task: str, *words: Any) -> Row:
    started = time.perf_counter()
    return {"task": task, "peak GB": python(COMMAND, *words), "time": time.perf_counter() - started}


def memory() -> Iterator[Row]:
    model, (ratings, items) = Path(scratch.name, "model.cflit"), files("100M")
    for name in ("MF", "ALS", "RefinedSVD", "UCMF", "BayesianMF"):
        tags = ["--items", items] * (name == "UCMF")
        yield command(f"100 million ratings: {name}()", "fit", ratings, "--model", name, *tags, "-o", model)


def repeats() -> Iterator[Row]:
    model, repeated = Path(scratch.name, "model.cflit"), pd.read_parquet(files("100M")[0])
    pd.concat([repeated, repeated[::100]]).to_parquet(ratings := Path(scratch.name, "repeated.parquet"), index=False)
    del repeated
    yield command("100 million ratings, 1% of them repeated: MF()", "fit", ratings, "--model", "MF", "-o", model)


def wide() -> Iterator[Row]:
    model = Path(scratch.name, "model.cflit")
    yield command("Wide: AutoRecommender()", "fit", files("wide")[0], "-o", model)
    yield command(
        "Wide: top 10 for all million users", "recommend", model, "--all", "-o", Path(scratch.name, "lists.parquet")
    )


def logs() -> Iterator[Row]:
    """The default on a generated shop's dated log."""
    model, path = Path(scratch.name, "model.cflit"), Path(scratch.name, "log.parquet")
    cases = {f"{SHAPES[shape][0]:,} events": SHAPES[shape] for shape in ("1M", "10M", "100M")}
    cases |= {"Wide": SHAPES["wide"], "1,000,000 events, 50,000 of them one user's": SHAPES["1M"]}
    for task, shape in cases.items():
        log = cflit.generate_shop(*shape).ratings.drop(columns="session_id")
        if "one user" in task:
            log.loc[:49_999, "user"] = 0
        log.to_parquet(path)
        del log
        yield command(task, "fit", path, "-o", model)
