"""Time to equal accuracy. Both sides get the same rows, the same goal, and the same search over how long to train."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness import Row, Split, ours, peer, race, reference_split
from sizes import SHAPES

import cflit

Run = Callable[[int], Row]


def shortest(run: Run, reached: Callable[[Row], bool], first: int) -> Row:
    """Double the length until the goal is reached, then halve the gap to within an eighth. Up to 16 times `first`."""
    short, enough = 0, first
    while not reached(best := run(enough)) and enough < 16 * first:
        short, enough = enough, 2 * enough
    while reached(best) and enough - short > max(1, enough // 8):
        if reached(row := run(middle := (short + enough) // 2)):
            best, enough = row, middle
        else:
            short = middle
    return best | {"length": enough, "reached": reached(best)}


def quickest(runs: dict[str, Run], reached: Callable[[Row], bool], first: int) -> tuple[str, Row]:
    """The best of a side's settings. Each label has a place for the length."""
    rows = {label: shortest(run, reached, first) for label, run in runs.items()}
    label = min(rows, key=lambda label: (not rows[label]["reached"], rows[label]["seconds"]))
    return label.format(rows[label]["length"]) + " (never got there)" * (not rows[label]["reached"]), rows[label]


def our_runs(model: str, split: Split, *settings: dict[str, Any]) -> dict[str, Run]:
    def run(given: dict[str, Any], n: int) -> Row:
        return ours(getattr(cflit, model)(n_epochs=n, **given), split)

    words = ["".join(f", {name}={value}" for name, value in given.items()) for given in settings]
    return {f"{model}(n_epochs={{}}{more})": partial(run, given) for more, given in zip(words, settings)}


def contest(goal: float, mine: dict[str, Run], theirs: dict[str, Run], first: int, where: str = "ml-1m") -> Row:
    measure = "ndcg@10" if where.endswith("without stars") else "rmse"

    def reached(row: Row) -> bool:
        return row[measure] >= goal if measure != "rmse" else row[measure] <= goal

    (our_label, our_row), (their_label, their_row) = (quickest(runs, reached, first) for runs in (mine, theirs))
    return race(f"To {measure} {goal}, {where}: {our_label}", our_row, their_label, their_row, measure)


def libmf_runs(split: Split, reg: float, *ranks: int) -> dict[str, Run]:
    return {
        f"LIBMF: {k} factors, {{}} epochs": lambda n, k=k: peer("libmf", split, k=k, epochs=n, reg=reg) for k in ranks
    }


def against_myfm(split: Split, goal: float) -> Row:
    """One run of myFM gives its whole curve, so it is spared the search and gets its very first sweep at the goal."""
    runs = {f"myFM: {name}": peer("myfm", split, sweeps=300, goal=goal, **settings) for name, settings in [
        ("regression, rank 16", {"rank": 16, "ordinal": False}), ("probit, rank 32", {"rank": 32, "ordinal": True})
    ]}  # fmt: skip
    label, theirs = min(runs.items(), key=lambda pair: (pair[1]["rmse"] > goal, pair[1]["seconds"]))
    ours_runs = our_runs("BayesianMF", split, {"n_factors": 15}, {"n_factors": 31})
    our_label, mine = quickest(ours_runs, lambda row: row["rmse"] <= goal, 8)
    return race(f"To rmse {goal}, ml-1m: {our_label}", mine, f"{label}, {theirs['length']:.0f} sweeps", theirs)


def stars_alone() -> Any:
    return tuple(part[["user", "item", "rating"]] for part in reference_split("ml-1m", 0.1))


def ratings() -> Iterator[Row]:
    split = stars_alone()
    yield contest(0.845, our_runs("MF", split, {}, {"n_factors": 32}), libmf_runs(split, 0.05, 40, 64), 8)
    cmfrec = {
        f"cmfrec: {k} factors, {{}} rounds": lambda n, k=k: peer(
            "cmfrec", split, k=k, niter=n, lambda_=0.06, use_cg=True, use_float=True
        )
        for k in (15, 32)
    }
    yield contest(0.853, our_runs("ALS", split, {}, {"n_factors": 15}), cmfrec, 4)


def samplers() -> Iterator[Row]:
    split = stars_alone()
    smurff = {
        f"SMURFF: {k} factors, {{}} sweeps": lambda n, k=k: peer(
            "smurff", split, num_latent=k, burnin=n // 3, nsamples=n - n // 3, precision=1.5
        )
        for k in (16, 32)
    }
    yield contest(0.837, our_runs("BayesianMF", split, {"n_factors": 15}, {"n_factors": 31}), smurff, 16)
    yield against_myfm(split, 0.827)


def lists() -> Iterator[Row]:
    train, test = reference_split("ml-1m")

    def implicit(factors: int, reg: float, n: int) -> Row:
        row = peer("implicit", (train, test), factors=factors, regularization=reg, iterations=n)
        return row | {"ndcg@10": cflit.evaluate(row["lists"], test)["ndcg@10"]}

    theirs = {f"implicit: {k} factors, {{}} rounds": partial(implicit, k, reg) for k, reg in ((64, 30), (32, 20))}
    mine = our_runs("ImplicitALS", (train[["user", "item"]], test), {}, {"n_factors": 32})
    yield contest(0.345, mine, theirs, 4, "ml-1m without stars")


def large() -> Iterator[Row]:
    import dask.dataframe as dd
    from distributed import Client, LocalCluster

    train, test = split = cflit.split(cflit.generate(*SHAPES["10M"]).ratings[["user", "item", "rating"]], 0.01)
    goal, where = 0.7, "10 million generated ratings"
    yield contest(goal, our_runs("MF", split, {"reg": 0.02}), libmf_runs(split, 0.02, 32), 2, where)
    spark = {"Spark: 32 factors, {} rounds": lambda n: peer("spark", split, rank=32, maxIter=n, regParam=0.05)}
    private = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        TemporaryDirectory() as folder,
        LocalCluster(n_workers=2, threads_per_worker=1, **private) as cluster,
        Client(cluster),
    ):
        train.to_parquet(path := Path(folder, "train.parquet"), index=False, row_group_size=2_500_000)
        cflit.ALS(n_epochs=1).fit(dd.from_pandas(train[:40_000], npartitions=4))  # As Spark warms its JVM.

        def on_dask(n: int) -> Row:
            started = time.perf_counter()
            model = cflit.ALS(n_epochs=n).fit(dd.read_parquet(path, split_row_groups=True))
            return {"seconds": time.perf_counter() - started, "rmse": -model.score(test)}

        yield contest(goal, {"ALS(n_epochs={}) on Dask": on_dask}, spark, 4, where)
