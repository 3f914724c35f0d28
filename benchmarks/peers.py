"""The other libraries, each behind one call. Runs in the peers' own environment, without cflit.

Usage: peers.py NAME FOLDER SETTINGS_JSON. FOLDER holds train.parquet and test.parquet, with ids already coded from 0.
Only a peer's own fit is timed: coding the ids and building its input are free.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
Frame = pd.DataFrame
Outcome = dict[str, Any]


def timed(work: Callable[[], Any], patience: float = 1.5) -> tuple[Any, float]:
    """The result, and the best time of as many runs as fit in `patience` seconds."""
    times: list[float] = []
    while sum(times) < patience and len(times) < 200:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, min(times)


def median_time(work: Callable[[Any], Any], cases: list[Any]) -> float:
    """Over the cases, in the best of five passes."""

    def seconds(case: Any) -> float:
        started = time.perf_counter()
        work(case)
        return time.perf_counter() - started

    return min(float(np.median([seconds(case) for case in cases])) for _ in range(5))


def matrix(ratings: Frame, other: Frame) -> Any:
    shape = tuple(max(ratings[role].max(), other[role].max()) + 1 for role in ("user", "item"))
    return sparse.csr_matrix((ratings.rating, (ratings.user, ratings.item)), shape=shape)


def libmf(train: Frame, test: Frame, k: int, epochs: int, reg: float = 0.05, eta: float = 0.1) -> Outcome:
    from libmf import mf

    penalties = {"lambda_p1": 0, "lambda_q1": 0, "lambda_p2": reg, "lambda_q2": reg}
    model = mf.MF(k=k, nr_iters=epochs, eta=eta, nr_threads=THREADS, nr_bins=20, quiet=True, **penalties)
    triples = np.ascontiguousarray(train[["user", "item", "rating"]], np.float32)
    _, seconds = timed(lambda: model.fit(triples))
    # Its Python predict() misreads its input, so multiply the factors. An id that it never saw has NaN factors.
    P, Q = model.p_factors(), model.q_factors()
    predicted = np.einsum("nk,nk->n", P.take(test.user, 0, mode="clip"), Q.take(test.item, 0, mode="clip"))
    return {"seconds": seconds, "predicted": np.nan_to_num(predicted, nan=train.rating.mean())}


def cornac(train: Frame, test: Frame, **settings: Any) -> Outcome:
    import cornac

    data = cornac.data.Dataset.from_uir(list(zip(train.user, train.item, train.rating)))
    model, seconds = timed(lambda: cornac.models.MF(num_threads=THREADS, **settings).fit(data))
    users, items = test.user.map(data.uid_map), test.item.map(data.iid_map)
    known = users.notna() & items.notna()
    predicted = np.full(len(test), train.rating.mean())
    predicted[known] = [model.score(int(user), int(item)) for user, item in zip(users[known], items[known])]
    return {"seconds": seconds, "predicted": predicted}


def cmfrec(train: Frame, test: Frame, **settings: Any) -> Outcome:
    from cmfrec import CMF

    ratings = matrix(train, test).tocoo()
    options = {"scale_lam": True, "finalize_chol": False, "precompute_for_predictions": False, "verbose": False}
    model, seconds = timed(lambda: CMF(nthreads=THREADS, **options, **settings).fit(ratings))
    return {"seconds": seconds, "predicted": model.predict(test.user.to_numpy(), test.item.to_numpy())}


def lenskit(train: Frame, test: Frame, **settings: Any) -> Outcome:
    from lenskit.als import BiasedMFScorer
    from lenskit.data import ItemList, from_interactions_df

    data = from_interactions_df(train.rename(columns={"user": "user_id", "item": "item_id"}))
    model = BiasedMFScorer(**settings)
    _, seconds = timed(lambda: model.train(data))
    predicted = pd.Series(np.nan, test.index)
    for user, rows in test.groupby("user"):
        predicted[rows.index] = model(user, ItemList(item_ids=rows.item.to_numpy())).scores()
    return {"seconds": seconds, "predicted": predicted.fillna(train.rating.mean()).to_numpy()}


def surprise(train: Frame, test: Frame, algorithm: str = "SVD", **settings: Any) -> Outcome:
    import surprise

    reader = surprise.Reader(rating_scale=(train.rating.min(), train.rating.max()))
    data = surprise.Dataset.load_from_df(train[["user", "item", "rating"]], reader).build_full_trainset()
    model, seconds = timed(lambda: getattr(surprise, algorithm)(verbose=False, **settings).fit(data))
    predicted, predicting = timed(lambda: [model.predict(*pair).est for pair in zip(test.user, test.item)], 1)
    return {"seconds": seconds, "predict_seconds": predicting, "predicted": predicted}


def spark(train: Frame, test: Frame, **settings: Any) -> Outcome:
    from pyspark.ml.recommendation import ALS
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    options = {"spark.driver.memory": "12g", "spark.ui.enabled": "false", "spark.sql.shuffle.partitions": THREADS}
    session = SparkSession.builder.master(f"local[{THREADS}]").config(map=options).getOrCreate()
    ratings = session.read.parquet(str(Path(sys.argv[2]) / "train.parquet")).cache()
    ratings.count()
    als = ALS(numUserBlocks=THREADS, numItemBlocks=THREADS, **settings)
    als.fit(ratings.limit(20_000))  # Warms up the JVM.
    model, seconds = timed(lambda: als.fit(ratings))
    P, Q = (np.full((max(train[role].max(), test[role].max()) + 1, als.getRank()), np.nan) for role in ("user", "item"))
    for out, factors in ((P, model.userFactors.toPandas()), (Q, model.itemFactors.toPandas())):
        out[factors.id] = np.stack(factors.features)
    predicted = np.einsum("nk,nk->n", P[test.user], Q[test.item])
    return {"seconds": seconds, "predicted": np.nan_to_num(predicted, nan=train.rating.mean())}


def smurff(train: Frame, test: Frame, precision: float, **settings: Any) -> Outcome:
    import smurff

    mean, session = train.rating.mean(), smurff.TrainSession(num_threads=THREADS, seed=0, verbose=0, **settings)
    known, held = matrix(train.assign(rating=train.rating - mean), test), matrix(test, train)
    session.addTrainAndTest(known, held, smurff.FixedNoise(precision))
    results, seconds = timed(session.run, 1e-9)
    by_pair = {tuple(result.coords): result.pred_avg + mean for result in results}
    return {"seconds": seconds, "predicted": [by_pair[pair] for pair in zip(test.user, test.item)]}


def until_goal(fit: Callable[..., Any], predict: Callable[[Any], Any], test: Frame, goal: float) -> Outcome:
    """Stop myFM once the mean of its draws reaches `goal`, after its best burn-in. Judging is not timed."""
    sums, outcome, truth = [np.zeros(len(test))], {"seconds": 0.0}, test.rating.to_numpy()

    def after_sweep(_: int, draw: Any, *__: Any) -> tuple[bool, None]:
        nonlocal resumed
        outcome["seconds"] += time.perf_counter() - resumed
        sums.append(sums[-1] + predict(draw))
        means = [
            ((sums[-1] - early) / (len(sums) - 1 - at)).clip(truth.min(), truth.max())
            for at, early in enumerate(sums[:-1])
        ]
        errors = [np.sqrt(np.mean((mean - truth) ** 2)) for mean in means]
        outcome.update(predicted=means[np.argmin(errors)], length=len(means))
        resumed = time.perf_counter()
        return bool(min(errors) <= goal), None

    resumed = time.perf_counter()
    fit(callback=after_sweep)
    return outcome


def myfm(train: Frame, test: Frame, rank: int, sweeps: int, ordinal: bool, goal: float = 0) -> Outcome:
    import myfm

    rated = matrix(train.assign(rating=1.0), test)
    sides = []
    for side in (rated, rated.T.tocsr()):
        implicit_feedback = sparse.diags(np.maximum(side.getnnz(axis=1), 1) ** -0.5) @ side
        sides.append(sparse.hstack([sparse.identity(side.shape[0]), implicit_feedback], format="csr"))

    def blocks(pairs: Frame) -> list[Any]:
        return [myfm.RelationBlock(pairs[role].to_numpy(), side) for role, side in zip(("user", "item"), sides)]

    levels, classes = np.unique(train.rating, return_inverse=True)
    model = (myfm.MyFMOrderedProbit if ordinal else myfm.MyFMRegressor)(rank=rank)
    options = {"n_iter": sweeps, "n_kept_samples": sweeps - 5, "group_shapes": [*rated.shape, *rated.shape[::-1]]}
    fit = partial(model.fit, None, classes if ordinal else levels[classes], blocks(train), **options)
    if goal:
        asked = sparse.csr_matrix((len(test), 0)), blocks(test)
        if ordinal:
            return until_goal(fit, lambda draw: draw.oprobit_predict_proba(*asked, 0) @ levels, test, goal)
        return until_goal(fit, lambda draw: draw.predict_score(*asked), test, goal)
    _, seconds = timed(fit, 1e-9)
    predict = model.predict_proba if ordinal else model.predict
    answers, predicting = timed(lambda: predict(None, blocks(test)), 1e-9)
    return {"seconds": seconds, "predict_seconds": predicting, "predicted": answers @ levels if ordinal else answers}


def implicit(train: Frame, test: Frame, **settings: Any) -> Outcome:
    from implicit.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    rated = matrix(train.assign(rating=np.float32(1)), test)
    everyone, first = np.arange(rated.shape[0]), rated[0]

    def fit() -> Any:
        model = AlternatingLeastSquares(num_threads=THREADS, random_state=0, **settings)
        model.fit(rated, show_progress=False)
        return model

    with threadpool_limits(1, "blas"):
        model, seconds = timed(fit)
        (lists, _), all_seconds = timed(lambda: model.recommend(everyone, rated, N=10))
        _, one_seconds = timed(lambda: model.recommend(0, first, N=10))
    with threadpool_limits(THREADS, "blas"):  # Its lists are one large product, which may prefer BLAS threads.
        all_seconds = min(all_seconds, timed(lambda: model.recommend(everyone, rated, N=10), 1)[1])
    return {"seconds": seconds, "all_seconds": all_seconds, "one_seconds": one_seconds, "lists": lists}


def best_ten(scores: Any, rated: Any) -> Any:
    scores[rated.nonzero()] = -np.inf
    return np.argsort(-scores, axis=1)[:, :10]


def lightfm(train: Frame, test: Frame, epochs: int, **settings: Any) -> Outcome:
    from lightfm import LightFM

    rated, model = matrix(train.assign(rating=1.0), test), LightFM(loss="warp", random_state=0, **settings)
    _, seconds = timed(lambda: model.fit(rated, epochs=epochs, num_threads=THREADS))
    return {
        "seconds": seconds,
        "lists": best_ten(model.user_embeddings @ model.item_embeddings.T + model.item_biases, rated),
    }


def sansa(train: Frame, test: Frame, l2: float, density: float) -> Outcome:
    import sansa

    rated = matrix(train.assign(rating=np.float32(1)), test)
    parts = sansa.CHOLMODGramianFactorizerConfig(), sansa.UMRUnitLowerTriangleInverterConfig(scans=1, finetune_steps=5)
    model, seconds = timed(lambda: sansa.SANSA(sansa.SANSAConfig(l2, density, *parts)).fit(rated.copy()))
    return {"seconds": seconds, "lists": best_ten(model.forward(rated).toarray(), rated)}


def rectools(train: Frame, test: Frame, regularization: float) -> Outcome:
    from rectools.dataset import Dataset
    from rectools.models import EASEModel

    data = Dataset.construct(pd.DataFrame({"user_id": train.user, "item_id": train.item, "weight": 1, "datetime": 0}))
    model, seconds = timed(lambda: EASEModel(regularization=regularization).fit(data))
    found = model.recommend(train.user.unique(), data, k=10, filter_viewed=True)
    lists = np.zeros((matrix(train, test).shape[0], 10), int)
    lists[found.user_id, found["rank"] - 1] = found.item_id
    return {"seconds": seconds, "lists": lists}


if __name__ == "__main__":
    name, folder = sys.argv[1], Path(sys.argv[2])
    parts = (pd.read_parquet(folder / f"{part}.parquet") for part in ("train", "test"))
    np.savez(folder / "outcome.npz", **globals()[name](*parts, **json.loads(sys.argv[3])))
